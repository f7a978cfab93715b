package report

import (
	"bytes"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

func TestFormatOf(t *testing.T) {
	for path, want := range map[string]Format{"a.PDF": PDF, "dir.csv/a.htm": HTML, "a.html": HTML, "a.b.csv": CSV, "a.docx": "", "pdf": ""} {
		if got, err := FormatOf(path); got != want || (err != nil) != (want == "") {
			t.Errorf("FormatOf(%q) = %q, %v", path, got, err)
		}
	}
}

func TestChoosingTheStudent(t *testing.T) {
	for name, want := range map[string]string{partner: id(partner), "joao conceicao da silveira": id(partner), id(greek): id(greek), "João": ""} {
		if got, err := StudentID(harbours(), name); got != want || (err != nil) != (want == "") {
			t.Errorf("StudentID(%q) = %q, %v", name, got, err)
		}
	}
	var out bytes.Buffer
	if err := Write(&out, PDF, harbours(), Options{Student: "Nobody"}); err == nil || out.Len() > 0 {
		t.Errorf("for an unknown student: %d bytes, error %v", out.Len(), err)
	}
}

func TestStudentReportHoldsTheEvidence(t *testing.T) {
	inFormats(t, func(t *testing.T, format Format) {
		c := harbours()
		c.Rules.MinWords = 9
		expect(t, words(t, format, c, Options{Student: id(subject), Version: "2.3.4"}), true,
			subject, "65%", "100 of its 155 own words", "evidence for a person to judge", c.Named(subject).Files[0].ID, c.Sources["library:1"].FileID,
			"9 Mar 2026 14:05", "PeerDetect 1.0.0", "PeerDetect 2.3.4", "Matches under 9 words", "Hidden text (phuong.pdf, p. 1)",
			"Verbatim · 45 words · Neither quoted nor cited · Counted", "Source 1: "+partner+" · p. 3", "Professor's note: Heard",
			"Reworded · 34 words", subject+" · p. 2", "Quoted and cited · Not counted: quotation", "(Costa, 2019, p. 4)",
			"Estimated · 21 words", "Ask Prof. Example for the text", "https://example.org/ports?a=1&b=2", "Possible source, not compared")
		expect(t, words(t, format, c, Options{Student: id(subject), Language: "pt-BR"}), true,
			"Relatório de similaridade", "09/03/2026", "Parafraseado · 34 palavras", "avaliado por uma pessoa")
	}, PDF, HTML)
}

func TestClassReportPrintsEveryScript(t *testing.T) {
	inFormats(t, func(t *testing.T, format Format) {
		expect(t, words(t, format, harbours(), Options{}), true, subject, partner, greek, cyrillic, "Second offence")
	}, PDF, HTML, CSV)
}

func TestTextStaysText(t *testing.T) {
	inFormats(t, func(t *testing.T, format Format) {
		text := words(t, format, harbours(), Options{}) + words(t, format, harbours(), Options{Student: id(subject)})
		expect(t, text, true, "<script>alert(1)</script>", "</p><b>bold</b>", `≥ 3 m → safe (Łódź, İzmir) \) Tj <img src=x onerror=alert(2)> {nb} evil`)
		expect(t, text, format == PDF, "printed as �")
	}, PDF, HTML)
	for _, student := range []string{"", id(subject), id(hostile)} {
		expect(t, string(written(t, HTML, harbours(), Options{Student: student})), false, "<script", "<img", "<b>", "javascript:", "url(", "@import", "<link")
	}
}

func TestPDFIsWellFormed(t *testing.T) {
	c := harbours()
	c.Name = strings.Repeat("😀W", 500)
	output(t, written(t, PDF, c, Options{}), "qpdf", func(path string) []string { return []string{"--check", path} })
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, c := range []*result.Check{harbours(), crowd(40, 200)} {
		for _, student := range []string{"", c.Submissions[0].ID, c.Submissions[4].ID} {
			page := string(written(t, HTML, c, Options{Student: student}))
			links := regexp.MustCompile(`href="#([^"]*)"`).FindAllStringSubmatch(page, -1)
			if len(links) < 4 {
				t.Errorf("the report on %q has %d links", student, len(links))
			}
			ids := map[string]int{}
			for _, id := range regexp.MustCompile(` id="([^"]*)"`).FindAllStringSubmatch(page, -1) {
				ids[id[1]]++
			}
			for _, link := range links {
				if n := ids[link[1]]; n != 1 {
					t.Errorf("in the report on %q, %d elements have the id %q", student, n, link[1])
				}
			}
		}
	}
}

func TestKindsDifferWithoutColour(t *testing.T) {
	page := string(written(t, HTML, harbours(), Options{Student: id(subject)}))
	expect(t, page, true, `class="verbatim s0">Every spring`, `class="reworded s1">A long wall`, `class="estimated s2">The council`, `class="quoted faded">A port`,
		".reworded { text-decoration-style: dashed", ".quoted { text-decoration-style: double", ".estimated { text-decoration-style: dotted")
}

func TestWhatACopySkipsIsNotMarked(t *testing.T) {
	c, mine, theirs := newClass(), original+" "+guessed, original+" "+private+" "+guessed
	c.submit("Candidate", "a.txt", mine)
	c.match("Candidate", c.submit("Earlier", "b.txt", theirs), similarity.Passage{End: len(mine), SourceEnd: len(theirs)})
	page := string(written(t, HTML, c.Check, Options{Student: id("Candidate")}))
	if !strings.Contains(page, "lighthouse") || regexp.MustCompile(`<mark[^<]*lighthouse`).MatchString(page) {
		t.Error("the skipped sentence should be shown unmarked")
	}
}

func TestWhiteIsLegibleOnSourceColors(t *testing.T) {
	linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
	for i := range doc.SourceColors {
		c := SourceColor(i)
		if contrast := 1.05 / (0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05); contrast < 4.5 {
			t.Errorf("colour %d has a contrast of %.1f", i, contrast)
		}
	}
}
