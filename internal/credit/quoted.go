package credit

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// QuotedWords returns how many of some of the text's words are set as quotations.
func (m *Markup) QuotedWords(words *similarity.Text) (quoted int) {
	for start, marks := range m.marks() {
		for _, quote := range marks.Quotes {
			first, end := WordsIn(words, quote.Moved(start))
			quoted += end - first
		}
	}
	return quoted
}

// IsOwnProse reports whether most of a span is given with neither quotation marks nor a citation.
func (m *Markup) IsOwnProse(span Span) bool { return m.isMostly(span, result.CreditNone) }

func (m *Markup) isMostly(span Span, credit result.Credit) bool {
	size := 0
	for _, p := range m.cut(span) {
		if p.Credit == credit {
			size += p.End - p.Start
		}
	}
	return 2*size > span.End-span.Start
}

// QuotedFrom returns the citation of the quotation that most of a span is, or "".
func (m *Markup) QuotedFrom(span Span) string {
	part := m.text.PartAt(span.Start)
	marks, inPart := m.marks()[part.Start], span.Moved(-part.Start)
	// A few words on either side go with a quotation.
	quotes := marksIn(marks.Quotes, inPart.Start, inPart.End)
	if len(quotes) == 0 || !m.isMostly(span, result.CreditQuotedCited) {
		return ""
	}
	text := m.text.Slice(part.Span)
	for _, quote := range quotes {
		near := marksIn(marks.Citations, quote.Start-citationReach, quote.End+citationReach)
		if i := slices.IndexFunc(near, func(citation Span) bool { return citesQuote(text, citation, quote) }); i >= 0 {
			return strings.Join(strings.Fields(text[near[i].Start:near[i].End]), " ")
		}
	}
	return ""
}
