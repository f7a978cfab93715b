// Package credit reads how a text gives credit to others, with quotations and citations, and
// cuts matched passages where that changes.
package credit

import (
	"sort"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/result"
)

// A Span is a range of bytes.
type Span = result.Span

// Marks are the places where a text gives credit to others. Each list is sorted, and its
// spans do not overlap.
type Marks struct {
	Quotes    []Span // with their quote marks
	Citations []Span // a narrative one, "Silva (2020)", includes the name
}

// Find finds the quotations and citations of a text in Portuguese or
// English, in linear time. indented holds the paragraphs that the file's layout sets off.
func Find(text string, indented []Span) Marks {
	quotes := result.Union(append(findQuotes(text), blockQuotes(text, indented)...))
	return Marks{Quotes: quotes, Citations: findCitations(text, quotes)}
}

// marksIn returns those of the sorted marks that overlap start to end.
func marksIn(marks []Span, start, end int) []Span {
	marks = marks[sort.Search(len(marks), func(i int) bool { return marks[i].End > start }):]
	return marks[:sort.Search(len(marks), func(i int) bool { return marks[i].Start >= end })]
}

// runeBefore and runeAt read the ends of the text as line breaks.
func runeBefore(text string, i int) rune {
	if i <= 0 {
		return '\n'
	}
	r, _ := utf8.DecodeLastRuneInString(text[:i])
	return r
}

func runeAt(text string, i int) rune {
	if i >= len(text) {
		return '\n'
	}
	r, _ := utf8.DecodeRuneInString(text[i:])
	return r
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= 0x300 && unicode.IsMark(r)
}

func isDigitByte(c byte) bool { return '0' <= c && c <= '9' }
