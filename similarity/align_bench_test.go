package similarity

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func BenchmarkPlagdet(b *testing.B) {
	for _, set := range []string{"pan13", "pt-rewrites"} {
		pairs := loadSet(b, set)
		for _, algorithm := range []Algorithm{Default, Sim} {
			b.Run(fmt.Sprintf("%s/%s", set, algorithm), func(b *testing.B) {
				var all, tuning, heldOut panScore
				for b.Loop() {
					all, tuning, heldOut = panScore{}, panScore{}, panScore{}
					for _, pair := range pairs {
						half := &tuning
						if pair.heldOut {
							half = &heldOut
						}
						passages := pair.detect(Options{Algorithm: algorithm})
						all.add(pair.truth, passages)
						half.add(pair.truth, passages)
					}
				}
				b.Logf("\nall:      %v\ntuning:   %v\nheld out: %v", all, tuning, heldOut)
				b.ReportMetric(all.plagdet(), "plagdet")
				b.ReportMetric(heldOut.plagdet(), "held-out-plagdet")
				b.ReportMetric(float64(all.flagged), "clean-flagged")
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(pairs)), "µs/pair")
			})
		}
	}
}

// BenchmarkParse starts from an empty lexicon, so it includes stemming.
func BenchmarkParse(b *testing.B) {
	var texts []string
	files, err := filepath.Glob(testkit.Data(b, "pan13", "susp") + "/*.txt")
	if err != nil {
		b.Fatal(err)
	}
	for _, file := range files[:1000] {
		texts = append(texts, readText(b, file))
	}
	words := 0
	b.ReportAllocs()
	for b.Loop() {
		lexicon := NewLexicon()
		for _, text := range texts {
			words += lexicon.Parse(text).Len()
		}
	}
	b.ReportMetric(float64(words)/b.Elapsed().Seconds()/1e6, "Mwords/s")
}

// BenchmarkGrowth parses and aligns a pair, and one ten times as long. Linear time gives a
// ratio near 10, and quadratic time one near 100.
func BenchmarkGrowth(b *testing.B) {
	novels := loadNovels(b, NewLexicon())
	repeated := func(text string, n int) string { return strings.Repeat(text+" ", n) }
	for _, c := range []struct {
		name string
		pair func(scale int) (suspect, source string)
	}{
		{"sentence-x100000", func(n int) (string, string) { return repeated(eels, n*10_000), repeated(eels, n*10_000) }},
		{"sentence-x100000-edited", func(n int) (string, string) {
			return joined(repeated(eels, n*5000), aside, repeated(eels, n*5000)), repeated(eels, n*10_000)
		}},
		{"sentence-x100000-reworded", func(n int) (string, string) {
			return repeated(strings.Replace(eels, "flat", "small", 1), n*10_000), joined(wool, repeated(eels, n*10_000))
		}},
		{"megabyte-without-spaces", func(n int) (string, string) {
			return strings.Repeat("áb", n*35_000), strings.Repeat("bá", n*35_000)
		}},
		{"megabyte-without-punctuation", func(n int) (string, string) {
			text := madeUpText(1, n*13_000)
			return strings.ReplaceAll(text, "7 ", "x "), text
		}},
		{"unrelated-books", func(n int) (string, string) { return novels[0].excerpt(0, n*5000), novels[1].excerpt(0, n*5000) }},
		{"reworded-book", func(n int) (string, string) {
			text := novels[0].excerpt(0, n*5000)
			return strings.NewReplacer(" que ", " o qual ", " de ", " ", "ar ", "izar ").Replace(text), text
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var small, large time.Duration
			for b.Loop() {
				small += timeAlignment(c.pair(1))
				large += timeAlignment(c.pair(10))
			}
			b.ReportMetric(large.Seconds()*1000/float64(b.N), "ms")
			b.ReportMetric(float64(large)/float64(small), "x-a-tenth")
		})
	}
}

func timeAlignment(suspect, source string) time.Duration {
	start := time.Now()
	lexicon := NewLexicon()
	alignBoth(lexicon.Parse(suspect), lexicon.Parse(source), Options{})
	return time.Since(start)
}
