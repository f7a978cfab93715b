// Package doc is the form of a report between its wording and its layout.
package doc

import (
	"net/url"
	"time"
)

// A Document is all that a report says, already translated and with its names hidden. The PDF
// and the HTML only lay it out, so they cannot disagree.
type Document struct {
	Language    string
	Institution string // above all else
	Kind        string // "Similarity report"
	Title       string // the student or the check
	Subtitle    string
	Header      string // of each printed page but the first
	Footer      string
	Sections    []Section
	OnePage     bool // in print it shrinks, if it must, to fit

	Written     time.Time
	PageOf      func(page, pages int) string
	Unprintable string // the remark on characters that the PDF's fonts lack
}

// A Section is a titled part of a Document.
type Section struct {
	Anchor string
	Title  string
	Minor  bool // a part of the section before it
	Listed bool // in the HTML's navigation bar
	Links  Line // to its neighbours; only on screen
	Blocks []Block
}

// A Block has one of its fields set.
type Block struct {
	Text      Line
	Notice    Line // a warning, in a box
	Remark    Line // the professor's own words, in a box
	Score     *ScoreCard
	Histogram []Bar
	Table     *Table
	Pair      *Pair
	Sheet     *Sheet
	Fields    []Field // side by side
}

// A Field is a line to write on, with what is known already above it and its label below.
type Field struct{ Label, Value string }

// A Line is a paragraph of styled text. It breaks at each line feed.
type Line []Run

// A Run is text in one style.
type Run struct {
	Text   string
	Tone   Tone
	Source int  // the number of the source whose colour it has, or 0
	Kind   Kind // how it is underlined
	Faded  bool // a match that does not count
	Anchor string
	Link   string // an anchor to go to
	URL    string
}

// A Tone is the weight and colour of a Run.
type Tone string

// The tones.
const (
	Strong  Tone = "strong"
	Muted   Tone = "muted"
	Small   Tone = "small"
	Warning Tone = "warning"
	Badge   Tone = "badge" // a source's number
	Aside   Tone = "aside" // not the student's own writing
)

// Plain returns a line of unstyled text.
func Plain(text string) Line { return Line{{Text: text}} }

// Toned returns a line in one tone.
func Toned(t Tone, text string) Line { return Line{{Text: text, Tone: t}} }

// With adds a run on a line of its own, unless it is empty.
func (l Line) With(t Tone, text string) Line {
	if text == "" {
		return l
	}
	if len(l) > 0 {
		text = "\n" + text
	}
	return append(l, Run{Text: text, Tone: t})
}

// A ScoreCard is a submission's score in large type.
type ScoreCard struct {
	Share   string
	Whole   bool // otherwise it is drawn as a warning
	Caption Line
	Strip   []Stripe // where in the text the matches lie
	Ends    [2]string
}

// A Stripe is a match in a ScoreCard's strip.
type Stripe struct {
	From, Width float64 // percentages of the text
	Source      int
	Faded       bool
}

// A Bar is one range of a histogram.
type Bar struct {
	Label  string
	Count  int
	Height float64 // a percentage of the tallest
	Gap    bool    // submissions without a score
}

// A Table has a Line for each of its Columns in each row.
type Table struct {
	Columns []Column
	Rows    [][]Line
	// PageTitle, if set, heads a last column in print with the page that each row links to.
	PageTitle string
}

// A Column describes one column of a Table.
type Column struct {
	Title string
	Width float64 // a percentage
	Right bool
}

// Headed reports whether the columns have titles.
func (t *Table) Headed() bool { return t.Columns[len(t.Columns)-1].Title != "" }

// FactTable returns a table of names and values.
func FactTable(rows [][]Line) Block {
	return Block{Table: &Table{Columns: []Column{{Width: 30}, {Width: 70}}, Rows: rows}}
}

// A Pair is a passage beside its source.
type Pair struct {
	Anchor string
	Head   Line
	Links  Line // only on screen
	Places [2]string
	Rows   [][2]Line // the two sides start level in each
	Spaced bool      // the rows after the first stand apart, as sentences that are read one by one
	Note   Line
}

// A Sheet is a page of a submission.
type Sheet struct {
	Place string
	Text  Line
}

// IsWebAddress reports whether a location may be made a link.
func IsWebAddress(location string) bool {
	address, err := url.Parse(location)
	return err == nil && (address.Scheme == "http" || address.Scheme == "https")
}
