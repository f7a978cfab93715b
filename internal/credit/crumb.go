package credit

import "github.com/peerdetect/peerdetect/internal/result"

// minPieceWords is the fewest words, citations aside, that stand as a piece of their own.
const minPieceWords = 8

// absorbCrumbs leaves no piece too short to judge, unless the whole passage is.
func (m Marks) absorbCrumbs(text string, pieces []Piece) []Piece {
	words := make([]int, len(pieces))
	for i, piece := range pieces {
		words[i] = m.wordsOutsideCitations(text, piece.Span)
	}
	var kept []Piece
	for i := 0; i < len(pieces); {
		if words[i] >= minPieceWords {
			kept = appendPiece(kept, pieces[i])
			i++
			continue
		}
		end, total := i, 0
		for ; end < len(pieces) && words[end] < minPieceWords; end++ {
			total += words[end]
		}
		run := prevailingPiece(pieces[i:end], words[i:end])
		switch hasNext := end < len(pieces); {
		case total >= minPieceWords && run.isSetOff() || len(kept) == 0 && !hasNext:
		case hasNext && (len(kept) == 0 || pieces[end].isSetOff() && !kept[len(kept)-1].isSetOff()):
			run = run.joining(pieces[end], total)
		default:
			run = run.joining(kept[len(kept)-1], total)
		}
		run.Span = Span{Start: pieces[i].Start, End: pieces[end-1].End}
		kept = appendPiece(kept, run)
		i = end
	}
	return kept
}

// joining gives a run of crumbs its neighbour's credit, but a quotation excuses only a few words.
func (p Piece) joining(neighbour Piece, words int) Piece {
	if words >= minPieceWords && neighbour.isSetOff() {
		return p
	}
	return neighbour
}

func (p Piece) isSetOff() bool {
	return p.Credit == result.CreditQuoted || p.Credit == result.CreditQuotedCited
}

// prevailingPiece returns a piece with the credit that most of the words have.
func prevailingPiece(pieces []Piece, words []int) Piece {
	totals := map[Piece]int{}
	best := Piece{Credit: result.CreditNone}
	for i, piece := range pieces {
		piece.Span = Span{}
		totals[piece] += words[i]
		if totals[piece] > totals[best] {
			best = piece
		}
	}
	return best
}

// wordsOutsideCitations is exact only below minPieceWords.
func (m Marks) wordsOutsideCitations(text string, span Span) int {
	words, at := 0, span.Start
	for _, citation := range marksIn(m.Citations, span.Start, span.End) {
		words += roughWordCount(text[at:max(at, citation.Start)])
		at = min(citation.End, span.End)
	}
	return words + roughWordCount(text[at:span.End])
}

// roughWordCount stops at minPieceWords, since a piece may be a whole essay.
func roughWordCount(s string) int {
	words, inWord := 0, false
	for _, r := range s {
		letter := isAlphanumeric(r)
		if letter && !inWord {
			if words++; words == minPieceWords {
				break
			}
		}
		inWord = letter
	}
	return words
}
