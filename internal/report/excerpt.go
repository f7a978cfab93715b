package report

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	contextBytes = 90
	nameBytes    = 80 // how far outside an excerpt a name that reaches into it may start
)

// A mark styles a span of a text.
type mark struct {
	result.Span
	style run
	badge *run // goes before it
}

// A side is one half of a pair.
type side struct {
	*scope
	text  *result.Text
	span  result.Span
	marks []mark
	cut   bool // the passage goes on after span
}

func (s *scope) side(text *result.Text, span result.Span, room int, style run) *side {
	cut := span.End-span.Start > room
	if cut {
		span.End = wordEdge(text.Content, span.Start+room)
	}
	return &side{scope: s, text: text, span: span, marks: []mark{{Span: span, style: style}}, cut: cut}
}

// markOnly shades just the words that the two sides share, given from the start of the span.
func (s *side) markOnly(shared []similarity.Span) {
	style := s.marks[0].style
	s.marks = nil
	for _, words := range shared {
		s.marks = append(s.marks, mark{Span: result.Span{Start: s.span.Start + words.Start, End: s.span.Start + words.End}, style: style})
	}
}

func (s *side) alone() line {
	var l line
	pages := s.text.PartAt(s.span.Start).Pages
	at := s.span.Start
	for i := sort.SearchInts(pages, at+1); i < len(pages) && pages[i] < s.span.End; i++ {
		l = append(l, s.excerpt(s.text, result.Span{Start: at, End: pages[i]}, s.marks, run{})...)
		l, at = append(l, run{Text: "[" + s.pages(i+1, i+1) + "] ", Tone: muted}), pages[i]
	}
	if l = append(l, s.excerpt(s.text, result.Span{Start: at, End: s.span.End}, s.marks, run{})...); s.cut {
		l = append(l, run{Text: " " + s.T("[… the rest is left out for lack of room]"), Tone: muted})
	}
	return l
}

// inContext returns the words before the passage, and the passage with the words after it.
func (s *side) inContext() (before, passage line) {
	part, content, grey := s.text.PartAt(s.span.Start), s.text.Content, run{Tone: muted}
	from := part.Start
	if s.span.Start-contextBytes > from {
		from, before = max(from, wordEdge(content, s.span.Start-contextBytes)), toned(muted, "…")
	}
	opening := from + len(strings.TrimRight(content[from:s.span.Start], `"'“‘«„([`))
	lead := strings.TrimRight(content[from:opening], blanks)
	before = append(before, s.excerpt(s.text, result.Span{Start: from, End: from + len(lead)}, nil, grey)...)
	passage = append(s.excerpt(s.text, result.Span{Start: opening, End: s.span.Start}, nil, grey), s.alone()...)
	if s.cut || s.span.End >= part.End {
		return before, passage
	}
	after, more := result.Span{Start: s.span.End, End: part.End}, line{}
	if s.span.End+contextBytes < part.End {
		after.End, more = wordEdge(content, s.span.End+contextBytes), toned(muted, " …")
	}
	return before, slices.Concat(passage, s.excerpt(s.text, after, nil, grey), more)
}

// wordEdge moves an offset back to the end of a word or, where there is none near, of a character.
func wordEdge(content string, at int) int {
	from := max(at-40, 0)
	if space := strings.LastIndexAny(content[from:at], " \n"); space >= 0 {
		return from + space
	}
	for at > 0 && !utf8.RuneStart(content[at]) {
		at--
	}
	return at
}

// excerpt returns a span of a text under its ordered, disjoint marks, without the hidden names.
func (s *scope) excerpt(text *result.Text, span result.Span, marks []mark, unmarked run) line {
	from := max(span.Start-nameBytes, 0)
	hidden := s.names.inTexts.find(text.Content[from:min(span.End+nameBytes, len(text.Content))], true)
	var l line
	add := func(piece result.Span, style run) {
		var out strings.Builder
		at := piece.Start
		for ; len(hidden) > 0 && from+hidden[0].Start < piece.End; hidden = hidden[1:] {
			start, end := from+hidden[0].Start, from+hidden[0].End
			if end > at && (start >= at || at == span.Start) {
				out.WriteString(reflowed(text.Content, at, max(at, start)) + "[" + s.names.inTexts.blank + "]")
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
	open := unicode.IsLetter(last) || unicode.IsDigit(last) || strings.ContainsRune(",;-", last)
	long := len(before) >= fullLine && !strings.Contains(before[len(before)-fullLine:], "\n")
	switch {
	case open && (startsLower(after) || long && breaks == 1):
		return " "
	case breaks == 1:
		return "\n"
	}
	return "\n\n"
}
