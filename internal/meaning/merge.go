package meaning

import (
	"cmp"
	"slices"

	"github.com/peerdetect/peerdetect/similarity"
)

// Merged is a passage that was found by its words, by its meaning, or by both.
type Merged struct {
	similarity.Passage
	Meaning *Passage // nil where the words alone found all but a little of it
	inWords int      // how many bytes they found
}

// Merge makes one set of what the two matchers found in a pair, in order and never overlapping in
// the suspect. Passages that meet in both texts become one. Otherwise the words prevail.
func Merge(byWords []similarity.Passage, byMeaning []Passage) []Merged {
	merged := make([]Merged, len(byWords))
	for i, p := range byWords {
		merged[i] = Merged{Passage: p, inWords: p.End - p.Start}
	}
	for _, p := range byMeaning {
		found := Merged{Meaning: &p, Passage: similarity.Passage{
			Start: p.Suspect.Start, End: p.Suspect.End, SourceStart: p.Source.Start, SourceEnd: p.Source.End, Reworded: true,
		}}
		m := found
		var rest []Merged
		for _, o := range merged {
			switch overlap := min(found.End, o.End) - max(found.Start, o.Start); {
			case overlap <= 0:
				rest = append(rest, o)
			case found.sourceGap(o) <= MaxGapBytes || o.Start > found.Start && o.End < found.End:
				m.absorb(o, found.sourceGap(o) <= MaxGapBytes)
			case o.Start <= found.Start:
				m.Start, rest = o.End, append(rest, o)
			default:
				m.End, rest = o.Start, append(rest, o)
			}
		}
		if 2*(m.End-m.Start) >= found.End-found.Start {
			rest = append(rest, m)
			merged = rest
		}
	}
	slices.SortFunc(merged, func(a, b Merged) int { return cmp.Compare(a.Start, b.Start) })
	merged = joinTouching(merged)
	for i, m := range merged {
		if 5*m.inWords >= 4*(m.End-m.Start) {
			merged[i].Meaning = nil
		}
	}
	return merged
}

func (m *Merged) sourceGap(o Merged) int {
	return max(m.SourceStart, o.SourceStart) - min(m.SourceEnd, o.SourceEnd)
}

// joinTouching makes one passage of those that go on from each other in both texts, where one of
// them was found by meaning.
func joinTouching(merged []Merged) (joined []Merged) {
	for _, m := range merged {
		if len(joined) == 0 {
			joined = append(joined, m)
			continue
		}
		last := &joined[len(joined)-1]
		if max(m.Start-last.End, m.sourceGap(*last)) > MaxGapBytes || last.Meaning == nil && m.Meaning == nil {
			joined = append(joined, m)
			continue
		}
		last.absorb(m, true)
	}
	return joined
}

func (m *Merged) absorb(o Merged, withSource bool) {
	m.Start, m.End = min(m.Start, o.Start), max(m.End, o.End)
	if withSource {
		m.SourceStart, m.SourceEnd = min(m.SourceStart, o.SourceStart), max(m.SourceEnd, o.SourceEnd)
	}
	if m.Meaning != nil && o.Meaning != nil {
		both := *m.Meaning
		both.Pairs = slices.SortedFunc(slices.Values(slices.Concat(both.Pairs, o.Meaning.Pairs)), func(x, y Pair) int { return x.Suspect.Start - y.Suspect.Start })
		m.Meaning = &both
	}
	m.Meaning, m.Reworded, m.inWords = cmp.Or(m.Meaning, o.Meaning), true, m.inWords+o.inWords
}

// SpansOf returns where passages lie in the suspect.
func SpansOf(passages []similarity.Passage) []similarity.Span {
	spans := make([]similarity.Span, len(passages))
	for i, p := range passages {
		spans[i] = similarity.Span{Start: p.Start, End: p.End}
	}
	return spans
}
