// Package typeset cuts text into lines and lays highlights over it. It knows nothing of widgets,
// so that a long document can be set away from the UI thread. Widths are in ems.
package typeset

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/result"
)

// lineBytes bounds a line of characters that have no width.
const lineBytes = 1024

// Printable returns a text as it is drawn on one line.
func Printable(text string) string { return strings.Map(printable, text) }

// Fit returns a text on one line, cut with an ellipsis where it is wider than width.
func (f *Face) Fit(text string, width float32) string {
	var used float32
	cut := 0
	for i, r := range text {
		if used <= width-f.advance('…') {
			cut = i
		}
		if used += f.advance(r); used > width || i > lineBytes {
			return strings.TrimRight(Printable(text[:cut]), " ") + "…"
		}
	}
	return Printable(text)
}

// Wrap cuts a text into lines, keeping its own line breaks.
func (f *Face) Wrap(text string, width float32) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		f.wrap(paragraph, result.Span{End: len(paragraph)}, width, func(line result.Span) {
			lines = append(lines, strings.TrimRight(Printable(paragraph[line.Start:line.End]), " "))
		})
	}
	return lines
}

// wrap gives each line of one paragraph to add. Spaces hang past the end of a line, and a word
// wider than a line is cut.
func (f *Face) wrap(text string, paragraph result.Span, width float32, add func(result.Span)) {
	start, wordStart := paragraph.Start, paragraph.Start
	var used, word float32
	for i := start; i < paragraph.End; {
		r, size := utf8.DecodeRuneInString(text[i:paragraph.End])
		advance, space := f.advance(r), unicode.IsSpace(r)
		for i > start && (!space && used+advance > width || i-start >= lineBytes) {
			if wordStart == start {
				wordStart, word = i, 0
			}
			add(result.Span{Start: start, End: wordStart})
			start, used = wordStart, word
		}
		i, used, word = i+size, used+advance, word+advance
		if space {
			wordStart, word = i, 0
		}
	}
	add(result.Span{Start: start, End: paragraph.End})
}
