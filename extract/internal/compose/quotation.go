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
	visibleIndent = 14
)

// A Layout is how a paragraph is set.
type Layout struct {
	Indent float64 // of all its lines, in points
	Quote  bool    // its style or tag says that it is a quotation, which counts only if the page shows it
	Marked bool    // the page shows it by other means than Indent: italics, centring or a rule
	List   bool    // a list item, table cell or heading, whose indent means nothing
}

// QuoteStyle matches the names of paragraph styles for quotations.
var QuoteStyle = regexp.MustCompile(`(?i)quot(e|ation)|cita[cç_]|citao|block ?text`)

// quotations gathers the block quotations of a text, paragraph by paragraph.
type quotations struct {
	spans       []Span
	typed       typedBlock // still open
	introduced  bool       // the last paragraph ended in a colon
	continuable bool       // the last paragraph was a quotation
}

var (
	listItem = regexp.MustCompile(`^([-–*•●▪■◦➢\p{Co}]|o |\(?[a-z]\) |\d{1,2}[a-z]?(\.\d+)*[.)] |\[[A-Z]+[.\d]+\])`)
	caption  = regexp.MustCompile(`^(?i:(figur[ae]|fig\.|tabela|tabl[ae]|[qc]uadro|gráfico|listagem|listing) \d+(\.\d+)* ?[-–—:.]|(fonte|fuente|source):)`)
)

// isCode reports whether a paragraph has more of a program's signs than prose would.
func isCode(paragraph []byte) bool {
	signs := 0
	for _, c := range paragraph {
		switch c {
		case '{', '}', '<', '>', '=', '_', '\\', '|':
			signs++
		}
	}
	return signs >= 3 && 50*signs > len(paragraph)
}

// addTyped is add for a paragraph that may have lines indented by hand.
func (q *quotations) addTyped(text []byte, span Span, lines int, l Layout) {
	if lines > 0 && !l.List && l.Indent < ShallowIndent {
		if q.typed.isComplete(text) {
			q.endTyped(text)
		}
		q.typed.extend(text, span, lines)
		return
	}
	q.endTyped(text)
	q.add(span, text[span.Start:span.End], l)
}

func (q *quotations) endTyped(text []byte) {
	if t := q.typed; t.lines > 0 {
		q.add(t.Span, text[t.Start:t.End], Layout{Quote: t.isWrapped(), Marked: true})
	}
	q.typed = typedBlock{}
}

func (q *quotations) add(span Span, paragraph []byte, l Layout) {
	indented := l.Indent >= deepIndent || l.Indent >= ShallowIndent && (q.introduced || q.continuable)
	declared := l.Quote && (l.Marked || l.Indent >= visibleIndent)
	quoted := (declared || indented && !l.List) && !isCode(paragraph) && !caption.Match(paragraph)
	if quoted && !declared && listItem.Match(paragraph) {
		// A list is quoted only inside a quotation, or when it is announced and set as one.
		quoted = q.continuable || q.introduced && l.Indent >= deepIndent
	}
	if quoted {
		q.spans = append(q.spans, span)
	}
	q.introduced, q.continuable = paragraph[len(paragraph)-1] == ':', quoted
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
		before int // the indent of the run before
		offset int
	)
	flush := func() {
		if lines == 0 {
			return
		}
		// A line too long to have been wrapped is a paragraph, and its indent a first-line one.
		wrapped := lines > 1 && (run.End-run.Start)/lines < maxTypedLine
		l := Layout{Quote: wrapped && indent >= 4, Marked: true}
		if indent >= before+4 && q.introduced {
			l.Indent = ShallowIndent
		}
		from := run.Start
		if indent < 4 {
			from = run.End - 1 // at the margin only a closing colon matters
		}
		q.add(run, []byte(text[from:run.End]), l)
		lines, before = 0, indent
	}
	for line := range strings.Lines(text) {
		columns, width := leadingSpace(line)
		end := len(strings.TrimRight(line, " \t\r\n"))
		if end <= width || lines > 0 && ((columns >= 4) != (indent >= 4) || columns >= indent+4 && text[run.End-1] == ':') {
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
