//go:build linux

package bench

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

// sharedText is what `compare` prints for a pair, and `check` for a source.
type sharedText struct {
	Similarity float64
	Passages   []struct{ Start, End int }
}

// plantedCopy is a suspect with a stretch of its source pasted in, at code points start to end.
type plantedCopy struct {
	suspect, source string
	words, copied   int
	start, end      int
}

// BenchmarkShareOfCopiedWords pastes words of one novel anywhere into another by the same
// author, and compares the share that the program reports with the true one.
func BenchmarkShareOfCopiedWords(b *testing.B) {
	binary, copies := testkit.Binary(b), plantCopies(b)
	for _, algorithm := range []string{"default", "sim"} {
		for _, way := range []string{"compare", "batch", "library"} {
			b.Run(algorithm+"/"+way, func(b *testing.B) {
				worstError, leastCover := 0.0, 1.0
				for _, c := range copies {
					found := findCopy(b, binary, way, algorithm, c)
					off, cover := 100*math.Abs(found.Similarity-float64(c.copied)/float64(c.words)), 0.0
					for _, p := range found.Passages {
						cover = max(cover, float64(min(p.End, c.end)-max(p.Start, c.start))/float64(c.end-c.start))
					}
					// A text against itself need only be 100%: a check cuts it at each quotation.
					needsCover := c.copied >= 50 && c.copied < c.words
					if worstError = max(worstError, off); needsCover {
						leastCover = min(leastCover, cover)
					}
					if off > 1 || needsCover && cover < 0.9 || c.copied == c.words && off > 0 {
						b.Errorf("%d words in %d: off by %.2f points, %.2f covered", c.copied, c.words, off, cover)
					}
				}
				b.ReportMetric(worstError, "worst-error-points")
				b.ReportMetric(leastCover, "least-covered")
			})
		}
	}
}

// plantCopies counts words in its own way, so the truth owes nothing to the program. The last
// suspect is its own source.
func plantCopies(b *testing.B) []plantedCopy {
	word := regexp.MustCompile(`[\pL\pN]+(['’-]\pL+)*[^\pL\pN]*`)
	var novels [][]string
	for _, name := range []string{"helena", "domCasmurro", "memoriasBras"} {
		novels = append(novels, word.FindAllString(readSpeedFile(b, testkit.Data(b, "pt-novels", name+".txt")), -1))
	}
	random := rand.New(rand.NewPCG(2, 2))
	excerpt := func(words []string, n int) []string { return words[random.IntN(len(words)-n):][:n] }
	var copies []plantedCopy
	for i, words := range []int{3000, 8000, 16000} {
		for _, copied := range []int{10, 50, 100, 400, 2000} {
			host, source := excerpt(novels[i], words-copied), excerpt(novels[(i+1)%3], words)
			at := random.IntN(len(host))
			before, pasted := strings.Join(host[:at], ""), strings.Join(excerpt(source, copied), "")
			start := utf8.RuneCountInString(before)
			copies = append(copies, plantedCopy{
				before + pasted + strings.Join(host[at:], ""), strings.Join(source, ""),
				words, copied, start, start + utf8.RuneCountInString(pasted),
			})
		}
	}
	itself := copies[0].source
	return append(copies, plantedCopy{itself, itself, 3000, 3000, 0, utf8.RuneCountInString(itself)})
}

// findCopy runs `compare`, or `check` with the source in the batch or in the library.
func findCopy(b *testing.B, binary, way, algorithm string, c plantedCopy) sharedText {
	dir := b.TempDir()
	writeSpeedFile(b, dir, "suspect.txt", []byte(c.suspect))
	writeSpeedFile(b, dir, "source.txt", []byte(c.source))
	args := []string{"check", "suspect.txt", "source.txt"}
	switch way {
	case "compare":
		args[0] = "compare"
	case "library":
		timeProcess(b, dir, binary, "--home", "home", "library", "add", "source.txt")
		args = args[:2]
	}
	_, out := timeProcess(b, dir, binary, append(args, "--home", "home", "--json", "--algorithm", algorithm)...)
	var printed struct {
		sharedText
		Submissions []struct {
			Name       string
			Similarity float64
			Sources    []sharedText
		}
	}
	if err := json.Unmarshal(out, &printed); err != nil {
		b.Fatalf("%v in %s", err, out)
	}
	for _, s := range printed.Submissions {
		if s.Name == "suspect" && len(s.Sources) > 0 {
			return sharedText{s.Similarity, s.Sources[0].Passages}
		}
	}
	return printed.sharedText
}
