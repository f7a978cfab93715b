package typeset

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/result"
)

// fullLine is the length, in bytes, from which a line is taken to have been broken by the width
// of a page and not by its author.
const fullLine = 50

// Line is one row of a document. A row that announces a file or a page has an empty span, as
// does the gap between paragraphs.
type Line struct {
	result.Span
	File string
	Page int
}

// Lines sets a document at a width. Lines that the original's page broke are joined again.
func (f *Face) Lines(text *result.Text, width float32) []Line {
	var lines []Line
	for _, part := range text.Parts {
		if len(text.Parts) > 1 {
			lines = append(lines, Line{Span: emptyAt(part.Start), File: part.File})
		}
		start := part.Start
		for i, page := range part.Pages {
			lines = f.appendPage(lines, text.Content, result.Span{Start: start, End: page}, width)
			lines, start = append(lines, Line{Span: emptyAt(page), Page: i + 1}), page
		}
		lines = f.appendPage(lines, text.Content, result.Span{Start: start, End: part.End}, width)
	}
	return lines
}

func (f *Face) appendPage(lines []Line, text string, page result.Span, width float32) []Line {
	gap, some := false, false
	for start := page.Start; start < page.End; {
		end := start + paragraphLength(text[start:page.End])
		blank := strings.TrimSpace(text[start:end]) == ""
		if !blank {
			if gap && some {
				lines = append(lines, Line{Span: emptyAt(start)})
			}
			f.wrap(text, result.Span{Start: start, End: end}, width, func(s result.Span) { lines = append(lines, Line{Span: s}) })
		}
		gap, some, start = blank, some || !blank, end+1
	}
	return lines
}

// paragraphLength returns the offset of the first line break that the author meant.
func paragraphLength(text string) int {
	for at := 0; ; {
		line, rest, found := strings.Cut(text[at:], "\n")
		if at += len(line); !found || !runsOn(strings.TrimSpace(line), rest) {
			return at
		}
		at++
	}
}

func runsOn(line, rest string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	next, _ := utf8.DecodeRuneInString(rest)
	if line == "" || rest == "" || unicode.IsSpace(next) {
		return false
	}
	return unicode.IsLower(next) || len(line) >= fullLine && !strings.ContainsRune(`.!?:"”»`, last)
}

func emptyAt(offset int) result.Span { return result.Span{Start: offset, End: offset} }

// LineAt returns the index of the line that holds an offset, or else of the next line with text.
func LineAt(lines []Line, offset int) int {
	return sort.Search(len(lines), func(i int) bool { return lines[i].End > offset })
}
