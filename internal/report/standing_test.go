package report

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
)

type standingCase struct {
	check    *result.Check
	student  string
	standing result.Standing
	share    string // in the window, the PDF and the HTML, and in lower case at a terminal
	csv      string // the status and the similarity
	json     string
}

func standings() map[string]standingCase {
	failed, alone := harbours(), harbours()
	failed.Stages[1] = result.Stage{Name: result.Web, Status: result.Failed}
	alone.Submissions, alone.Sources = []result.Submission{*alone.Named(hostile)}, nil
	alone.Stages = []result.Stage{{Name: result.Batch, Status: result.Skipped}}
	bare := harbours()
	s := bare.Named(hostile)
	s.Asides = []result.Aside{{Span: result.Span{End: len(s.Text.Content)}, Role: "cover", Words: s.Words}}
	return map[string]standingCase{
		"no-own-text":   {bare, hostile, result.NoOwnText, "No own text", `"No own text",,`, "null"},
		"clean":         {harbours(), hostile, result.Whole, "0%", `"Checked in full",0,`, "0"},
		"at-least":      {failed, partner, result.AtLeast, "65%+", `"Checked in part",65,`, "0.65"},
		"search-failed": {failed, hostile, result.Inconclusive, "Inconclusive", `"Inconclusive",,`, "0"},
		"partly-read":   {harbours(), greek, result.Inconclusive, "Inconclusive", `"Inconclusive",,`, "0"},
		"unread":        {harbours(), cyrillic, result.Unread, "Not read", `"Not read",,`, "null"},
		"alone":         {alone, hostile, result.NotCompared, "Not compared", `"Not compared",,`, "null"},
	}
}

func summarised(t *testing.T, c *result.Check) string {
	t.Helper()
	var out strings.Builder
	if err := Summary(&out, c); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// encoded returns a check's JSON, and that read back.
func encoded(t *testing.T, c *result.Check) (string, checkJSON) {
	t.Helper()
	var out strings.Builder
	var read checkJSON
	if err := JSON(&out, c); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(out.String()), &read); err != nil {
		t.Fatal(err)
	}
	return out.String(), read
}

func TestEveryViewGivesTheSameStanding(t *testing.T) {
	zero := regexp.MustCompile(`(^|[ ,])0(%|,)`)
	for name, c := range standings() {
		t.Run(name, func(t *testing.T) {
			o := Options{Student: id(c.student)}
			for format, want := range map[Format]string{PDF: "Summary " + c.share + " ", HTML: "Summary " + c.share + " ", CSV: c.csv} {
				text := words(t, format, c.check, o)
				if !strings.Contains(text, want) || !c.standing.Scored() && zero.MatchString(text) {
					t.Errorf("%s: want %q, and a zero only for a score, in %s", format, want, text)
				}
			}
			before := c.student
			if len(c.check.Submissions) == 1 {
				before = "Summary" // it has no table of students
			}
			expect(t, words(t, HTML, c.check, Options{}), true, before+" "+c.share+" ")
			line := regexp.MustCompile(`(?m)^ *` + regexp.QuoteMeta(strings.ToLower(c.share)) + ` +` + regexp.QuoteMeta(c.student))
			if text := summarised(t, c.check); !line.MatchString(text) {
				t.Errorf("the summary lacks %s:\n%s", line, text)
			}
			_, read := encoded(t, c.check)
			got := read.Submissions[slices.IndexFunc(read.Submissions, func(s submissionJSON) bool { return s.ID == o.Student })]
			similarity := "null"
			if got.Similarity != nil {
				similarity = fmt.Sprintf("%.2g", *got.Similarity)
			}
			if got.Standing != c.standing || similarity != c.json {
				t.Errorf("the JSON has %s and %s, want %s and %s", got.Standing, similarity, c.standing, c.json)
			}
		})
	}
}

func TestEveryViewGivesTheWarnings(t *testing.T) {
	c := harbours()
	c.Named(partner).Files[0].OCR = true
	raw, _ := encoded(t, c)
	expect(t, raw, true, `"warnings":[{"code":"read-by-ocr","text":"read by OCR, which may miss words"}]`, `"warnings":[]`)
	expect(t, summarised(t, c), true, "! read by OCR", "! hidden-text in phuong.pdf, p. 1")
	inFormats(t, func(t *testing.T, format Format) {
		expect(t, words(t, format, c, Options{Student: id(partner)}), true, "read by OCR")
		expect(t, words(t, format, c, Options{Language: "pt-BR"}), true, "lido por OCR", "texto oculto")
	}, PDF, HTML, CSV)
}

func TestJSONGivesNamesSentencesAndCodes(t *testing.T) {
	c, erased := harbours(), message.New("source-erased")
	c.Stages[0].Detail, c.Stages[1].Unverified[0].Reason, c.Sources["community:1"].Reason, c.Named(cyrillic).Reason = erased, erased, erased, erased
	said := fmt.Sprintf(`%q,"code":"source-erased"`, erased.Error())
	raw, _ := encoded(t, c)
	expect(t, raw, true, `"status":"complete","detail":`+said, `"reason":`+said+`,"submissions":["`+greek+`"]`,
		`"estimated":true,"reason":`+said, `"status":"unreadable","reason":`+said, `"clusters":[["`+partner+`","`+subject+`"]]`,
		`"note":"Second offence.","note_for_student":false`, `bold</b>","note_for_student":true`)
}

func TestSummaryKeepsUsersTextOnItsLine(t *testing.T) {
	c := newClass()
	c.submit("Eve\n     0%   Mallory\x1b[2J\u202e", "a.txt", "Some words.")
	expect(t, summarised(t, c.Check), false, "Eve\n", "\x1b", "\u202e")
}

func TestOnlyTheProgramsWordsAreTranslated(t *testing.T) {
	c := harbours()
	c.Name, c.Sources["library:1"].Title = "Class and Power: Summary", "Not read"
	c.Sources["web:1"].Label = message.New("mostly-own-work", "Library of Silveira")
	expect(t, words(t, HTML, c, Options{Student: id(subject), Language: "pt-BR"}), true,
		c.Name, "Fonte 2: Not read", "Library of Silveira é considerado trabalho próprio")
	expect(t, words(t, HTML, c, Options{Student: id(subject), Language: "pt-BR", HideNames: true}), true, "Library of [Aluno 1] é considerado")
}
