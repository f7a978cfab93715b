package credit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/result"
)

// citationReach is how far, in bytes, a citation gives credit: about sixty words.
const citationReach = 400

// maxExcusedBytes is the longest quotation that one citation excuses: about 500 words. Beyond
// it, two marks and a name would take whole pages out of a score.
const maxExcusedBytes = 3200

// A Piece is a part of a passage that has the same credit throughout.
type Piece struct {
	Span
	Credit result.Credit
}

// Split cuts a matched passage where its credit changes, so that a quotation or a
// citation excuses only the words it covers. The pieces are in order and make up the
// whole passage. A few words, such as a quoted title or a quotation's lead-in, go with
// their neighbours.
func (m Marks) Split(text string, passage Span) []Piece {
	pieces := []Piece{{Span: passage, Credit: result.CreditNone}}
	var cited, quoted []Piece
	for _, span := range m.citedSpans(text, passage) {
		cited = append(cited, Piece{Span: span, Credit: result.CreditCited})
	}
	for _, quote := range marksIn(m.Quotes, passage.Start, passage.End) {
		quoted = append(quoted, Piece{Span: quote, Credit: m.creditOfQuote(text, quote)})
	}
	for _, layer := range [][]Piece{cited, quoted} {
		pieces = overlayPieces(pieces, layer)
	}
	if len(pieces) == 1 {
		return pieces
	}
	return m.absorbCrumbs(text, pieces)
}

// overlayPieces lays sorted pieces over others, within the bounds of those below.
func overlayPieces(below, above []Piece) []Piece {
	if len(above) == 0 {
		return below
	}
	var pieces []Piece
	for _, under := range below {
		for at := under.Start; at < under.End; {
			for len(above) > 0 && above[0].End <= at {
				above = above[1:]
			}
			piece := under
			if len(above) > 0 && above[0].Start <= at {
				piece = above[0]
			} else if len(above) > 0 {
				piece.End = above[0].Start
			}
			piece.Span = Span{Start: at, End: min(piece.End, under.End)}
			pieces, at = appendPiece(pieces, piece), piece.End
		}
	}
	return pieces
}

// appendPiece lengthens the last piece instead when it has the same credit.
func appendPiece(pieces []Piece, piece Piece) []Piece {
	if last := len(pieces) - 1; last >= 0 && pieces[last].Credit == piece.Credit {
		pieces[last].End = piece.End
		return pieces
	}
	return append(pieces, piece)
}

func (m Marks) creditOfQuote(text string, quote Span) result.Credit {
	if quote.End-quote.Start > maxExcusedBytes {
		return result.CreditQuoted
	}
	near := marksIn(m.Citations, quote.Start-citationReach, quote.End+citationReach)
	if slices.ContainsFunc(near, func(citation Span) bool { return citesQuote(text, citation, quote) }) {
		return result.CreditQuotedCited
	}
	return result.CreditQuoted
}

// citesQuote reports whether a citation is in a quotation's sentence, ends its block, or
// names the author in the sentence that introduces it.
func citesQuote(text string, citation, quote Span) bool {
	switch {
	case citation.Start >= quote.End:
		// The full stop may be inside the closing mark.
		return !hasSentenceBreak(text, quote.End-len(".”"), citation.Start) ||
			!isNarrative(text, citation) && !strings.ContainsFunc(text[quote.End:citation.Start], unicode.IsLetter)
	case citation.End > quote.Start:
		return citation.End >= quote.End || !strings.ContainsFunc(text[citation.End:quote.End], unicode.IsLetter)
	}
	next := nextSentence(text, citation.End, quote.Start)
	if next < 0 {
		// In `said. (Silva, 2020) "Next`, the citation closes what came before it.
		return isNarrative(text, citation) || !followsStop(text, citation)
	}
	return isNarrative(text, citation) && !hasSentenceBreak(text, next, quote.Start) &&
		(next >= quote.Start || !hasParagraphBreak(text[citation.End:next]))
}

func isNarrative(text string, citation Span) bool {
	// A law is named with no bracket at all.
	return unicode.IsLetter(runeAt(text, citation.Start)) &&
		(strings.ContainsRune(")]", runeBefore(text, citation.End)) || len(findStatutes(text[citation.Start:citation.End])) > 0)
}

func followsStop(text string, citation Span) bool {
	return endsWithStop(strings.TrimRightFunc(text[:citation.Start], unicode.IsSpace))
}

// citedSpans returns the text that the citations near a passage give credit for.
func (m Marks) citedSpans(text string, passage Span) []Span {
	var spans []Span
	for _, citation := range marksIn(m.Citations, passage.Start-citationReach, passage.End+citationReach) {
		spans = append(spans, m.reachOf(text, citation))
	}
	return result.Union(spans)
}

// reachOf returns a citation's sentence. Unless the citation belongs to a quotation, it
// also takes the sentence before one that closes a paraphrase, or after one that opens it.
func (m Marks) reachOf(text string, citation Span) Span {
	back, ahead := citation.Start-citationReach, citation.End+citationReach
	reach := Span{Start: sentenceStart(text, citation.Start, back), End: sentenceEnd(text, citation.End, ahead)}
	narrative := isNarrative(text, citation)
	if !narrative && followsStop(text, citation) {
		reach.End = citation.End
	}
	if len(marksIn(m.Quotes, reach.Start, reach.End)) > 0 {
		return reach
	}
	if narrative {
		if end := nextSentence(text, reach.End, min(ahead, len(text))); end >= 0 && !hasParagraphBreak(text[citation.End:reach.End]) {
			reach.End = end
		}
	} else if reach.Start > 0 {
		start := sentenceStart(text, reach.Start-1, back)
		if (start == 0 || start > spaceAfter(text, max(0, back), reach.Start)) && !hasParagraphBreak(text[start:reach.Start]) {
			reach.Start = start
		}
	}
	return reach
}
