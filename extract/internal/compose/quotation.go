package compose

import (
	"regexp"
	"strings"
)

// Left indents, in points. ABNT sets a long quotation 4 cm (113 pt) in. English styles use
// half an inch, but so does much else, so that counts only after a colon.
const (
	deepIndent    = 70
	ShallowIndent = 24
)

// A Layout is how a paragraph is set.
type Layout struct {
	Indent float64 // of all its lines, in points
	Quote  bool    // its style or tag says that it is a quotation
	List   bool    // a list item, table cell or heading, whose indent means nothing
}

// QuoteStyle matches the names of paragraph styles for quotations.
var QuoteStyle = regexp.MustCompile(`(?i)quot(e|ation)|cita[cç_]|citao|block ?text`)

// quotations gathers the block quotations of a text, paragraph by paragraph.
type quotations struct {
	spans       []Span
	introduced  bool // the last paragraph ended in a colon
	continuable bool // the last paragraph was a quotation
}

func (q *quotations) add(span Span, last byte, l Layout) {
	indented := l.Indent >= deepIndent || l.Indent >= ShallowIndent && (q.introduced || q.continuable)
	quoted := l.Quote || indented && !l.List
	if quoted {
		q.spans = append(q.spans, span)
	}
	q.introduced, q.continuable = last == ':', quoted
}

// in returns the quotations of a text of the given size. Where they would be nearly all of it,
// the indent is the document's margin, or a way to pass copied text as quoted.
func (q *quotations) in(size int) []Span {
	total := 0
	for _, span := range q.spans {
		total += span.End - span.Start
	}
	if total > size*4/5 {
		return nil
	}
	return q.spans
}

// IndentedText finds the block quotations of plain text: runs of lines that are all indented.
func IndentedText(text string) []Span {
	var (
		q      quotations
		run    Span
		lines  int
		indent int // the least in the run, in columns
		offset int
	)
	flush := func() {
		if lines == 0 {
			return
		}
		// A line too long to have been wrapped is a paragraph, and its indent a first-line one.
		wrapped := lines > 1 && (run.End-run.Start)/lines < 110
		l := Layout{Quote: wrapped && indent >= 4}
		if indent >= 4 && q.introduced {
			l.Indent = ShallowIndent
		}
		q.add(run, text[run.End-1], l)
		lines = 0
	}
	for line := range strings.Lines(text) {
		columns, width := leadingSpace(line)
		end := len(strings.TrimRight(line, " \t\r\n"))
		if end <= width || lines > 0 && (columns >= 4) != (indent >= 4) {
			flush()
		}
		if end > width {
			if lines == 0 {
				run.Start, indent = offset+width, columns
			}
			run.End, indent = offset+end, min(indent, columns)
			lines++
		}
		offset += len(line)
	}
	flush()
	return q.in(len(text))
}

// leadingSpace returns the width of a line's indent in columns and in bytes.
func leadingSpace(line string) (columns, width int) {
	for ; width < len(line) && (line[width] == ' ' || line[width] == '\t'); width++ {
		if columns++; line[width] == '\t' {
			columns += 3
		}
	}
	return columns, width
}
