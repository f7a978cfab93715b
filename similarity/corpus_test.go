package similarity

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestPlagdet(t *testing.T) {
	for _, set := range []struct {
		name    string
		plagdet float64
		flagged int
	}{{"pan13", 0.93, 8}, {"pt-rewrites", 0.985, 3}} {
		t.Run(set.name, func(t *testing.T) {
			var score panScore
			for _, pair := range loadSet(t, set.name) {
				score.add(pair.truth, pair.detect(Options{}))
			}
			t.Log(score)
			if score.plagdet() < set.plagdet || score.flagged > set.flagged {
				t.Errorf("want plagdet of at least %v and at most %d clean pairs flagged", set.plagdet, set.flagged)
			}
		})
	}
}

func loadNovels(tb testing.TB, lexicon *Lexicon) (novels []*Text) {
	for _, name := range []string{"helena", "domCasmurro", "memoriasBras"} {
		novels = append(novels, lexicon.Parse(readText(tb, testkit.Data(tb, "pt-novels", name+".txt"))))
	}
	return novels
}

// loadClasses returns the essays written to each prompt.
func loadClasses(tb testing.TB, lexicon *Lexicon) map[string][]*Text {
	files, err := filepath.Glob(filepath.Join(testkit.Data(tb, "pt-rewrites", "essays"), "*.txt"))
	if err != nil {
		tb.Fatal(err)
	}
	classes := map[string][]*Text{}
	for _, file := range files {
		prompt, _, _ := strings.Cut(filepath.Base(file), "-")
		classes[prompt] = append(classes[prompt], lexicon.Parse(readText(tb, file)))
	}
	return classes
}

func (t *Text) excerpt(from, words int) string {
	return t.text[t.Word(from).Start:t.Word(from+words-1).End]
}

func countTrue(marks []bool) (n int) {
	for _, mark := range marks {
		if mark {
			n++
		}
	}
	return n
}

// The host and the source are by one author, and the copy starts and ends anywhere.
func TestShareOfCopiedWords(t *testing.T) {
	lexicon := NewLexicon()
	novels := loadNovels(t, lexicon)
	random := rand.New(rand.NewPCG(1, 2))
	excerpt := func(novel *Text, words int) *Text {
		return lexicon.Parse(novel.excerpt(random.IntN(novel.Len()-words), words))
	}
	worst := map[Algorithm]float64{}
	for trial := range 6 {
		for _, size := range []int{3000, 8000, 16000} {
			host, source := excerpt(novels[trial%3], size), excerpt(novels[(trial+1)%3], size)
			for _, copied := range []int{10, 50, 100, 400, 2000} {
				at := 1 + random.IntN(size-copied-1)
				pasted := source.excerpt(random.IntN(size-copied), copied)
				suspect := lexicon.Parse(joined(host.excerpt(0, at), pasted, host.excerpt(at, size-copied-at)))
				for _, algorithm := range []Algorithm{Default, Sim} {
					passages := Align(suspect, source, Options{Algorithm: algorithm})
					off := math.Abs(float64(countTrue(coveredWords(suspect, passages))-copied)) / float64(size) * 100
					worst[algorithm] = max(worst[algorithm], off)
					covers := func(p Passage) bool {
						return countTrue(coveredWords(suspect, []Passage{p})[at:at+copied]) == copied && !p.Reworded
					}
					if off > 1 || copied >= 50 && !slices.ContainsFunc(passages, covers) {
						t.Errorf("%s, %d words in %d: off by %.2f points, passages %v", algorithm, copied, size, off, passages)
					}
				}
			}
		}
	}
	t.Logf("largest error in percentage points: default %.2f, sim %.2f", worst[Default], worst[Sim])
}

// Classmates who share no run of 12 words are taken to be honest. A few of them restate
// the same sentence of the reading that came with the prompt.
func TestHonestEssaysDoNotMatch(t *testing.T) {
	pairs, flagged := 0, map[Algorithm]int{}
	for _, class := range loadClasses(t, NewLexicon()) {
		for i, a := range class {
			for _, b := range class[:i] {
				if len(Align(a, b, Options{Algorithm: Sim, MinWords: 12})) > 0 {
					continue
				}
				pairs++
				for _, algorithm := range []Algorithm{Default, Hapax} {
					if inA, inB := alignBoth(a, b, Options{Algorithm: algorithm}); len(inA)+len(inB) > 0 {
						flagged[algorithm]++
					}
				}
			}
		}
	}
	t.Logf("of %d pairs, flagged: %v", pairs, flagged)
	if flagged[Default] > pairs/1000 || flagged[Hapax] > 0 {
		t.Error("too many honest pairs match")
	}
}

func TestUnrelatedLongTextsDoNotMatch(t *testing.T) {
	lexicon := NewLexicon()
	novels := loadNovels(t, lexicon)
	var essays []string
	for _, class := range loadClasses(t, lexicon) {
		for _, essay := range class {
			essays = append(essays, essay.text)
		}
	}
	slices.Sort(essays)
	texts := append(slices.Clone(novels), lexicon.Parse(joined(essays...)))
	for i, a := range texts {
		for j, b := range texts[:i] {
			if inA, inB := alignBoth(a, b, Options{}); len(inA)+len(inB) > 0 {
				t.Errorf("texts %d and %d match at %v and %v", i, j, inA, inB)
			}
		}
	}
	for n, essay := range essays {
		if passages := Align(lexicon.Parse(essay), novels[n%3], Options{}); len(passages) > 0 {
			t.Errorf("%.40q matches a novel at %v", essay, passages)
		}
	}
}

// A long source makes common words commoner and offers more chance matches.
func TestRewordedPassagesAreFoundInALongSource(t *testing.T) {
	lexicon := NewLexicon()
	pairs := slices.DeleteFunc(loadSet(t, "pt-rewrites"), func(p labelledPair) bool { return p.kind != "strong" })
	var parts []string
	for _, novel := range loadNovels(t, lexicon) {
		parts = append(parts, novel.text)
	}
	for _, pair := range pairs {
		if !slices.Contains(parts, pair.source.text) {
			parts = append(parts, pair.source.text)
		}
	}
	source, missed := lexicon.Parse(joined(parts...)), 0
	for _, pair := range pairs {
		if len(Align(lexicon.Parse(pair.suspect.text), source, Options{})) == 0 {
			missed++
		}
	}
	t.Logf("missed %d of %d in a source of %d words", missed, len(pairs), source.Len())
	if missed > len(pairs)/20 {
		t.Error("too many passages were missed")
	}
}
