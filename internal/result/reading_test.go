package result_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/result"
)

// checkOfWords matches a text of 100 words of five bytes each against sources "a", "b" and so on.
func checkOfWords(passages ...[]result.Passage) *result.Check {
	s := result.Submission{ID: "s", Words: 100, Text: result.NewText("s.txt", strings.Repeat("word ", 100), nil, nil)}
	c := &result.Check{Sources: map[string]*result.Source{}}
	for i, list := range passages {
		id := string(rune('a' + i))
		c.Sources[id], s.Matches = &result.Source{ID: id, Origin: result.Library}, append(s.Matches, result.Match{Source: id, Passages: list})
	}
	c.Submissions = []result.Submission{s}
	return c
}

func scoreOfWords(passages ...[]result.Passage) *result.Score {
	return &result.Judge(checkOfWords(passages...)).Scores[0]
}

func TestExcludedTextIsInNoSum(t *testing.T) {
	c := checkOfWords([]result.Passage{overWords(10, 40, result.CreditNone)})
	half := result.NewText("half.txt", strings.Repeat("word ", 50)[:248], nil, nil)
	c.Submissions[0].Text = result.JoinTexts([]*result.Text{half, half})
	c.Rules.Exclude(c.TextToExclude("s", overWords(20, 10, result.CreditNone), false))
	score := &result.Judge(c).Scores[0]
	if sum, chapter := score.ByCredit()[0], score.Chapters()[0]; score.Similarity != 0.3 || sum.Counted != 0.3 || chapter.Share != 0.6 {
		t.Errorf("of %v, the sum is %v and the first half has %v", score.Similarity, sum.Counted, chapter.Share)
	}
}

func overWords(first, words int, credit result.Credit) result.Passage {
	return result.Passage{Span: result.Span{Start: 5 * first, End: 5 * (first + words)}, FirstWord: first, Words: words, Whole: words, Credit: credit}
}

func TestPassagesComeInReadingOrderAndAreSummedByCredit(t *testing.T) {
	paraphrase := overWords(90, 8, result.CreditNone)
	paraphrase.Meaning = &result.Meaning{Attribution: result.CitesSource}
	score := scoreOfWords(
		[]result.Passage{overWords(20, 30, result.CreditNone), overWords(70, 10, result.CreditQuotedCited)},
		[]result.Passage{overWords(0, 10, result.CreditCited), overWords(25, 10, result.CreditNone), overWords(55, 7, result.CreditQuoted), paraphrase})
	var starts []int
	for _, place := range score.InReadingOrder() {
		starts = append(starts, score.At(place).FirstWord)
	}
	if want := []int{0, 20, 55, 70, 90}; !slices.Equal(starts, want) {
		t.Errorf("the passages start at words %v, want %v", starts, want)
	}
	var got [4][3]int
	for i, sum := range score.ByCredit() {
		got[i] = [3]int{len(sum.Passages), int(math.Round(100 * sum.Matched)), int(math.Round(100 * sum.Counted))}
	}
	if want := [4][3]int{{1, 30, 30}, {2, 18, 10}, {1, 7, 7}, {1, 10, 0}}; got != want || score.Similarity != 0.47 {
		t.Errorf("passages, matched and counted are %v of %v, want %v", got, score.Similarity, want)
	}
}

func TestDifferingWords(t *testing.T) {
	text := result.NewText("", "Before. Almost a third of the água never gets to a customer, sadly, never.", nil, nil)
	var got []string
	for _, span := range text.Differing(result.Span{Start: 8, End: len(text.Content)}, "Sadly, nearly a third of the Água never reaches any customer to pay") {
		got = append(got, text.Slice(span))
	}
	if want := []string{"Almost", "gets to a", "never"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestChapters(t *testing.T) {
	body := "\n\n" + strings.Repeat("some plain words go here ", 20) + "\n\n"
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"numbers, with a list and a footnote": {
			"1 Introdução . . . . 3\n\nResumo" + body + "1 Introdução" + body + "1. Um item\n\n2. Outro item\n\n3. Mais um" + body + "2 Método\n\n2.1 Dados" + body +
				"3 Visita feita em maio" + body + "3 Resultados\n\n3.1 Tabelas" + body + "4 Conclusão" + body + "Apêndice A" + body + "5 Pergunta" + body,
			[]string{"Resumo", "1 Introdução", "2 Método", "3 Resultados", "4 Conclusão", "Apêndice A"},
		},
		"titles under their numbers": {body + "Chapter I\n\nRivers" + body + "Chapter II\n\nLakes" + body, []string{"", "Chapter I Rivers", "Chapter II Lakes"}},
		"capitals":                   {"Introduction" + body + "THE OLD PIPES" + body, []string{"Introduction", "THE OLD PIPES"}},
		"an essay with a list":       {body + "1. One thing\n2. Another thing\n3. A third" + body, nil},
	} {
		score := result.Score{Submission: &result.Submission{Text: result.NewText("", test.text, nil, nil)}}
		var got []string
		for _, c := range score.Chapters() {
			got = append(got, c.Title)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAChaptersShareIsOfItsOwnWords(t *testing.T) {
	score := scoreOfWords([]result.Passage{overWords(60, 10, result.CreditNone), overWords(70, 10, result.CreditQuotedCited)})
	half := result.NewText("half.txt", strings.Repeat("word ", 50)[:248], nil, nil)
	score.Submission.Text, score.Asides = result.JoinTexts([]*result.Text{half, half}), []result.Aside{{Span: result.Span{Start: 450, End: 498}}}
	if got := score.Chapters(); len(got) != 2 || got[0].Share != 0 || got[1].Share != 0.25 || got[1].Title != "half.txt" {
		t.Errorf("got %+v", got)
	}
}
