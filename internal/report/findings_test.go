package report

import (
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	cover = "Université of the Coast, School of Ports"
	stock = "This essay is organised as follows and ends with a short conclusion"
)

func pupil(i int) string { return fmt.Sprintf("Zq%c%c%cx", 'a'+i/676, 'a'+i/26%26, 'a'+i%26) }

func finding(origin result.Origin, kind result.FindingKind, text string, holders ...string) *result.Source {
	return &result.Source{
		ID: result.SourceID(origin, "finding-"+string(kind)), Origin: origin, Title: shortened(text, 50),
		Text: result.NewText("", text, nil, nil), Finding: &result.Finding{Kind: kind, Holders: holders},
	}
}

// roundRobin is a class in which everyone has a cover, an answer that names the first pupil, and
// a stock sentence that the library holds too.
func roundRobin(students int) *result.Check {
	c, answer := newClass(), pupil(0)+" says: "+original
	common, said := finding(result.Batch, result.Unclear, answer), finding(result.Library, result.Stock, stock, "library:old")
	c.Sources["library:old"] = &result.Source{ID: "library:old", Origin: result.Library, Title: "wall_by_ludmila thesis", Location: "/secret-folder/old.pdf"}
	for i := range students {
		c.submit(pupil(i), "a.txt", cover+"\n\n"+answer+"\n\n"+stock+".\n\n"+private)
		c.matchText(pupil(i), common, answer, answer)
		c.matchText(pupil(i), said, stock, stock)
		c.Submissions[i].Asides = []result.Aside{{Span: result.Span{End: len(cover)}, Role: "cover", Words: len(similarity.Words(cover))}}
	}
	return c.Check
}

func TestAFindingIsStatedOnceForTheClass(t *testing.T) {
	c := roundRobin(namedHolders + 5)
	inFormats(t, func(t *testing.T, format Format) {
		text := words(t, format, c, Options{})
		expect(t, text, true, "Held by 65 documents "+pupil(0)+" · "+pupil(1), pupil(namedHolders-1)+" and 5 others", "Held by 64 others",
			"Is this the assignment's text?", "Stock phrase “"+stock, "Joined by: "+pupil(0))
		expect(t, text, false, "Closest pairs")
	}, PDF, HTML)
	text := summarised(t, c)
	expect(t, text, true, "history rules k3x9q2m7ab --exclude-finding batch:finding-unclear", "and 50 others", "held by 64 others",
		"own words: 49; set aside: cover, common text", "joined by "+pupil(0))
	if n := strings.Count(text, stock[:30]); n != 1 {
		t.Errorf("the summary gives the stock sentence %d times", n)
	}
	c.Rules.SetFinding("batch:finding-unclear", false)
	text = words(t, HTML, c, Options{})
	expect(t, text, true, "excluded by the professor "+pupil(0)+" says")
	expect(t, text, false, "Is this the assignment's text?", "Joined by", "Passage 1")
}

func TestReportsGrowInStepWithAFindingsHolders(t *testing.T) {
	small, large := roundRobin(100), roundRobin(400)
	for name, write := range map[string]func(io.Writer, *result.Check) error{
		"summary": Summary, "json": JSON,
		"html": func(w io.Writer, c *result.Check) error { return Write(w, HTML, c, Options{Language: "en"}) },
		"csv":  func(w io.Writer, c *result.Check) error { return Write(w, CSV, c, Options{Language: "en"}) },
	} {
		size := func(c *result.Check) int {
			var out strings.Builder
			if err := write(&out, c); err != nil {
				t.Fatal(err)
			}
			return out.Len()
		}
		if a, b := size(small), size(large); 10*b > 42*a {
			t.Errorf("%s: %d bytes for 100 students, %d for 400", name, a, b)
		}
	}
}

func TestAFindingGivesNoNameAway(t *testing.T) {
	c := roundRobin(2)
	inFormats(t, func(t *testing.T, format Format) {
		expect(t, words(t, format, c, Options{}), true, "wall_by_ludmila")
		hidden := words(t, format, c, Options{HideNames: true})
		expect(t, hidden, false, "Zq", "ludmila", "secret-folder")
		expect(t, hidden, true, "Student 1 · Student 2 · Document 1", "says: Engineers built")
		expect(t, words(t, format, c, Options{Student: id(pupil(0))}), false, pupil(1), "ludmila")
		expect(t, words(t, format, roundRobin(1), Options{}), false, "ludmila")
		expect(t, words(t, format, roundRobin(1), Options{PrivateNotes: true}), true, "ludmila")
	}, PDF, HTML)
}

