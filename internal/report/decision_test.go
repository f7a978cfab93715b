package report

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

const opinion = "She explained it well"

func decided(verdict result.Verdict) *result.Check {
	c := translation()
	c.Named(subject).People = []person.Person{{Name: subject, System: person.Moodle, Account: "4711"}}
	c.Decide(c, result.Decision{Submission: id(subject), Verdict: verdict, Opinion: opinion + ", unlike Silveira.", Date: c.Created})
	return c
}

func TestPageOneHasTheDecisionAndTheOpinion(t *testing.T) {
	c := decided(result.NoConcern)
	for _, form := range []Form{StudentCopy, Board, Certificate} {
		page := pagesOf(t, c, Options{Student: id(subject), Form: form, HideNames: true})[0]
		expect(t, page, true, "Professor's decision: No concern", opinion)
		expect(t, page, false, "Silveira", "reservations")
	}
	expect(t, words(t, CSV, c, Options{}), true, `"LMS id","Decision","Opinion"`, `"4711","No concern","`+opinion)
	expect(t, words(t, CSV, c, Options{HideNames: true}), false, "4711", "Silveira")
	raw, _ := encoded(t, c)
	expect(t, raw, true, `"decision":{"verdict":"no-concern","opinion":"`+opinion, `"lms_ids":["4711"]`, `"decision":{"verdict":"not-reviewed"}`)
	expect(t, summarised(t, c), true, "decision: no concern", opinion)
	expect(t, words(t, HTML, decided(result.Referred), Options{Student: id(subject), Form: Certificate}), true, "with reservations")
}

func TestAReopenedDecisionClearsNobody(t *testing.T) {
	c := decided(result.NoConcern)
	c.Rules.Decisions[0].Reopening = &result.Reopening{To: 0.92, Sources: []string{"library:1"}}
	o := Options{Student: id(subject), Form: Certificate}
	expect(t, words(t, HTML, c, o), true, "with reservations", "New sources: Walls", "Opinion before the new evidence")
	for _, text := range []string{summarised(t, c), words(t, CSV, c, Options{}), words(t, HTML, c, Options{}), words(t, HTML, c, o)} {
		expect(t, text, true, "has reopened the decision “No concern”", "from 0% to 92%")
		expect(t, text, false, "decision: no concern")
	}
	inFormats(t, func(t *testing.T, format Format) {
		expect(t, words(t, format, c, Options{Student: id(subject)}), false, "no concern", opinion)
	}, HTML, CSV)
}

func TestExcludedTextIsGreyAndOutOfTheBreakdown(t *testing.T) {
	c := translation()
	end := similarity.Words(copied)[6].End
	c.Rules.Exclude(c.TextToExclude(id(subject), result.Passage{Span: result.Span{End: end}, Words: 7}, true))
	o := Options{Student: id(subject)}
	expect(t, words(t, HTML, c, o), true, "81 of its 96 own words", "Passages excluded for the whole class 1")
	// Beside its source and in the full text.
	if n := strings.Count(string(written(t, HTML, c, o)), `class="verbatim faded">`+copied[:end]+"<"); n != 2 {
		t.Errorf("the excluded words are grey %d times, want 2", n)
	}
}

func TestWhatIsKnownOfFilesGoesToStaffAlone(t *testing.T) {
	c := class{translation()}
	for i := range 8 {
		c.submit(pupil(i), "c.docx", private)
		c.Named(pupil(i)).Files[0].Details = &result.Details{Marks: []string{pupil(i)}}
	}
	for _, name := range []string{subject, partner, pupil(0)} {
		c.Named(name).Files[0].Details = &result.Details{Author: "Okoro", Program: "Quillpad", Marks: []string{"one"}}
	}
	c.Named(subject).Date, c.Named(partner).Date = c.Created, c.Created.Add(-72*time.Hour)
	c.Named(subject).Guess, c.Named(subject).Alike = result.GuessedFiles, []result.FilePair{{A: "mine.txt", B: "xavier.txt", Share: 0.8}}
	c.Skipped = []result.SkippedFile{{Path: "/secret-folder/class/Yolanda/photo.png", Reason: message.Verbatim("it is a picture")}}

	board := words(t, HTML, c.Check, Options{Student: id(subject), Form: Board})
	expect(t, board, true, "Okoro", "Quillpad", "Began as one file "+subject+" · "+partner+" and 1 other", "3 days before", "xavier.txt")
	expect(t, board, false, "Zq", "Yolanda")
	for _, o := range []Options{{Student: id(subject)}, {Student: id(subject), Form: Certificate}, {HideNames: true}, {Student: id(subject), Form: Board, HideNames: true}} {
		text := words(t, HTML, c.Check, o)
		expect(t, text, true, "80%")
		expect(t, text, false, "Okoro", "xavier", "Yolanda", "Zq")
	}
	whole := words(t, HTML, c.Check, Options{})
	expect(t, whole, false, "secret-folder")
	for _, text := range []string{whole, summarised(t, c.Check)} {
		expect(t, text, true, "photo.png", "it is a picture", "xavier.txt", "Began as one file", "3 days before")
	}
	raw, read := encoded(t, c.Check)
	expect(t, raw, true, `"skipped":[{"path":"/secret`, `"guess":"files","matching_files":[{"a":"mine.txt"`, `"details":[{"file":"a.txt","author":"Okoro"`)
	expect(t, raw, false, `"marks"`)
	if got := read.Submissions[0].BeganWith; !slices.Equal(got, []string{partner, pupil(0)}) {
		t.Errorf("began with %q", got)
	}
}

func TestAnEarlierResultSaysSo(t *testing.T) {
	c := translation()
	c.ReplacedBy, c.Replaced = "newer", c.Created
	for _, text := range []string{summarised(t, c), words(t, CSV, c, Options{}), words(t, HTML, c, Options{}), words(t, HTML, c, Options{Student: id(subject), Form: Certificate})} {
		expect(t, text, true, "This is an earlier result. Check no. newer replaced it")
	}
}
