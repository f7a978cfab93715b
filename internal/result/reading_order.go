package result

import (
	"cmp"
	"slices"

	"github.com/peerdetect/peerdetect/similarity"
)

// Position names a passage of a Score by its indexes in Sources and in that source's Passages.
type Position struct{ Source, Passage int }

// At returns the passage at a place.
func (s *Score) At(p Position) *JudgedPassage { return &s.Sources[p.Source].Passages[p.Passage] }

// InReadingOrder lists the leading sources' passages as they come in the submission. Text that
// several sources hold comes once, with the best of those in which it counts, unless it has a note.
func (s *Score) InReadingOrder() []Position {
	var places []Position
	listed := make([]int32, s.Submission.Words)
	for _, counting := range []bool{true, false} {
		for i, source := range s.Sources {
			if source.Under != nil || source.SetAside() {
				continue
			}
			for j, p := range source.Passages {
				if counting != (p.Exclusion == Counts) {
					continue
				}
				if claim(listed[p.FirstWord:p.FirstWord+p.Words], 1) >= min(ScrapWords, p.Words) || p.Note.Text != "" {
					places = append(places, Position{i, j})
				}
			}
		}
	}
	slices.SortStableFunc(places, func(a, b Position) int { return cmp.Compare(s.At(a).Start, s.At(b).Start) })
	return places
}

// CreditSum is all the matches that a student credited in one way.
type CreditSum struct {
	Credit   Credit
	Passages []Position // in reading order
	// Matched is their share of the student's own words, and Counted the part of it that counts.
	Matched, Counted float64
}

// ByCredit sums up the matches as neither quoted nor cited, only cited, only quoted, and both.
// It takes those that count, and those that do not only because they are properly credited. Each
// word is in one sum, so the Counted shares add up to Similarity.
func (s *Score) ByCredit() [4]CreditSum {
	sums := [4]CreditSum{{Credit: CreditNone}, {Credit: CreditCited}, {Credit: CreditQuoted}, {Credit: CreditQuotedCited}}
	var counted, proper [4][]Span
	for _, source := range s.Sources {
		for _, p := range source.Passages {
			if i, summed := p.creditSum(); p.Exclusion == Counts {
				counted[i] = append(counted[i], s.notExcluded(p.Passage)...)
			} else if summed {
				proper[i] = append(proper[i], p.words())
			}
		}
	}
	taken := wordsOfAsides(s.Asides)
	take := func(words []Span) float64 {
		words = Without(Union(words), taken)
		taken = Union(append(taken, words...))
		return share(Length(words), s.OwnWords)
	}
	// Where sources disagree on a word, the student has the benefit of the better credit.
	for i := range slices.Backward(sums[:]) {
		sums[i].Counted = take(counted[i])
	}
	for i := range slices.Backward(sums[:]) {
		sums[i].Matched = sums[i].Counted + take(proper[i])
	}
	for _, place := range s.InReadingOrder() {
		if i, summed := s.At(place).creditSum(); summed {
			sums[i].Passages = append(sums[i].Passages, place)
		}
	}
	return sums
}

// notExcluded returns the ranges of a passage's words that the professor has not excluded.
func (s *Score) notExcluded(p Passage) []Span {
	wordAt := func(offset int) int {
		return p.FirstWord + len(similarity.Words(s.Submission.Text.Content[p.Start:offset]))
	}
	var excluded []Span
	for piece, inside := range p.CutBy(s.Excluded) {
		if inside {
			excluded = append(excluded, Span{wordAt(piece.Start), wordAt(piece.End)})
		}
	}
	return Without([]Span{p.words()}, excluded)
}

// creditSum returns the index of the passage's sum, and whether it is summed at all.
func (p *JudgedPassage) creditSum() (index int, summed bool) {
	summed = p.Exclusion == Counts || p.Exclusion == ExcludedQuote || p.Exclusion == ExcludedParaphrase
	cited := p.Credit == CreditCited || p.Credit == CreditQuotedCited
	if p.Meaning != nil && p.Exclusion != ExcludedQuote {
		cited = p.Meaning.Attribution.Proper()
	}
	if cited {
		index = 1
	}
	if p.Credit == CreditQuoted || p.Credit == CreditQuotedCited {
		index += 2
	}
	return index, summed
}
