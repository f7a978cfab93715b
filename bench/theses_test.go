//go:build linux

package bench

import (
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

// readTheses returns the text of each document in the folder that $PEERDETECT_THESES names.
func readTheses(b *testing.B) (names []string, texts map[string]string) {
	dir := os.Getenv("PEERDETECT_THESES")
	if dir == "" {
		b.Skip("set PEERDETECT_THESES to a folder with one course's theses")
	}
	home, texts := b.TempDir(), map[string]string{}
	for _, file := range sortedFiles(b, dir) {
		name := strings.TrimSuffix(file, filepath.Ext(file))
		if filepath.Ext(file) == ".txt" {
			texts[name] = readSpeedFile(b, dir, file)
		} else if text, err := extractText(b, home, filepath.Join(dir, file)); err == nil {
			texts[name] = text
		} else {
			b.Logf("%s is left out: %v", file, err)
			continue
		}
		names = append(names, name)
	}
	return names, texts
}

func extractText(b *testing.B, home, path string) (string, error) {
	out, err := exec.CommandContext(b.Context(), testkit.Binary(b), "--home", home, "extract", path).Output()
	return string(out), err
}

// twinsAmong returns the theses that are there twice, by a measure that owes nothing to the code
// that it checks: nine in ten of their runs of words are in one other thesis.
func twinsAmong(names []string, texts map[string]string) map[string]bool {
	const length, step = 8, 50
	probes, sampled := map[string][]string{}, map[string]int{}
	for _, name := range names {
		for words, i := strings.Fields(texts[name]), 0; i+length <= len(words); i += step {
			run := strings.Join(words[i:i+length], " ")
			probes[run] = append(probes[run], name)
			sampled[name]++
		}
	}
	twins := map[string]bool{}
	for _, name := range names {
		found, seen := map[string]int{}, map[string]bool{}
		for words, i := strings.Fields(texts[name]), 0; i+length <= len(words); i++ {
			if run := strings.Join(words[i:i+length], " "); probes[run] != nil && !seen[run] {
				seen[run] = true
				for _, other := range probes[run] {
					found[other]++
				}
			}
		}
		for other, runs := range found {
			if other != name && 10*runs >= 9*sampled[other] {
				twins[other] = true
			}
		}
	}
	return twins
}

// BenchmarkTheses checks real theses as one class.
func BenchmarkTheses(b *testing.B) {
	names, texts := readTheses(b)
	twins := twinsAmong(names, texts)
	b.Run("AsTheyAre", func(b *testing.B) {
		cost, check := checkTheses(b, texts)
		opening := regexp.MustCompile(`(?im)^[\s\d.]*(resumo|abstract|resumen|introdução|introduction|introducción)\b`)
		var sources []int
		clean := 0
		for _, s := range check.Submissions {
			if twins[s.Name] {
				if s.Similarity <= 0.9 {
					b.Errorf("%s is there twice, and scores %.2f", s.Name, s.Similarity)
				}
				continue
			}
			front, counted, early := 0, 0, false
			if at := opening.FindStringIndex(texts[s.Name]); at != nil {
				front = utf8.RuneCountInString(texts[s.Name][:at[0]])
			}
			for _, source := range s.Sources {
				if source.Similarity > 0 {
					counted++
				}
				for _, p := range source.Passages {
					early = early || p.Excluded == "" && p.Start < front
				}
			}
			if sources = append(sources, counted); !early {
				clean++
			}
		}
		slices.Sort(sources)
		share, median := float64(clean)/float64(len(sources)), sources[len(sources)/2]
		cost.report(b)
		b.ReportMetric(share, "clean-fronts")
		b.ReportMetric(float64(median), "median-sources")
		b.ReportMetric(float64(len(twins)), "twins")
		if share < 0.95 || median > 3 {
			b.Errorf("nothing counts before the abstract in %.3f of them, and the median has %d sources; want 0.95 and 3", share, median)
		}
	})
	b.Run("Planted", func(b *testing.B) {
		planted, plants := plantParagraphs(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return twins[name] }), texts)
		_, check := checkTheses(b, planted)
		found := 0
		for _, p := range plants {
			if p.isIn(check, planted[p.into]) {
				found++
			} else {
				b.Errorf("not found in %s, from %s: %s", p.into, p.from, p.text)
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(found), "found-of-100")
	})
}

func checkTheses(b *testing.B, texts map[string]string) (processCost, judgedCheck) {
	dir := b.TempDir()
	for name, text := range texts {
		writeSpeedFile(b, dir, filepath.Join("class", name+".txt"), []byte(text))
	}
	return runJudged(b, b.TempDir(), dir, "check", "class")
}

type plant struct{ from, into, text string }

// plantParagraphs copies 100 stretches of 60 words of prose, each from the middle of one thesis to
// the middle of another.
func plantParagraphs(names []string, texts map[string]string) (map[string]string, []plant) {
	random, planted := rand.New(rand.NewPCG(14, 2)), maps.Clone(texts)
	// Sixty words in one line of the text, with no figure or quotation mark among them.
	prose := regexp.MustCompile(`(?m)^\p{Lu}(?:[\pL,.;()-]+ ){59}[\pL-]+`)
	middle := func(text string) [][]int {
		return slices.DeleteFunc(prose.FindAllStringIndex(text, -1), func(at []int) bool { return at[0] < len(text)/5 || at[0] > len(text)*3/5 })
	}
	var plants []plant
	for tries := 0; len(plants) < 100 && tries < 10_000; tries++ {
		p := plant{from: names[random.IntN(len(names))], into: names[random.IntN(len(names))]}
		from, into := middle(texts[p.from]), middle(planted[p.into])
		if p.from == p.into || len(from) == 0 || len(into) == 0 {
			continue
		}
		span, at := from[random.IntN(len(from))], into[random.IntN(len(into))][0]
		p.text = texts[p.from][span[0]:span[1]]
		planted[p.into], plants = planted[p.into][:at]+p.text+".\n\n"+planted[p.into][at:], append(plants, p)
	}
	return planted, plants
}

// isIn reports whether most of the plant counts, as from the thesis that it came from.
func (p plant) isIn(check judgedCheck, text string) bool {
	before, _, _ := strings.Cut(text, p.text)
	start := utf8.RuneCountInString(before)
	end, covered := start+utf8.RuneCountInString(p.text), 0
	for _, s := range check.Submissions {
		for _, source := range s.Sources {
			for _, passage := range source.Passages {
				if s.Name == p.into && source.Title == p.from && passage.Excluded == "" {
					covered += max(0, min(end, passage.End)-max(start, passage.Start))
				}
			}
		}
	}
	return 2*covered > end-start
}
