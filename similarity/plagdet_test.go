package similarity

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

// labelledPair is a pair of an evaluation set. Its truth counts code points.
type labelledPair struct {
	name            string
	suspect, source *Text
	kind            string
	truth           []Passage
	// heldOut marks the half that no constant was tuned on. The halves share no source.
	heldOut bool
}

func readText(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.TrimPrefix(string(data), "\ufeff")
}

func loadSet(tb testing.TB, name string) []labelledPair {
	tb.Helper()
	dir := testkit.Data(tb, name)
	lexicon, texts := NewLexicon(), map[string]*Text{}
	parse := func(file string) *Text {
		if texts[file] == nil {
			texts[file] = lexicon.Parse(readText(tb, filepath.Join(dir, file)))
		}
		return texts[file]
	}
	var pairs []labelledPair
	numbers := map[string]int{}
	for line := range strings.Lines(readText(tb, filepath.Join(dir, "pairs.tsv"))) {
		line = strings.TrimSpace(line)
		suspect, source, _ := strings.Cut(line, "\t")
		numbers[line] = len(pairs)
		pairs = append(pairs, labelledPair{
			name: line, suspect: parse(suspect), source: parse(source),
			heldOut: crc32.ChecksumIEEE([]byte(source))%2 == 1,
		})
	}
	_, rows, _ := strings.Cut(readText(tb, filepath.Join(dir, "truth.tsv")), "\n")
	for line := range strings.Lines(rows) {
		var suspect, source, kind string
		var p Passage
		if _, err := fmt.Sscan(line, &suspect, &source, &kind, &p.Start, &p.End, &p.SourceStart, &p.SourceEnd); err != nil {
			tb.Fatalf("truth.tsv: %q: %v", line, err)
		}
		pair := &pairs[numbers[suspect+"\t"+source]]
		pair.kind, pair.truth = kind, append(pair.truth, p)
	}
	return pairs
}

// detect aligns the pair, and returns the passages in code points.
func (p labelledPair) detect(o Options) []Passage {
	found := Align(p.suspect, p.source, o)
	runes := func(t *Text, offset int) int { return utf8.RuneCountInString(t.text[:offset]) }
	for i, f := range found {
		found[i] = Passage{runes(p.suspect, f.Start), runes(p.suspect, f.End), runes(p.source, f.SourceStart), runes(p.source, f.SourceEnd), f.Reworded}
	}
	return found
}

// panScore sums the macro-averaged measures of Potthast and others, "An Evaluation
// Framework for Plagiarism Detection" (2010).
type panScore struct {
	recalled, precise                   float64
	cases, detections, detected, pieces int
	clean, flagged                      int
}

func (s *panScore) add(truth, found []Passage) {
	for _, t := range truth {
		share, pieces := overlap(t, found)
		s.recalled += share
		s.pieces += pieces
		s.detected += min(pieces, 1)
	}
	for _, f := range found {
		share, _ := overlap(f, truth)
		s.precise += share
	}
	s.cases += len(truth)
	s.detections += len(found)
	if len(truth) == 0 {
		s.clean++
		s.flagged += min(len(found), 1)
	}
}

func (s panScore) precision() float64   { return s.precise / float64(max(s.detections, 1)) }
func (s panScore) recall() float64      { return s.recalled / float64(max(s.cases, 1)) }
func (s panScore) granularity() float64 { return max(float64(s.pieces)/float64(max(s.detected, 1)), 1) }

func (s panScore) plagdet() float64 {
	if s.detected == 0 {
		return 0
	}
	f1 := 2 * s.precision() * s.recall() / (s.precision() + s.recall())
	return f1 / math.Log2(1+s.granularity())
}

func (s panScore) String() string {
	return fmt.Sprintf("plagdet %.4f precision %.4f recall %.4f granularity %.3f clean pairs flagged %d/%d",
		s.plagdet(), s.precision(), s.recall(), s.granularity(), s.flagged, s.clean)
}

// overlap returns the share of p, on both sides, that the others cover, and how many do.
func overlap(p Passage, others []Passage) (share float64, count int) {
	var here, there []Span
	for _, o := range others {
		if p.Start < o.End && o.Start < p.End && p.SourceStart < o.SourceEnd && o.SourceStart < p.SourceEnd {
			here, there = append(here, Span{o.Start, o.End}), append(there, Span{o.SourceStart, o.SourceEnd})
		}
	}
	covered := coveredBy(Span{p.Start, p.End}, here) + coveredBy(Span{p.SourceStart, p.SourceEnd}, there)
	return float64(covered) / float64(max(p.End-p.Start+p.SourceEnd-p.SourceStart, 1)), len(here)
}

func coveredBy(whole Span, parts []Span) int {
	slices.SortFunc(parts, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	total, reached := 0, whole.Start
	for _, part := range parts {
		if from, to := max(part.Start, reached), min(part.End, whole.End); to > from {
			total, reached = total+to-from, to
		}
	}
	return total
}
