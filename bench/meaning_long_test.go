//go:build linux && long

package bench

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

func TestMeaningOnWholeSets(t *testing.T) {
	for set, want := range map[string]struct {
		part    int // one pair in so many
		plagdet float64
		flagged int
		kinds   map[string]float64
	}{
		"translated":  {1, 0.97, 1, map[string]float64{"en-pt-human": 0.94, "en-pt-machine": 0.94, "es-pt-human": 0.94, "pt-en-model": 0.94}},
		"ai-rewrites": {1, 0.9, 4, map[string]float64{"pt-disguise": 0.7}},
		"pt-rewrites": {1, 0.985, 4, nil},
		"pan13":       {10, 0.93, 2, nil},
	} {
		t.Run(set, func(t *testing.T) {
			pairs := readSet(t, set)
			wantPlagdet(t, compareSet(t, set, pairs[:len(pairs)/want.part]), want.plagdet, want.flagged, want.kinds)
		})
	}
}

// TestHonestEssaysOnOnePrompt checks each real class, and counts the pairs that have a counted passage
// but share no run of 12 words.
func TestHonestEssaysOnOnePrompt(t *testing.T) {
	testkit.ModelDir(t)
	paths, err := filepath.Glob(testkit.Data(t, "pt-rewrites", "essays") + "/prompt*.txt")
	if err != nil {
		t.Fatal(err)
	}
	classes, texts := map[string][]string{}, map[string]*similarity.Text{}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txt")
		prompt, _, _ := strings.Cut(name, "-")
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		classes[prompt], texts[name] = append(classes[prompt], path), similarity.NewLexicon().Parse(string(data))
	}
	pairs, accused, home := 0, map[[2]string]bool{}, t.TempDir()
	for _, class := range classes {
		out, err := exec.CommandContext(t.Context(), testkit.Binary(t), append([]string{"check", "--home", home, "--json"}, class...)...).Output()
		var check judgedCheck
		if err != nil || json.Unmarshal(out, &check) != nil {
			t.Fatalf("%v: %s", err, out)
		}
		pairs += len(class) * (len(class) - 1) / 2
		for _, s := range check.Submissions {
			for _, source := range s.Sources {
				other := texts[source.Title]
				if source.Similarity > 0 && other != nil && similarity.Align(texts[s.Name], other, similarity.Options{Algorithm: similarity.Sim, MinWords: 12}) == nil {
					accused[[2]string{min(s.Name, source.Title), max(s.Name, source.Title)}] = true
				}
			}
		}
	}
	if t.Logf("%d of %d pairs: %v", len(accused), pairs, accused); 2000*len(accused) > pairs {
		t.Error("want at most 1 in 2,000")
	}
}
