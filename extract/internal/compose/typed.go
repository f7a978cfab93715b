package compose

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// Some writers make a block quotation by hand: they break its lines themselves, and start each
// with tabs or spaces. One tab before a paragraph that wraps by itself is a first-line indent.

// Widths, in points.
const (
	tabWidth       = 36
	spaceWidth     = 3
	minTypedIndent = 4 * spaceWidth
)

// The length in bytes of a line that was broken by hand to fill the page.
const (
	minTypedLine = 25
	maxTypedLine = 110
)

// typedIndents counts the indented lines of the open paragraph.
type typedIndents struct {
	width int // of the white space since the last word or line break
	lines int
	flush bool // some line starts at the margin
}

// Indent notes the white space that a text starts with. Formats that show such space as it was
// typed call it before they write the text.
func (b *Builder) Indent(text string) {
	for _, r := range text {
		switch r {
		case '\t':
			b.typed.width += tabWidth
			b.Separate(WordGap)
		case '\u2003':
			b.typed.width += 4 * spaceWidth
		case ' ', '\u00a0', '\u2002':
			b.typed.width += spaceWidth
		default:
			return
		}
	}
}

// word takes the start of a word. Amid a line, several tabs are where the page wraps it.
func (t *typedIndents) word(startsLine bool) {
	if t.width >= deepIndent || startsLine && t.width >= minTypedIndent {
		t.lines++
	} else if startsLine {
		t.flush = true
	}
	t.width = 0
}

// linesOf returns how many lines a paragraph has if all were indented by hand, or else 0.
func (t *typedIndents) linesOf(paragraph []byte) int {
	if t.flush || t.lines <= bytes.Count(paragraph, []byte("\n")) || len(paragraph) > t.lines*maxTypedLine {
		return 0
	}
	return t.lines
}

// A typedBlock is a run of such paragraphs, which may be a line each.
type typedBlock struct {
	Span
	lines int
	wraps int // line breaks in the middle of a sentence
}

func (t *typedBlock) extend(text []byte, span Span, lines int) {
	first, _ := utf8.DecodeRune(text[span.Start:])
	if t.lines == 0 {
		t.Start = span.Start
	} else if unicode.IsLower(first) {
		t.wraps++
	}
	t.End, t.lines, t.wraps = span.End, t.lines+lines, t.wraps+lines-1
}

// isWrapped tells a block from short paragraphs, such as a dialogue, with a tab before each.
func (t *typedBlock) isWrapped() bool {
	return 3*t.wraps >= t.lines && t.End-t.Start >= t.lines*minTypedLine
}

// isComplete reports whether the run is a lead-in, or has come to its citation. The paragraphs
// around a block may start with a tab too.
func (t *typedBlock) isComplete(text []byte) bool {
	run := text[t.Start:t.End]
	return t.wraps == 0 && bytes.HasSuffix(run, []byte(":")) || t.isWrapped() && bytes.HasSuffix(run, []byte(")."))
}
