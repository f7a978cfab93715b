package credit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/result"
)

// maxIndentedShare is how much of a text may be indented before the indent is just its margin.
const maxIndentedShare = 0.85

// blockQuotes returns the long quotations among the indented paragraphs. Neighbouring
// paragraphs are one quotation, as they share the citation after the last.
func blockQuotes(text string, indented []Span) []Span {
	var blocks []Span
	for _, s := range result.Union(slices.Clone(indented)) {
		s.Start, s.End = max(s.Start, 0), min(s.End, len(text))
		if s.Start >= s.End {
			continue
		}
		if last := len(blocks) - 1; last >= 0 && strings.TrimSpace(text[blocks[last].End:s.Start]) == "" {
			blocks[last].End = s.End
		} else {
			blocks = append(blocks, s)
		}
	}
	blocks = slices.DeleteFunc(blocks, func(s Span) bool { return isFirstLine(text, s) })
	total := 0
	for _, s := range blocks {
		total += s.End - s.Start
	}
	if float64(total) > maxIndentedShare*float64(len(text)) {
		return nil
	}
	return blocks
}

// isFirstLine reports whether an indented span is one line of a sentence that goes on at the margin.
func isFirstLine(text string, s Span) bool {
	line := strings.TrimSpace(text[s.Start:s.End])
	if len(line) > maxWrappedLineBytes || strings.Contains(line, "\n") || endsWithStop(line) || strings.HasSuffix(line, ")") {
		return false
	}
	return unicode.IsLetter(runeAt(strings.TrimLeftFunc(text[s.End:], unicode.IsSpace), 0))
}
