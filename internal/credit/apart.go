package credit

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	// A piece in which the aligner finds nothing still stands if the source has this share of its
	// words: heavy rewording needs more context than one piece gives.
	minSharedWords = 0.45
	maxGapBytes    = 600 // more than an aligner bridges
	// maxApartBytes bounds a passage's pieces times its stretch of the source.
	maxApartBytes = 32 << 20
)

// apart aligns again, piece by piece, each reworded passage that rests on cited quotations,
// or on the class's questions. An aligner bridges the gaps between matches, and here a
// gap is the student's own writing: it must not count on the strength of text that is excused. Each
// quotation also gets its own place in the source, and is verbatim if it is.
func (m *Markup) apart(found []similarity.Passage, source *result.Text) []similarity.Passage {
	if source == nil || !slices.ContainsFunc(found, func(f similarity.Passage) bool { return f.Reworded }) {
		return found
	}
	var all []similarity.Passage
	for _, f := range found {
		var pieces []result.Passage
		if f.Reworded {
			pieces = m.cut(Span{Start: f.Start, End: f.End})
		}
		if !restsOnCredited(pieces) && !bridgesAnswer(pieces) || len(pieces)*(f.SourceEnd-f.SourceStart) > maxApartBytes {
			all = append(all, f)
			continue
		}
		lexicon, stretch := similarity.NewLexicon(), source.Content[f.SourceStart:f.SourceEnd]
		stretchWords := lexicon.Parse(stretch)
		for _, piece := range pieces {
			text := m.text.Slice(piece.Span)
			again := similarity.Align(lexicon.Parse(text), stretchWords, similarity.Options{})
			if len(again) == 0 {
				again = looseMatch(text, stretch)
			}
			for _, p := range again {
				p.Start, p.End = piece.Start+p.Start, piece.Start+p.End
				p.SourceStart, p.SourceEnd = f.SourceStart+p.SourceStart, f.SourceStart+p.SourceEnd
				all = append(all, p)
			}
		}
	}
	return all
}

// restsOnCredited reports whether most of a passage is cited quotations and what may
// be gaps between them. Otherwise it is copied anyway, and not worth the time.
func restsOnCredited(pieces []result.Passage) bool {
	credited, gaps, rest := 0, 0, 0
	for _, p := range pieces {
		switch size := p.End - p.Start; {
		case p.Credit == result.CreditQuotedCited:
			credited += size
		case size <= maxGapBytes:
			gaps += size
		default:
			rest += size
		}
	}
	return len(pieces) > 1 && credited > 0 && 4*credited > gaps+rest && credited+gaps > rest
}

// bridgesAnswer reports whether a short piece lies between two that most of the class has, as an
// answer does between two questions.
func bridgesAnswer(pieces []result.Passage) bool {
	for i := 1; i+1 < len(pieces); i++ {
		if p := pieces[i]; !p.Shared && p.End-p.Start <= maxGapBytes && pieces[i-1].Shared && pieces[i+1].Shared {
			return true
		}
	}
	return false
}

// looseMatch returns the part of a text from the first to the last word that a source also has,
// if there are enough of those.
func looseMatch(text, source string) []similarity.Passage {
	spans, _ := similarity.MatchingWords(text, source)
	shared := 0
	for _, s := range spans {
		shared += len(similarity.Words(text[s.Start:s.End]))
	}
	if shared < minPieceWords || float64(shared) < minSharedWords*float64(len(similarity.Words(text))) {
		return nil
	}
	return []similarity.Passage{{Start: spans[0].Start, End: spans[len(spans)-1].End, SourceEnd: len(source), Reworded: true}}
}
