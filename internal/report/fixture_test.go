package report

import (
	"bytes"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

// The fictional class of these tests.
const (
	subject  = "Nguyễn Thị Phượng"
	partner  = "João Conceição da Silveira"
	greek    = "Ἑλένη Παπαδοπούλου"
	cyrillic = "Дмитрий Ёлкин"
	hostile  = `=HYPERLINK("x");@SUM(1),+2 <script>alert(1)</script>`

	copied   = "Every spring the harbour fills with sand that the river carries down from the hills, and the town must pay to dig it out again before the fishing boats can leave. João Conceição da Silveira (JOAO SILVEIRA, jcs77@example.org) measured it for six years."
	quoted   = "A port that nobody dredges becomes a meadow within the lifetime of a single fisherman"
	original = "Engineers built a long stone wall in the bay to turn the current away, but the wall only moved the sand towards the northern beach, where it buried the salt pans and ruined several families."
	reworded = "A long wall of stone was built in the bay by engineers to deflect the current, yet it merely shifted the sand to the northern beach, burying the salt pans and ruining many families."
	guessed  = "The council now weighs a floating pump against a second wall, and neither plan has found the money that it needs."
	private  = "My grandmother kept a lighthouse and wrote of it in her diary."
	attack   = "Depth ≥ 3 m → safe (Łódź, İzmir) \\) Tj <img src=x onerror=alert(2)> {nb} \u202eevil 😀 中"
)

// id returns the id that these tests give the submission with a name.
func id(name string) string { return result.SubmissionID(name, nil) }

// class builds a check from texts.
type class struct{ *result.Check }

func newClass() class {
	return class{&result.Check{
		ID: "k3x9q2m7ab", Name: "Harbours", Created: time.Date(2026, 3, 9, 14, 5, 0, 0, time.UTC), Version: "1.0.0",
		Search: result.Search{Algorithm: "default"}, Sources: map[string]*result.Source{},
		Stages: []result.Stage{{Name: result.Batch, Status: result.Complete}, {Name: result.Web, Status: result.Skipped, Detail: message.Verbatim("not asked for")}},
	}}
}

// paged takes form feeds as the starts of pages.
func paged(file, content string) *result.Text {
	pages := []int{0}
	for i, r := range content {
		if r == '\f' {
			pages = append(pages, i+1)
		}
	}
	return result.NewText(file, content, pages, nil)
}

func (c class) submit(name, file, content string) *result.Source {
	text := paged(file, content)
	c.Submissions = append(c.Submissions, result.Submission{
		ID: id(name), Name: name, Text: text, Words: len(similarity.Words(content)),
		Files: []result.File{{Name: file, Path: "/secret-folder/" + name + "/" + file, ID: text.ID}},
	})
	return &result.Source{ID: result.SourceID(result.Batch, id(name)), Submission: id(name), Origin: result.Batch, Title: name, Location: "/secret-folder/" + file, FileID: text.ID, Text: text}
}

func (c class) match(name string, source *result.Source, found ...similarity.Passage) {
	s := c.Named(name)
	c.Sources[source.ID] = source
	markup := credit.NewMarkup(s.Text, similarity.NewLexicon().Parse(s.Text.Content))
	s.Matches = append(s.Matches, result.Match{Source: source.ID, Passages: markup.Passages(found, source.Text)})
}

func (c class) matchText(name string, source *result.Source, mine, theirs string) result.Ref {
	found := similarity.Passage{Start: strings.Index(c.Named(name).Text.Content, mine), Reworded: mine != theirs}
	if found.End = found.Start + len(mine); source.Text != nil {
		found.SourceStart = strings.Index(source.Text.Content, theirs)
		found.SourceEnd = found.SourceStart + len(theirs)
	}
	c.match(name, source, found)
	return result.Ref{Submission: id(name), Source: source.ID, Start: found.Start}
}

// harbours has every kind of passage, source and gap.
func harbours() *result.Check {
	c := newClass()
	c.Name = "Harbours (Дмитрий and others)"
	mine := c.submit(subject, "phuong.pdf", "The silted port\n\nI grew up beside the sea. "+copied+"\n\nOne historian warns that “"+quoted+
		"” (Costa, 2019, p. 4). I agree.\n\fSomething was tried. "+reworded+"\n\nWhat next? "+guessed+"\n\n"+attack)
	theirs := c.submit(partner, "jcs_ensaio.docx", private+"\n\f\f"+copied+" "+private)
	c.submit(greek, "eleni.txt", "Το λιμάνι της πόλης μου είναι μικρό και ήσυχο.")
	c.submit(hostile, "-1+1.txt", "Nothing here is taken from anyone.")
	c.Named(greek).Flags = []result.Flag{{Kind: result.PagesWithoutText, File: "eleni.txt", Page: 2}}
	c.Named(subject).Flags = []result.Flag{{Kind: result.HiddenText, File: "phuong.pdf", Page: 1, Text: "ask Silveira"}}
	c.Submissions = append(c.Submissions, result.Submission{
		ID: id(cyrillic), Name: cyrillic, Reason: message.Verbatim("the file is empty"), Files: []result.File{{Name: "dy2001.pdf", Reason: message.Verbatim("the file is empty")}},
	})
	noted := c.matchText(subject, theirs, copied, copied)
	c.Rules.SetNote(result.Note{Passage: noted, Text: "Heard joao and Παπαδοπούλου on Monday; dy2001.pdf is next. </p><b>bold</b>", ForStudent: true})
	c.Rules.SetNote(result.Note{Passage: c.matchText(partner, mine, copied, copied), Text: "Second offence."})
	c.matchText(subject, &result.Source{
		ID: "web:1", Origin: result.Web, Title: "A history of ports", Location: "https://example.org/ports?a=1&b=2",
		Text: result.NewText("", "The records are clear. "+quoted+". Many did.", nil, nil),
	}, quoted, quoted)
	c.matchText(subject, &result.Source{
		ID: "library:1", Origin: result.Library, Title: "Wall by Ludmila", Author: "Ludmila Prestwick", Location: "/secret-folder/2019/prestwick.pdf",
		FileID: result.Hash([]byte("wall")), Text: paged("prestwick.pdf", "By Ludmila Prestwick\f"+original+" "+private),
	}, reworded, original)
	c.matchText(subject, &result.Source{
		ID: "community:1", Origin: result.Community, Title: "Tobias Quill", Location: "Coast: geo@ports", Owner: "Prof. Example",
		Estimated: true, Reason: message.Verbatim("its owner is offline"),
	}, guessed, "")
	c.Rules.Reviewed, c.Rules.Groups = []string{id(subject)}, [][]string{{id(greek), id(cyrillic)}}
	c.Stages[1] = result.Stage{Name: result.Web, Status: result.Complete, Unverified: []result.Unverified{
		{Title: "Greek harbours", Location: "https://example.org/greek", Reason: message.Verbatim("the page was not found"), Submissions: []string{id(greek)}},
		{Title: "Odd", Location: "javascript:alert(3)", Reason: message.Verbatim("the page was not found"), Submissions: []string{id(subject)}},
	}}
	return c.Check
}

func written(tb testing.TB, format Format, c *result.Check, o Options) []byte {
	tb.Helper()
	if o.Language == "" {
		o.Language = "en"
	}
	var out bytes.Buffer
	if err := Write(&out, format, c, o); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

// output gives a program a file and returns what it prints.
func output(t *testing.T, data []byte, program string, args func(path string) []string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.pdf")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), testkit.Program(t, program), args(path)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

// words returns what a reader of a report sees, on one line.
func words(t *testing.T, format Format, c *result.Check, o Options) string {
	t.Helper()
	data := written(t, format, c, o)
	text := string(data)
	switch format {
	case PDF:
		text = output(t, data, "pdftotext", func(path string) []string { return []string{"-raw", path, "-"} })
	case HTML:
		text = regexp.MustCompile(`(?s)<style>.*</style>|</?(?:mark|span|a)\b[^>]*>`).ReplaceAllString(text, "")
		text = html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(text, " "))
	}
	return strings.Join(strings.Fields(text), " ")
}

func expect(t *testing.T, text string, present bool, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(strings.ToLower(text), strings.ToLower(phrase)) != present {
			t.Errorf("%q present: %v, want %v", phrase, !present, present)
		}
	}
}

func inFormats(t *testing.T, test func(*testing.T, Format), formats ...Format) {
	for _, format := range formats {
		t.Run(string(format), func(t *testing.T) { test(t, format) })
	}
}
