package report

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
)

// nameBytes is how far outside an excerpt a name that reaches into it may start.
const nameBytes = 80

// A mark styles a span of a text.
type mark struct {
	result.Span
	style doc.Run
	badge *doc.Run // goes before it
}

// excerpt returns a span of a text under its ordered, disjoint marks, without the hidden names.
func (s *scope) excerpt(text *result.Text, span result.Span, marks []mark, unmarked doc.Run) doc.Line {
	from := max(span.Start-nameBytes, 0)
	hidden := s.names.inTexts.Find(text.Content[from:min(span.End+nameBytes, len(text.Content))], true)
	var l doc.Line
	add := func(piece result.Span, style doc.Run) {
		var out strings.Builder
		at := piece.Start
		for ; len(hidden) > 0 && from+hidden[0].Start < piece.End; hidden = hidden[1:] {
			start, end := from+hidden[0].Start, from+hidden[0].End
			if end > at && (start >= at || at == span.Start) {
				out.WriteString(reflowed(text.Content, at, max(at, start)) + "[" + s.names.inTexts.Blank + "]")
			}
			if at = max(at, min(end, piece.End)); end > piece.End {
				break
			}
		}
		if style.Text = visible(out.String() + reflowed(text.Content, at, piece.End)); style.Text != "" {
			l = append(l, style)
		}
	}
	at := span.Start
	for _, m := range marks[sort.Search(len(marks), func(i int) bool { return marks[i].End > span.Start }):] {
		if m.Start >= span.End {
			break
		}
		add(result.Span{Start: at, End: max(at, m.Start)}, unmarked)
		if m.badge != nil && m.Start >= span.Start {
			l = append(l, *m.badge)
		}
		at = min(m.End, span.End)
		add(result.Span{Start: max(m.Start, span.Start), End: at}, m.style)
	}
	add(result.Span{Start: at, End: span.End}, unmarked)
	return l
}

const blanks = " \t\r\n\f\v"

// reflowed returns content[start:end] with one space or break for each stretch of white space.
// A stretch belongs to the piece in which it starts.
func reflowed(content string, start, end int) string {
	var out strings.Builder
	for at := start; at < end; {
		word := strings.IndexAny(content[at:end], blanks)
		if word < 0 {
			out.WriteString(content[at:end])
			break
		}
		out.WriteString(content[at : at+word])
		at += word
		next := len(content) - len(strings.TrimLeft(content[at:], blanks))
		if at > 0 && next < len(content) && !strings.Contains(blanks, content[at-1:at]) {
			out.WriteString(gapBetween(content[:at], content[at:next], content[next:]))
		}
		at = next
	}
	return out.String()
}

// gapBetween tells the end of a paragraph from the end of a line that a page's margin broke.
func gapBetween(before, gap, after string) string {
	breaks := strings.Count(gap, "\n")
	if breaks == 0 {
		return " "
	}
	const fullLine = 55
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	open := unicode.IsLetter(last) || unicode.IsDigit(last) || strings.ContainsRune(",;-", last)
	long := len(before) >= fullLine && !strings.Contains(before[len(before)-fullLine:], "\n")
	switch {
	case open && (unicode.IsLower(first) || long && breaks == 1):
		return " "
	case breaks == 1:
		return "\n"
	}
	return "\n\n"
}
