package report

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// prose returns made-up sentences, with a page break every 350 words.
func prose(random *rand.Rand, words int) string {
	syllables := strings.Fields("ma ri to ção pe lu son ca dé vi ra bel no fis gua te")
	var text strings.Builder
	for i := range words {
		for range 1 + random.IntN(4) {
			text.WriteString(syllables[random.IntN(len(syllables))])
		}
		switch {
		case i%350 == 349:
			text.WriteString(".\n\f")
		case i%14 == 13:
			text.WriteString(". Os ")
		default:
			text.WriteString(" ")
		}
	}
	return text.String()
}

// crowd is a class in which every ten students hand in one text.
func crowd(students, words int) *result.Check {
	c, random := newClass(), rand.New(rand.NewPCG(1, 2))
	for first := 0; first < students; first += 10 {
		content := prose(random, words)
		var sources []*result.Source
		for i := first; i < first+10; i++ {
			sources = append(sources, c.submit(fmt.Sprintf("Pupil %c%c%c", 'A'+i/676, 'a'+i/26%26, 'a'+i%26), "essay.pdf", content))
		}
		for _, mine := range sources {
			s := c.Named(mine.Title)
			whole := result.Span{End: len(content)}
			for _, theirs := range sources {
				if c.Sources[theirs.ID] = theirs; theirs != mine {
					s.Matches = append(s.Matches, result.Match{Source: theirs.ID, Passages: []result.Passage{
						{Span: whole, Source: whole, Words: s.Words, Whole: s.Words, Credit: result.CreditNone},
					}})
				}
			}
		}
	}
	return c.Check
}

// thesis has two passages a page, one of them reworded, which make up half of it.
func thesis(pages int) *result.Check {
	c, content := newClass(), prose(rand.New(rand.NewPCG(3, 4)), 350*pages)
	c.submit("Candidate", "thesis.pdf", content)
	var found []similarity.Passage
	for i, words := 0, similarity.Words(content); i+175 <= len(words); i += 175 {
		start, end := words[i].Start, words[i+87].End
		found = append(found, similarity.Passage{Start: start, End: end, SourceStart: start, SourceEnd: end, Reworded: len(found)%2 == 0})
	}
	c.match("Candidate", c.submit("Earlier Author", "earlier.pdf", content), found...)
	return c.Check
}

func TestLargeClassStaysSmallAndSaysWhatItLeavesOut(t *testing.T) {
	c := crowd(200, 4000)
	last := c.Submissions[199]
	c.Rules.SetNote(result.Note{Passage: result.Ref{Submission: last.ID, Source: last.Matches[8].Source}, Text: "A note on the last source", ForStudent: true})
	page := written(t, HTML, c, Options{})
	if len(page) > 2*classPairBytes {
		t.Errorf("the report has %d bytes", len(page))
	}
	if n := strings.Count(string(page), "-passage-1\">"+`<div`); n != 200 {
		t.Errorf("%d of 200 students have a passage", n)
	}
	expect(t, string(page), true, "A note on the last source", "left out for lack of room", "Also in 8 others")
	alone := string(written(t, HTML, c, Options{Student: last.ID}))
	expect(t, alone, true, "A note on the last source", "Also in 8 others")
	expect(t, alone, false, "lack of room")
}

func TestOverlappingSourcesAreCutShortAndCounted(t *testing.T) {
	c, random := newClass(), rand.New(rand.NewPCG(9, 10))
	var own []string
	for range classSources + 2 {
		own = append(own, prose(random, 40))
	}
	content := original + " " + strings.Join(own, "")
	c.submit("Candidate", "a.txt", content)
	for i, text := range own {
		at := strings.Index(content, text)
		c.match("Candidate", c.submit(fmt.Sprint("Earlier ", i), "b.txt", content),
			similarity.Passage{End: len(original), SourceEnd: len(original)}, similarity.Passage{Start: at + 1, End: at + len(text) - 1, SourceStart: at + 1, SourceEnd: at + len(text) - 1})
	}
	expect(t, words(t, HTML, c.Check, Options{}), true, "Not listed: 2 more")
	expect(t, words(t, HTML, c.Check, Options{Student: id("Candidate")}), true, "9 more passages match text that is already shown")
}

func TestLongPassageRunsOverPages(t *testing.T) {
	c := crowd(10, 3000)
	s := c.Submissions[0]
	ending := strings.Fields(s.Text.Content[len(s.Text.Content)-60:])
	text := words(t, PDF, c, Options{Student: s.ID})
	// The best source beside the submission, and the full text.
	if n := strings.Count(text, strings.Join(ending[1:], " ")); n != 3 {
		t.Errorf("the end of the text is printed %d times, want 3", n)
	}
	expect(t, text, true, "pp. 1–9", "[p. 9]")
}

func TestLongPassageStaysInStep(t *testing.T) {
	c, content := newClass(), prose(rand.New(rand.NewPCG(7, 8)), 3000)
	spaced := strings.ReplaceAll(content, ".\n", ".\n\n\n")
	c.submit("Candidate", "a.pdf", content)
	c.match("Candidate", c.submit("Earlier", "b.pdf", spaced), similarity.Passage{End: len(content), SourceEnd: len(spaced)})
	s, err := newScope(c.Check, Options{Language: "en", Student: id("Candidate")})
	if err != nil {
		t.Fatal(err)
	}
	rows := s.exhibits(false)[0].pair(0).Rows
	if len(rows) < 15 {
		t.Errorf("the passage has %d rows", len(rows))
	}
	for i, row := range rows {
		if mine, theirs := row[0], row[1]; !slices.Equal(mine, theirs) {
			t.Errorf("row %d differs:\n%v\n%v", i, mine, theirs)
		}
	}
}

func TestEachPieceOfARewordedPassageStandsBesideItsOwnPart(t *testing.T) {
	c, random := newClass(), rand.New(rand.NewPCG(5, 6))
	before, after := prose(random, 300), prose(random, 300)
	mine, theirs := before+". “"+quoted+"” (Costa, 2019). "+after, before+quoted+". "+after
	c.submit("Candidate", "a.pdf", mine)
	c.match("Candidate", c.submit("Earlier", "b.pdf", theirs), similarity.Passage{End: len(mine), SourceEnd: len(theirs), Reworded: true})
	// Once on each side, and once in the full text.
	if n := strings.Count(words(t, HTML, c.Check, Options{Student: id("Candidate")}), after[900:940]); n != 3 {
		t.Errorf("the last piece is printed %d times, want 3", n)
	}
}

func BenchmarkReport(b *testing.B) {
	for _, c := range []struct {
		name    string
		check   *result.Check
		student string
	}{{"class-1000", crowd(1000, 1500), ""}, {"thesis-300", thesis(300), id("Candidate")}} {
		for _, format := range []Format{PDF, HTML, CSV} {
			for _, hide := range []bool{false, true} {
				b.Run(fmt.Sprintf("%s/%s/hide=%v", c.name, format, hide), func(b *testing.B) {
					var data []byte
					for b.Loop() {
						data = written(b, format, c.check, Options{Student: c.student, HideNames: hide})
					}
					b.ReportMetric(float64(len(data))/1e6, "MB")
					if format == PDF {
						b.ReportMetric(float64(strings.Count(string(data), "<</Type /Page\n")), "pages")
					}
				})
			}
		}
	}
}
