package similarity

import (
	"cmp"
	"slices"
	"sort"
)

// bridgedWords is the most words that can be removed without a break: a page number or a
// footnote's mark does not end a passage.
const bridgedWords = 3

// Without returns t less the words that start in spans, at the same byte offsets. The words that
// are left are numbered anew. Where more than a few were removed there is a break, which no
// passage or feature crosses.
func (t *Text) Without(spans []Span) *Text {
	removed := t.wordsIn(spans)
	if len(removed) == 0 {
		return t
	}
	left := t.Len() - int(lengthOf(removed))
	less := &Text{text: t.text, words: make([]extent, 0, left), forms: make([]uint32, 0, left), stems: make([]uint32, 0, left)}
	var from, last int32 // the next word to consider, and the last one kept
	for _, gap := range append(removed, extent{t.whole().end, t.whole().end}) {
		for from < gap.start {
			piece := t.pieceAt(from)
			if less.Len() > 0 && (from-last-1 > bridgedWords || last < piece.start) {
				less.breaks = append(less.breaks, int32(less.Len()))
			}
			end := min(piece.end, gap.start)
			less.words = append(less.words, t.words[from:end]...)
			less.forms = append(less.forms, t.forms[from:end]...)
			less.stems = append(less.stems, t.stems[from:end]...)
			from, last = end, end-1
		}
		from = gap.end
	}
	return less
}

// Piece returns the words around word i that no break divides; see [Text.Without].
func (t *Text) Piece(i int) (first, end int) {
	piece := t.pieceAt(int32(i))
	return int(piece.start), int(piece.end)
}

func (t *Text) pieceAt(i int32) extent {
	piece := t.whole()
	if len(t.breaks) == 0 {
		return piece
	}
	n, _ := slices.BinarySearch(t.breaks, i+1)
	if n > 0 {
		piece.start = t.breaks[n-1]
	}
	if n < len(t.breaks) {
		piece.end = t.breaks[n]
	}
	return piece
}

// piecesOf cuts a range of words at the breaks.
func (t *Text) piecesOf(words extent) (pieces []extent) {
	for words.len() > 0 {
		piece := t.pieceAt(words.start).within(words)
		pieces, words.start = append(pieces, piece), piece.end
	}
	return pieces
}

// part returns a range of t's words as a text.
func (t *Text) part(words extent) *Text {
	p := &Text{text: t.text, words: t.words[words.start:words.end], forms: t.forms[words.start:words.end], stems: t.stems[words.start:words.end]}
	for _, piece := range t.piecesOf(words) {
		if piece.start > words.start {
			p.breaks = append(p.breaks, piece.start-words.start)
		}
	}
	return p
}

// isUnbroken reports whether a range of words lies in one piece.
func (t *Text) isUnbroken(words extent) bool { return words.end <= t.pieceAt(words.start).end }

// formsFrom returns the forms from word i to the next break.
func (t *Text) formsFrom(i int32) []uint32 { return t.forms[i:t.pieceAt(i).end] }

// wordsIn returns the words that start in spans, as ranges that are in order and apart.
func (t *Text) wordsIn(spans []Span) []extent {
	wordAt := func(offset int) int32 {
		return int32(sort.Search(t.Len(), func(i int) bool { return int(t.words[i].start) >= offset }))
	}
	var ranges []extent
	for _, s := range spans {
		if words := (extent{wordAt(s.Start), wordAt(s.End)}); words.len() > 0 {
			ranges = append(ranges, words)
		}
	}
	return merged(ranges)
}

// merged sorts ranges in place, and joins those that touch.
func merged(ranges []extent) []extent {
	slices.SortFunc(ranges, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	apart := ranges[:0]
	for _, r := range ranges {
		if last := len(apart) - 1; last >= 0 && r.start <= apart[last].end {
			apart[last] = apart[last].union(r)
		} else {
			apart = append(apart, r)
		}
	}
	return apart
}

func lengthOf(ranges []extent) (sum int32) {
	for _, r := range ranges {
		sum += r.len()
	}
	return sum
}
