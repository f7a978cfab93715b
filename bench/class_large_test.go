//go:build linux

package bench

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

// The university and its people are fictional.
const (
	courseCover = "UNIVERSIDADE ESTADUAL DO VALE IMAGINÁRIO\nCENTRO DE CIÊNCIAS HUMANAS\nCURSO DE GEOGRAFIA\n\nAluno %d\n\nAS FEIRAS E A CIDADE\n\n" +
		"Trabalho apresentado à disciplina de Geografia Urbana do Curso de Geografia da Universidade Estadual do Vale Imaginário, " +
		"como requisito parcial para aprovação.\n\nProfessora: Dra. Olívia Exemplo\n\nVale Imaginário\n2026\n\n"
	courseAssignment = "As feiras livres ocupam as mesmas ruas há gerações, embora os supermercados abram até tarde e aceitem qualquer cartão. " +
		"Em muitos bairros elas são o único lugar em que vizinhos de rendas diferentes ainda se encontram.\n\n" +
		"Com base nas leituras do semestre, discuta por que as feiras resistem à concorrência e que efeitos a sua transferência teria " +
		"sobre os moradores mais velhos. O texto deve ter entre quatrocentas e seiscentas palavras e ser entregue até o fim do mês.\n\n"
	essayWords, answerWords = 450, 150
)

// judgedCheck is as much of `check --json` as the benchmarks of judging read.
type judgedCheck struct {
	ID       string
	Clusters [][]string
	Findings []struct {
		Counts      bool
		Submissions []string
	}
	Submissions []struct {
		Name       string
		Similarity float64
		Sources    []struct {
			Title      string
			Similarity float64
			Passages   []struct {
				Start, End int
				Excluded   string
			}
		}
	}
}

func runJudged(b *testing.B, home, dir string, args ...string) (processCost, judgedCheck) {
	b.Helper()
	cost, out := timeProcess(b, dir, testkit.Binary(b), append(args, "--home", byWords(b, home), "--json")...)
	var check judgedCheck
	if err := json.Unmarshal(out, &check); err != nil {
		b.Fatal(err)
	}
	return cost, check
}

// course is a class of any size under one cover and assignment.
type course struct {
	template bool
	// answer returns what a student has of the answer that went round.
	answer func(random *rand.Rand) string
}

// write returns the size of the class's text. The essays draw on the words of real Portuguese
// prose, as often as it uses them.
func (c course) write(b *testing.B, dir string, students int) (size int) {
	novels := testkit.Data(b, "pt-novels")
	var words []string
	for _, name := range sortedFiles(b, novels) {
		if strings.HasSuffix(name, ".txt") {
			words = append(words, strings.Fields(readSpeedFile(b, novels, name))...)
		}
	}
	random := rand.New(rand.NewPCG(14, 14))
	for i := range students {
		text := fmt.Appendf(nil, courseCover+courseAssignment, i)
		if c.answer != nil {
			text = append(text, c.answer(random)+"\n\n"...)
		}
		for range essayWords {
			text = append(text, words[random.IntN(len(words))]+" "...)
		}
		writeSpeedFile(b, dir, fmt.Sprintf("class/%04d.txt", i), text)
		size += len(text)
	}
	writeSpeedFile(b, dir, "assignment.txt", []byte(courseAssignment))
	return size
}

// check returns the cost of checking the class, once it has verified the scores.
func (c course) check(b *testing.B, home, dir string) (processCost, string) {
	args := []string{"check", "class"}
	if c.template {
		args = append(args, "--template", "assignment.txt")
	}
	cost, check := runJudged(b, home, dir, args...)
	want, wantCounted, counted := 0.0, 0, 0
	if c.answer != nil {
		want, wantCounted = float64(answerWords)/(answerWords+essayWords), 1
	}
	for _, s := range check.Submissions {
		if s.Similarity > 1.15*want || s.Similarity < 0.8*want {
			b.Fatalf("%s scores %.3f, want %.3f", s.Name, s.Similarity, want)
		}
	}
	for _, f := range check.Findings {
		if f.Counts && len(f.Submissions) == len(check.Submissions) {
			counted++
		}
	}
	if counted != wantCounted || len(check.Clusters) != wantCounted {
		b.Errorf("%d findings count for all, in %d clusters; want %d", counted, len(check.Clusters), wantCounted)
	}
	return cost, check.ID
}

// BenchmarkLargeCourse checks 2,000 essays under one cover and assignment, and 200.
func BenchmarkLargeCourse(b *testing.B) {
	answer := testkit.Prose(1, answerWords)
	for _, c := range []struct {
		name string
		course
	}{
		{"Honest", course{}},
		{"HonestWithTemplate", course{template: true}},
		{"OneAnswer", course{answer: func(*rand.Rand) string { return answer }}},
		{"OneAnswerEdited", course{answer: func(random *rand.Rand) string {
			words := strings.Fields(answer)
			for range answerWords / 15 {
				words[random.IntN(len(words))] = strings.Trim(testkit.Prose(random.Uint64(), 1), ". ")
			}
			return strings.Join(words, " ")
		}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			small, dir := b.TempDir(), b.TempDir()
			c.write(b, small, 200)
			text := c.write(b, dir, 2000)
			tenth, _ := c.check(b, b.TempDir(), small)
			var checks, reopenings []processCost
			var home string
			for range 5 { // in turns, since a machine's speed drifts
				home = b.TempDir()
				cost, id := c.check(b, home, dir)
				checks = append(checks, cost)
				for range 3 {
					cost, _ = runJudged(b, home, dir, "history", "show", id)
					reopenings = append(reopenings, cost)
				}
			}
			cost, reopening := medianCost(checks), medianCost(reopenings)
			cost.report(b)
			for _, figure := range []struct {
				unit      string
				got, most float64
			}{
				{"cpu/200", cost.cpu.Seconds() / tenth.cpu.Seconds(), 12},
				{"stored/text", float64(sizeOfFolder(b, home)) / float64(text), 5},
				{"reopening/check", reopening.cpu.Seconds() / cost.cpu.Seconds(), 0.1},
			} {
				if b.ReportMetric(figure.got, figure.unit); figure.got > figure.most {
					b.Errorf("%s is %.2f, want at most %v (the check took %v)", figure.unit, figure.got, figure.most, cost.cpu)
				}
			}
		})
	}
}

func sizeOfFolder(b *testing.B, dir string) (size int64) {
	if err := filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	}); err != nil {
		b.Fatal(err)
	}
	return size
}