func TestAsidesAreGreyAndOutOfEveryShare(t *testing.T) {
	c := class{roundRobin(2)}
	s := c.Named(pupil(0))
	end := strings.Index(s.Text.Content, stock)
	c.match(s.Name, &result.Source{ID: "web:1", Origin: result.Web, Title: "A page", Text: s.Text}, similarity.Passage{End: end, SourceEnd: end})
	o := Options{Student: s.ID}
	inFormats(t, func(t *testing.T, format Format) {
		expect(t, words(t, format, c.Check, o), true, "76%", "37 of its 49 own words", "Verbatim", "19 words are set aside: Cover · Text that many hold",
			"[Cover] "+cover, "Not the student's own writing: not compared")
	}, PDF, HTML)
	// Beside the page and in the full text.
	if n := strings.Count(string(written(t, HTML, c.Check, o)), `<span class="aside">`+cover); n != 2 {
		t.Errorf("the cover is grey %d times, want 2", n)
	}
	if row := words(t, CSV, c.Check, o); !regexp.MustCompile(`,76,68,37,0,.*,49$`).MatchString(row) {
		t.Errorf("the CSV has %s", row)
	}
}

func TestJSONGivesFindingsAsidesAndFolding(t *testing.T) {
	_, read := encoded(t, roundRobin(2))
	want := findingJSON{
		ID: "library:finding-stock", Kind: result.Stock, Origin: result.Library, Text: stock, Submissions: []string{pupil(0), pupil(1)},
		Elsewhere: []holderJSON{{ID: "library:old", Origin: result.Library, Title: "wall_by_ludmila thesis", Location: "/secret-folder/old.pdf"}},
	}
	if len(read.Findings) != 2 || !read.Findings[0].Counts || !read.Findings[0].Offered || !reflect.DeepEqual(read.Findings[1], want) {
		t.Errorf("findings: %+v", read.Findings)
	}
	s := read.Submissions[0]
	if s.OwnWords != 49 || s.Asides[0] != (asideJSON{End: len([]rune(cover)), Role: "cover"}) || s.Sources[1].Finding != result.Stock || s.Sources[1].Holders != 3 {
		t.Errorf("submission: %+v", s)
	}
	_, read = encoded(t, crowd(10, 100))
	sources := read.Submissions[0].Sources
	if best, last := sources[0], sources[8]; best.Credited != 1 || !slices.Contains(best.Also, last.ID) || last.Under != best.ID || last.Credited != 0 {
		t.Errorf("sources: %+v", sources)
	}
}

func TestFoldedSourcesTakeOneLine(t *testing.T) {
	c := crowd(10, 100)
	o := Options{Student: c.Submissions[0].ID}
	own := words(t, HTML, c, o)
	expect(t, own, true, "Also in 8 others", "Source 1: Pupil Aab")
	expect(t, own, false, "Pupil Aac")
	o.Form = Board
	text := words(t, HTML, c, o)
	expect(t, text, true, "Also in 8 others: Pupil Aac · Pupil Aad", "Source 1: Pupil Aab")
	expect(t, text, false, "Source 2")
	expect(t, words(t, CSV, c, o), true, `"Pupil Aab","Class",100,1,`)
	expect(t, summarised(t, c), true, "also in 8 others: Pupil Aac, Pupil Aad")
	o.HideNames = true
	expect(t, words(t, HTML, c, o), true, "Also in 8 others: Student 2 · Student 3")
}

func TestADisputedQuotationIsExplainedAndDrawnAsCounted(t *testing.T) {
	const cites = "(Costa, 2019, p. 4)"
	c := newClass()
	quoter, writer := c.submit("Zyx", "a.txt", private+" “"+quoted+"” "+cites+"."), c.submit("Qwq", "b.txt", guessed+" "+quoted+".")
	c.matchText("Zyx", writer, quoted, quoted)
	c.matchText("Qwq", quoter, quoted, quoted)
	raw, _ := encoded(t, c.Check)
	expect(t, raw+summarised(t, c.Check), false, "disputed")
	for i := range c.Submissions {
		c.Submissions[i].Matches[0].Passages[0].Cites = cites
	}
	raw, _ = encoded(t, c.Check)
	expect(t, raw, true, `"disputed":true,"cites":"`+cites)
	for _, text := range []string{summarised(t, c.Check), words(t, PDF, c.Check, Options{}), words(t, HTML, c.Check, Options{})} {
		expect(t, text, true, "Disputed: quoted from "+cites+", but Qwq has it", "Disputed: Zyx quotes this from "+cites)
	}
	page := string(written(t, HTML, c.Check, Options{Student: id("Zyx"), HideNames: true}))
	expect(t, page, true, `class="verbatim s0">A port`, "but Student 1 has it", "Disputed quotations", `class="share warning"`)
	expect(t, page, false, "Qwq")
}

func BenchmarkFinding(b *testing.B) {
	for _, students := range []int{500, 2000} {
		c := roundRobin(students)
		for _, format := range []Format{PDF, HTML, CSV} {
			b.Run(fmt.Sprintf("%d/%s", students, format), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(float64(len(written(b, format, c, Options{HideNames: true})))/1e6, "MB")
				}
			})
		}
	}
}
