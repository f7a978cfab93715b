package report

import (
	"fmt"
	"time"
)

// A document is all that a report says, already translated and with its names hidden. The PDF
// and the HTML only lay it out, so they cannot disagree. Fields are exported for the template.
type document struct {
	Language string
	Kind     string // "Similarity report"
	Title    string // the student or the check
	Subtitle string
	Header   string // of each printed page but the first
	Footer   string
	Sections []section

	written     time.Time
	pageOf      func(page, pages int) string
	unprintable string // the remark on characters that the PDF's fonts lack
}

type section struct {
	Anchor string
	Title  string
	Minor  bool // a part of the section before it
	Listed bool // in the HTML's navigation bar
	Links  line // to its neighbours; only on screen
	Blocks []block
}

// A block has one of its fields set.
type block struct {
	Text      line
	Notice    line // a warning, in a box
	Score     *scoreCard
	Histogram []bar
	Table     *table
	Pair      *pair
	Sheet     *sheet
}

// A line is a paragraph of styled text. It breaks at each line feed.
type line []run

type run struct {
	Text   string
	Tone   tone
	Source int  // the number of the source whose colour it has, or 0
	Kind   Kind // how it is underlined
	Faded  bool // a match that does not count
	Anchor string
	Link   string // an anchor to go to
	URL    string
}

type tone string

const (
	strong  tone = "strong"
	muted   tone = "muted"
	small   tone = "small"
	warning tone = "warning"
	badge   tone = "badge" // a source's number
)

func plain(text string) line         { return line{{Text: text}} }
func toned(t tone, text string) line { return line{{Text: text, Tone: t}} }

// with adds a run on a line of its own, unless it is empty.
func (l line) with(t tone, text string) line {
	if text == "" {
		return l
	}
	if len(l) > 0 {
		text = "\n" + text
	}
	return append(l, run{Text: text, Tone: t})
}

type scoreCard struct {
	Share   string
	Whole   bool // otherwise it is drawn as a warning
	Caption line
	Strip   []stripe // where in the text the matches lie
	Ends    [2]string
}

type stripe struct {
	From, Width float64 // percentages of the text
	Source      int
	Faded       bool
}

type bar struct {
	Label  string
	Count  int
	Height float64 // a percentage of the tallest
	Gap    bool    // submissions without a score
}

type table struct {
	Columns []column
	Rows    [][]line
	// pageTitle, if set, heads a last column in print with the page that each row links to.
	pageTitle string
}

type column struct {
	Title string
	Width float64 // a percentage
	Right bool
}

// Headed reports whether the columns have titles.
func (t *table) Headed() bool { return t.Columns[len(t.Columns)-1].Title != "" }

func factTable(rows [][]line) block {
	return block{Table: &table{Columns: []column{{Width: 30}, {Width: 70}}, Rows: rows}}
}

// A pair is a passage beside its source.
type pair struct {
	Anchor string
	Head   line
	Links  line // only on screen
	Places [2]string
	Rows   [][2]line // the two sides start level in each
	Note   line
}

// A sheet is a page of a submission.
type sheet struct {
	Place string
	Text  line
}

func (s *scope) document(format Format) *document {
	d := &document{
		Language: s.Language(), Kind: s.T("Similarity report"), written: time.Now(),
		pageOf:      func(page, pages int) string { return s.T("Page %d of %d", page, pages) },
		unprintable: s.T("Characters that this report's fonts lack are printed as �. The HTML report shows them."),
	}
	name, checked := shortened(s.names.remark(s.check.Name), 120), s.T("Checked on %s", s.Date(s.check.Created))
	d.Footer = joined(" · ", joined(" ", "PeerDetect", s.options.Version), s.T("Check no. %s", s.check.ID), s.Date(d.written))
	conditions := []section{s.searchSection(), s.rulesSection(), s.recordSection(d.written)}
	if s.student != nil {
		d.Title, d.Subtitle = shortened(s.names.submission(s.student), 200), joined(" · ", name, checked)
		d.Sections = s.studentReport(conditions)
	} else {
		d.Title, d.Subtitle = name, joined(" · ", s.N("%d submission", "%d submissions", len(s.scores)), checked)
		d.Sections = s.classReport(conditions, format)
	}
	d.Header = d.Kind + " · " + shortened(d.Title, 60)
	d.Sections[0].Blocks = append(s.privacyNotice(), d.Sections[0].Blocks...)
	return d
}

// studentAnchor names the section of the submission at an index of scope.scores.
func studentAnchor(index int) string { return fmt.Sprint("student-", index+1) }
