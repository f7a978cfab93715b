package report

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/peerdetect/peerdetect/similarity"
)

// everything returns a report's words with whatever else its file holds: links, outline, title.
func everything(t *testing.T, format Format, o Options) string {
	t.Helper()
	rest := string(written(t, format, harbours(), o))
	if format == PDF {
		rest = output(t, []byte(rest), "qpdf", func(path string) []string { return []string{"--json", path} })
	}
	return words(t, format, harbours(), o) + rest
}

func TestHidingNames(t *testing.T) {
	others := []string{"João", "joao", "Conceição", "Silveira", "jcs", "Ἑλένη", "Παπαδοπούλου", "eleni", "Дмитрий", "Ёлкин", "dy2001",
		"HYPERLINK", "Ludmila", "Prestwick", "Tobias", "Quill", "secret-folder"}
	inFormats(t, func(t *testing.T, format Format) {
		one := everything(t, format, Options{Student: id(subject), HideNames: true})
		expect(t, one, false, others...)
		expect(t, one, true, subject, "phuong.pdf", "Heard [Student 1] and [name] on Monday")

		all := everything(t, format, Options{HideNames: true})
		expect(t, all, false, append(others, "Nguyễn", "Phượng", "phuong")...)
		expect(t, all, true, "Student 5", "The file hidden-1.pdf was not read")
	}, PDF, HTML, CSV)
}

func TestStudentReportLeaksNothingOfOthers(t *testing.T) {
	inFormats(t, func(t *testing.T, format Format) {
		text := everything(t, format, Options{Student: id(subject)})
		expect(t, text, true, partner)
		expect(t, text, false, "grandmother", "diary", "Second offence", "jcs_ensaio", "secret-folder",
			"Παπαδοπούλου", "eleni", "Дмитрий", "dy2001", "HYPERLINK", "Greek harbours")
	}, PDF, HTML, CSV)
}

func TestNicknamesAndNamesOnlyOnACoverAreHidden(t *testing.T) {
	const text = "Zuleika Kowalczyk e o Joãozinho mediram a areia do Porto com a Bia e Odalys, que leu Machado de Assis naquele inverno."
	c := newClass()
	c.submit("Subject", "s.txt", text)
	c.submit("João Brandt", "j.txt", "Outro texto.")
	c.submit("Beatriz Quill", "b.txt", "Mais um texto.")
	c.matchText("Subject", c.submit("essay3", "essay3.txt", "O porto em Machado de Assis\nAluna: Zuleika Kowalczyk  Disciplina: Areia\nOdalys dos Santos, Porto\n\n"+text), text, text)
	for _, student := range []string{"", id("Subject")} {
		page := words(t, HTML, c.Check, Options{Student: student, HideNames: true})
		expect(t, page, false, "Zuleika", "Kowalczyk", "Joãozinho", "Bia", "Odalys")
		expect(t, page, true, "mediram a areia do Porto", "leu Machado de Assis")
	}
}

// A name may lie across the edge of a passage, of its context or of a page.
func TestNamesAreHiddenWhereverAPassageIsCut(t *testing.T) {
	parts := []string{"Zyx Qwq", "ZYX", "Qwq, Zyx", "sand", "the harbour fills", "é", "a.", "\n", "\f", strings.Repeat("long ", 17)}
	rapid.Check(t, func(t *rapid.T) {
		content := "begin " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 40).Draw(t, "parts"), " ") + " end"
		c := newClass()
		c.submit("Subject", "s.txt", content)
		source := c.submit("Zyx Qwq", "z.txt", content)
		spans := similarity.Words(content)
		first := rapid.IntRange(0, len(spans)-1).Draw(t, "first")
		last := rapid.IntRange(first, len(spans)-1).Draw(t, "last")
		c.match("Subject", source, similarity.Passage{
			Start: spans[first].Start, End: spans[last].End, SourceStart: spans[0].Start, SourceEnd: spans[last].End, Reworded: rapid.Bool().Draw(t, "reworded"),
		})
		var page strings.Builder
		if err := Write(&page, HTML, c.Check, Options{Language: "en", Student: id("Subject"), HideNames: true}); err != nil {
			t.Fatal(err)
		}
		if leak := regexp.MustCompile(`(?i)zy|yx|qw|wq`).FindString(page.String()); leak != "" {
			t.Fatalf("the page holds %q", leak)
		}
	})
}

func TestAPublicSourceKeepsItsNameAndLinkUnlessAClassmateWroteIt(t *testing.T) {
	const link, repository = "https://teses.example/1", "Fictional University"
	for author, shown := range map[string]bool{"Zuleica Prado": true, partner: false} {
		c := translation()
		source := c.Sources["library:1"]
		source.Author, source.Link, source.Collection = author, link, repository
		for _, student := range []string{"", id(subject)} {
			expect(t, words(t, HTML, c, Options{Student: student, HideNames: true}), shown, "Walls", link, repository, author)
		}
	}
}
