//go:build linux

package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// realTheses returns the text of up to most files of the folder that $PEERDETECT_THESES names.
func realTheses(b *testing.B, most int) (texts []string) {
	dir := os.Getenv("PEERDETECT_THESES")
	if dir == "" {
		b.Skip("set PEERDETECT_THESES to a folder of one course's theses")
	}
	reader := extract.NewReader(b.TempDir())
	defer reader.Close()
	for _, name := range sortedFiles(b, dir) {
		document, err := reader.Read(b.Context(), name, []byte(readSpeedFile(b, dir, name)))
		if err != nil {
			b.Logf("%s is left out: %v", name, err)
		} else if texts = append(texts, document.Text); len(texts) == most {
			break
		}
	}
	return texts
}

// writeClass writes texts as files named by their numbers.
func writeClass(b *testing.B, texts []string) (dir string, files []string) {
	dir = b.TempDir()
	for i, text := range texts {
		files = append(files, fmt.Sprintf("%03d.txt", i))
		writeSpeedFile(b, dir, files[i], []byte(text))
	}
	return dir, files
}

func medianCheck(b *testing.B, dir string, files []string) (processCost, timedCheck) {
	costs := make([]processCost, 3)
	var check timedCheck
	for i := range costs {
		costs[i], check = timeCheck(b, b.TempDir(), dir, files...)
	}
	return medianCost(costs), check
}

// BenchmarkCheckOfSixtyTheses checks real theses as text, which is all that sim_text reads.
func BenchmarkCheckOfSixtyTheses(b *testing.B) {
	dir, files := writeClass(b, realTheses(b, 60))
	cost, _ := medianCheck(b, dir, files)
	sim := medianCost([]processCost{timeSimText(b, dir, files...), timeSimText(b, dir, files...), timeSimText(b, dir, files...)})
	cost.report(b)
	cost.reportRatio(b, "sim_text", sim)
	if cost.cpu > 5*sim.cpu {
		b.Errorf("took %v of processor time, want at most 5 times %v", cost.cpu, sim.cpu)
	}
}

// BenchmarkGrowthWithTheses checks 30 generated theses and then 300. Every tenth has a paragraph
// of the one before it, and they share nothing else but their language.
func BenchmarkGrowthWithTheses(b *testing.B) {
	writer := newThesisWriter(b)
	texts := make([]string, 300)
	for i := range texts {
		paragraphs := writer.thesis(200)
		if i%10 == 9 {
			paragraphs[100] = strings.Split(texts[i-1], "\n\n")[50]
		}
		texts[i] = strings.Join(paragraphs, "\n\n")
	}
	dir, files := writeClass(b, texts)
	few, _ := medianCheck(b, dir, files[:30])
	many, check := medianCheck(b, dir, files)
	many.report(b)
	many.reportRatio(b, "thirty", few)
	if many.cpu > 12*few.cpu {
		b.Errorf("300 took %v, want at most 12 times %v", many.cpu, few.cpu)
	}
	found := check.matches("batch")
	for i := 9; i < len(texts); i += 10 {
		if !found[[2]string{fmt.Sprintf("%03d", i), fmt.Sprintf("%03d", i-1)}] {
			b.Errorf("the copy in thesis %d is not reported", i)
		}
	}
	if want := 2 * len(texts) / 10; len(found) != want {
		b.Errorf("%d sources are reported, want %d", len(found), want)
	}
}

// A thesisWriter uses the words of real essays, and their common phrases, as often as they do.
type thesisWriter struct {
	*rand.Rand
	words []string
	next  map[string][]string // what follows a word in phrases that the essays use again and again
}

func newThesisWriter(b *testing.B) thesisWriter {
	w := thesisWriter{Rand: rand.New(rand.NewPCG(14, 14)), next: map[string][]string{}}
	dir := testkit.Data(b, "pt-rewrites", "essays")
	for _, name := range sortedFiles(b, dir) {
		for word := range strings.FieldsSeq(strings.ToLower(readSpeedFile(b, filepath.Join(dir, name)))) {
			if word = strings.Trim(word, `.,;:!?()"“”`); word != "" {
				w.words = append(w.words, word)
			}
		}
	}
	uses := map[[2]string]int{}
	for i := range len(w.words) - 1 {
		pair := [2]string(w.words[i:])
		if uses[pair]++; uses[pair] >= 3 {
			w.next[pair[0]] = append(w.next[pair[0]], pair[1])
		}
	}
	return w
}

// thesis returns paragraphs of 60 words, a fifth of them from a subject of its own.
func (w thesisWriter) thesis(paragraphs int) (text []string) {
	pick := func(words []string) string { return words[w.IntN(len(words))] }
	subject := slices.Clone(w.words[w.IntN(len(w.words)-1000):][:1000])
	for range paragraphs {
		var sentences []string
		for range 3 {
			words := []string{"O"}
			for len(words) < 20 {
				from := w.words
				if next, n := w.next[words[len(words)-1]], w.IntN(10); n < 2 {
					from = subject
				} else if n < 7 && len(next) > 0 {
					from = next
				}
				words = append(words, pick(from))
			}
			sentences = append(sentences, strings.Join(words, " ")+".")
		}
		text = append(text, strings.Join(sentences, " "))
	}
	return text
}
