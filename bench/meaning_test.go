//go:build linux

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/meaning/sentence"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

// pairedPassage counts code points, as `compare --json` and a set's truth do.
type pairedPassage struct {
	Start, End  int
	SourceStart int `json:"source_start"`
	SourceEnd   int `json:"source_end"`
}

// setPair is a pair of an evaluation set.
type setPair struct {
	suspect, source, kind string
	truth, found          []pairedPassage
}

// heldOut marks the half that nothing was fitted on. The halves share no source.
func (p setPair) heldOut() bool { return crc32.ChecksumIEEE([]byte(p.source))%2 == 1 }

// readSet returns a set's pairs in a seeded order.
func readSet(tb testing.TB, set string) (pairs []setPair) {
	lines := func(name string) []string {
		data, err := os.ReadFile(testkit.Data(tb, set, name))
		if err != nil {
			tb.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(string(data)), "\n")
	}
	places := map[string]int{}
	for i, line := range lines("pairs.tsv") {
		names := strings.Fields(line)
		places[names[0]+names[1]], pairs = i, append(pairs, setPair{suspect: names[0], source: names[1]})
	}
	for _, line := range lines("truth.tsv")[1:] {
		var suspect, source, kind string
		var t pairedPassage
		if _, err := fmt.Sscan(line, &suspect, &source, &kind, &t.Start, &t.End, &t.SourceStart, &t.SourceEnd); err != nil {
			tb.Fatal(err)
		}
		p := &pairs[places[suspect+source]]
		p.kind, p.truth = kind, append(p.truth, t)
	}
	rand.New(rand.NewPCG(15, 15)).Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	return pairs
}

// compareSet gives some pairs of a set what `compare` finds in them.
func compareSet(tb testing.TB, set string, pairs []setPair) []setPair {
	testkit.ModelDir(tb)
	dir, list := testkit.Data(tb, set), filepath.Join(tb.TempDir(), "pairs.tsv")
	var lines []byte
	for _, p := range pairs {
		lines = fmt.Appendf(lines, "%s\t%s\n", filepath.Join(dir, p.suspect), filepath.Join(dir, p.source))
	}
	if err := os.WriteFile(list, lines, 0o600); err != nil {
		tb.Fatal(err)
	}
	out, err := exec.CommandContext(tb.Context(), testkit.Binary(tb), "compare", "--home", tb.TempDir(), "--pairs", list, "--json").Output()
	if err != nil {
		tb.Fatal(err)
	}
	printed := json.NewDecoder(bytes.NewReader(out))
	for i := range pairs {
		var line struct{ Passages []pairedPassage }
		if err := printed.Decode(&line); err != nil {
			tb.Fatal(err)
		}
		pairs[i].found = line.Passages
	}
	return pairs
}

// covered returns the share of p, on both sides, that others cover, and how many of them do.
func (p pairedPassage) covered(others []pairedPassage) (share, count float64) {
	here, there := make([]bool, p.End-p.Start), make([]bool, p.SourceEnd-p.SourceStart)
	mark := func(marks []bool, from, to int) {
		for i := max(from, 0); i < min(to, len(marks)); i++ {
			if !marks[i] {
				marks[i] = true
				share++
			}
		}
	}
	for _, o := range others {
		if p.Start < o.End && o.Start < p.End && p.SourceStart < o.SourceEnd && o.SourceStart < p.SourceEnd {
			mark(here, o.Start-p.Start, o.End-p.Start)
			mark(there, o.SourceStart-p.SourceStart, o.SourceEnd-p.SourceStart)
			count++
		}
	}
	return share / float64(len(here)+len(there)), count
}

// plagdet is PAN's macro-averaged measure (Potthast and others, 2010) of the chosen pairs.
func plagdet(pairs []setPair, chosen func(setPair) bool) (score float64, flagged int) {
	var recall, precision, cases, detections, detected, pieces float64
	for _, p := range pairs {
		if !chosen(p) {
			continue
		}
		for _, t := range p.truth {
			share, count := t.covered(p.found)
			recall, cases, detected, pieces = recall+share, cases+1, detected+min(count, 1), pieces+count
		}
		for _, f := range p.found {
			share, _ := f.covered(p.truth)
			precision, detections = precision+share, detections+1
		}
		if p.truth == nil && len(p.found) > 0 {
			flagged++
		}
	}
	if detected == 0 {
		return 0, flagged
	}
	recall, precision = recall/cases, precision/detections
	return 2 * precision * recall / (precision + recall) / math.Log2(1+pieces/detected), flagged
}

func wantPlagdet(tb testing.TB, pairs []setPair, least float64, mostFlagged int, kinds map[string]float64) {
	tb.Helper()
	score, flagged := plagdet(pairs, func(setPair) bool { return true })
	tuned, _ := plagdet(pairs, func(p setPair) bool { return !p.heldOut() })
	heldOut, _ := plagdet(pairs, setPair.heldOut)
	if tb.Logf("plagdet %.4f (tuned half %.4f, other half %.4f), %d clean pairs flagged", score, tuned, heldOut, flagged); score < least || flagged > mostFlagged {
		tb.Errorf("want %v or more, and at most %d flagged", least, mostFlagged)
	}
	for kind, least := range kinds {
		score, _ := plagdet(pairs, func(p setPair) bool { return p.kind == kind })
		if tb.Logf("%s: %.4f", kind, score); score < least {
			tb.Errorf("want %v or more for %s", least, kind)
		}
	}
}

// TestMeaningOnPartOfEachSet takes planted pairs that the words alone mostly miss, and clean ones.
// So few pairs leave room for one miss.
func TestMeaningOnPartOfEachSet(t *testing.T) {
	for set, least := range map[string]float64{"translated": 0.9, "ai-rewrites": 0.7} {
		t.Run(set, func(t *testing.T) {
			planted := slices.DeleteFunc(readSet(t, set), func(p setPair) bool { return !strings.Contains(p.kind, "pt-") })
			clean := slices.DeleteFunc(readSet(t, set), func(p setPair) bool { return p.truth != nil })
			wantPlagdet(t, compareSet(t, set, slices.Concat(planted[:10], clean[:6])), least, 0, nil)
		})
	}
}

// BenchmarkMeaningOfSixtyTheses sets a check's time against that of encoding all of their words with
// our encoder. That is about twice as fast as ONNX Runtime's 8 bits, of whose time a third is allowed.
func BenchmarkMeaningOfSixtyTheses(b *testing.B) {
	encoder, texts := testkit.Model(b), realTheses(b, 60)
	dir, files := writeClass(b, texts)
	cost, _ := timeCheckAsSet(b, b.TempDir(), dir, files...)
	var sample []string
	words, sampled := 0, 0
	for _, text := range texts {
		for i, s := range sentence.Split(text, similarity.NewLexicon().Parse(text)) {
			if words += s.Words; i%100 == 0 {
				sample, sampled = append(sample, sentence.Plain(text[s.Start:s.End])), sampled+s.Words
			}
		}
	}
	start := time.Now()
	if _, err := encoder.Encode(b.Context(), sample, nil); err != nil {
		b.Fatal(err)
	}
	share := cost.wall.Seconds() / (time.Since(start).Seconds() * float64(words) / float64(sampled))
	cost.report(b)
	if b.ReportMetric(share, "of-encoding-all"); share > 1.0/3 || cost.megabytes > 1000 {
		b.Errorf("took %.2f of the time to encode all, and %.0f MB", share, cost.megabytes)
	}
}
