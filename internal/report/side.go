package report

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

const contextBytes = 90

// A side is one half of a pair.
type side struct {
	*scope
	text  *result.Text
	span  result.Span
	marks []mark
	cut   bool // the passage goes on after span
	bare  bool // it is shown without context
}

func (s *scope) side(text *result.Text, span result.Span, room int, style doc.Run) *side {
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

// setAside greys what counted marks have in some ordered, disjoint spans: it is not in the score.
func (s *side) setAside(aside, excluded []result.Span) {
	var marks []mark
	for _, m := range s.marks {
		for piece, inside := range m.CutBy(aside) {
			style := m.style
			if inside && !style.Faded {
				style = doc.Run{Tone: doc.Aside}
			}
			marks = append(marks, mark{Span: piece, style: style})
		}
	}
	s.marks = fadedIn(marks, excluded)
}

// fadedIn draws as not counted what the marks of passages have in some ordered, disjoint spans.
func fadedIn(marks []mark, excluded []result.Span) []mark {
	var cut []mark
	for _, m := range marks {
		badge := m.badge
		for piece, inside := range m.CutBy(excluded) {
			style := m.style
			style.Faded = style.Faded || inside && style.Kind != ""
			cut, badge = append(cut, mark{Span: piece, style: style, badge: badge}), nil
		}
	}
	return cut
}

func (s *side) content() string { return s.text.Slice(s.span) }

// inStep cuts a long verbatim passage at the same sentences on both sides, which would otherwise
// drift pages apart.
func inStep(mine, theirs *side) [][2]result.Span {
	const stepBytes, landmarkBytes, slack = 900, 24, 400
	a, b := mine.content(), theirs.content()
	var parts [][2]result.Span
	fromA, fromB := 0, 0
	add := func(toA, toB int) {
		parts = append(parts, [2]result.Span{
			{Start: mine.span.Start + fromA, End: mine.span.Start + toA}, {Start: theirs.span.Start + fromB, End: theirs.span.Start + toB},
		})
		fromA, fromB = toA, toB
	}
	for at := stepBytes; at+stepBytes/2 < len(a); at++ {
		if a[at-2] != '.' || a[at-1] != ' ' && a[at-1] != '\n' || !isCapital(a[at]) {
			continue
		}
		expected := min(fromB+at-fromA, len(b))
		from := max(expected-slack, fromB)
		near, landmark := b[from:min(expected+slack, len(b))], a[at:at+landmarkBytes]
		if strings.Count(near, landmark) == 1 {
			add(at, from+strings.Index(near, landmark))
			at += stepBytes
		}
	}
	add(len(a), len(b))
	return parts
}

func isCapital(c byte) bool { return 'A' <= c && c <= 'Z' }

// opening returns where the passage starts with the quotation marks before it.
func (s *side) opening() int {
	if s.bare {
		return s.span.Start
	}
	from := max(s.span.Start-8, 0)
	return from + len(strings.TrimRight(s.text.Content[from:s.span.Start], `"'“‘«„([`))
}

// before returns the context before the passage.
func (s *side) before() doc.Line {
	if s.bare {
		return nil
	}
	var l doc.Line
	from := s.text.PartAt(s.span.Start).Start
	if s.span.Start-contextBytes > from {
		from, l = max(from, wordEdge(s.text.Content, s.span.Start-contextBytes)), doc.Toned(doc.Muted, "…")
	}
	return compact(append(l, s.context(from, max(from, s.opening()))...))
}

// after returns what follows the passage.
func (s *side) after() doc.Line {
	switch end := s.text.PartAt(s.span.Start).End; {
	case s.cut:
		return doc.Toned(doc.Muted, " "+s.T("[… the rest is left out for lack of room]"))
	case s.bare || s.span.End >= end:
		return nil
	case s.span.End+contextBytes >= end:
		return s.context(s.span.End, end)
	}
	return slices.Concat(s.context(s.span.End, wordEdge(s.text.Content, s.span.End+contextBytes)), doc.Toned(doc.Muted, " …"))
}

func (s *side) context(start, end int) doc.Line {
	return s.excerpt(s.text, result.Span{Start: start, End: end}, nil, doc.Run{Tone: doc.Muted})
}

// part returns some of the passage, with the number of each page that starts in it.
func (s *side) part(span result.Span) doc.Line {
	var l doc.Line
	if span.Start == s.span.Start {
		l = s.context(s.opening(), span.Start)
	}
	pages, at := s.text.PartAt(span.Start).Pages, span.Start
	for i := sort.SearchInts(pages, max(at, s.span.Start+1)); i < len(pages) && pages[i] < span.End; i++ {
		l = append(l, s.excerpt(s.text, result.Span{Start: at, End: pages[i]}, s.marks, doc.Run{})...)
		l, at = append(l, doc.Run{Text: "[" + s.pages(i+1, i+1) + "] ", Tone: doc.Muted}), pages[i]
	}
	if l = append(l, s.excerpt(s.text, result.Span{Start: at, End: span.End}, s.marks, doc.Run{})...); span.End == s.span.End {
		l = append(l, s.after()...)
	}
	return compact(l)
}

// compact drops empty lines, which one kind of file has between paragraphs and another lacks.
func compact(l doc.Line) doc.Line {
	for i := range l {
		l[i].Text = strings.ReplaceAll(l[i].Text, "\n\n", "\n")
	}
	if last := len(l) - 1; last >= 0 {
		l[last].Text = strings.TrimRight(l[last].Text, " \n")
	}
	return l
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
