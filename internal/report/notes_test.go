package report

import (
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/result"
)

const secret = "Zugzwang: refer to the board"

// annotated has a private note on each of the subject's passages but the one with a note for her.
func annotated() *result.Check {
	c := harbours()
	for _, source := range result.Judge(c).Score(id(subject)).Sources {
		for _, p := range source.Passages {
			if p.Note.Text == "" {
				c.Rules.SetNote(result.Note{Passage: result.Ref{Submission: id(subject), Source: source.Source.ID, Start: p.Start}, Text: secret})
			}
		}
	}
	return c
}

// contents returns a report's words and all of its bytes. A PDF's streams are uncompressed, and
// its text, which has two bytes a letter, loses the zeros.
func contents(t *testing.T, format Format, c *result.Check, o Options) string {
	t.Helper()
	raw := string(written(t, format, c, o))
	if format == PDF {
		raw = output(t, []byte(raw), "qpdf", func(path string) []string { return []string{"--qdf", "--preserve-unreferenced", path, "-"} })
	}
	return words(t, format, c, o) + strings.ReplaceAll(raw, "\x00", "")
}

func TestPrivateNotesStayOutOfAStudentsCopy(t *testing.T) {
	alone := annotated()
	alone.Submissions = alone.Submissions[:1]
	inFormats(t, func(t *testing.T, format Format) {
		for name, copied := range map[string]struct {
			check   *result.Check
			options Options
		}{
			"one student":          {annotated(), Options{Student: id(subject)}},
			"student export":       {annotated(), Options{Student: id(subject), HideNames: true}},
			"one thesis":           {alone, Options{}},
			"class, without names": {annotated(), Options{HideNames: true}},
		} {
			t.Run(name, func(t *testing.T) {
				// The board's version comes second, to show that the first took nothing from the check.
				for _, private := range []bool{false, true} {
					copied.options.PrivateNotes = private
					all := contents(t, format, copied.check, copied.options)
					expect(t, all, true, "on Monday")
					expect(t, all, private, "Zugzwang", "private note")
					expect(t, all, private && format != CSV, "not for students")
				}
			})
		}
		expect(t, words(t, format, annotated(), Options{}), true, "Private note: "+secret, "Professor's note: Heard")
	}, PDF, HTML, CSV)
}

// A note keeps its passage in a report that would have left it out, which would give it away.
func TestAPrivateNoteLeavesNoTrace(t *testing.T) {
	c := crowd(10, 100)
	first := c.Submissions[0]
	before := string(written(t, HTML, c, Options{Student: first.ID}))
	c.Rules.SetNote(result.Note{Passage: result.Ref{Submission: first.ID, Source: first.Matches[8].Source}, Text: secret})
	if after := string(written(t, HTML, c, Options{Student: first.ID})); strings.Count(after, "<article") != strings.Count(before, "<article") {
		t.Error("the note changed which passages the student's copy shows")
	}
}
