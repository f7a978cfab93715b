package result

import (
	"cmp"
	"slices"
)

// Leading returns the sources that are not folded under another, in order.
func (s *Score) Leading() []SourceScore {
	return slices.DeleteFunc(slices.Clone(s.Sources), func(source SourceScore) bool { return source.Under != nil })
}

// creditSources gives each matched word to its best source: the one with the most that counts.
// A source that adds no more than a scrap is folded under the one that has most of its words.
//
// Findings take what is left, since a page that holds a text says more than that many have it.
// They are never folded, nor are sources that a rule excludes: each has a decision to show.
func (s *Score) creditSources(aside []Span) {
	if len(s.Sources) < 2 && s.Similarity == 0 {
		return
	}
	order := make([]int, len(s.Sources))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		x, y := &s.Sources[a], &s.Sources[b]
		return cmp.Or(trueFirst(x.Similarity > 0, y.Similarity > 0), trueFirst(x.foldable(), y.foldable()))
	})
	owners := make([]int32, s.Submission.Words) // for each word, 1 + the index of its source
	for _, i := range order {
		source := &s.Sources[i]
		adds, under := source.overlap(owners)
		if under >= 0 && adds < ScrapWords && source.foldable() {
			source.Under = s.Sources[under].Source
			s.Sources[under].Also = append(s.Sources[under].Also, source.Source)
			continue
		}
		credited := 0
		for p := range source.Passages {
			if passage := &source.Passages[p]; source.stands(passage) {
				for _, words := range Without([]Span{passage.words()}, aside) {
					credited += claim(owners[words.Start:words.End], int32(i+1))
				}
			}
		}
		if source.Similarity > 0 {
			source.Credited = share(credited, s.OwnWords)
		}
	}
}

func (s *SourceScore) foldable() bool { return s.Finding == nil && s.Exclusion == Counts }

// stands reports whether a passage is one that its source is listed for: one that counts, or any
// where none does.
func (s *SourceScore) stands(p *JudgedPassage) bool {
	return p.Exclusion == Counts || s.Similarity == 0 && s.foldable()
}

// overlap returns how many of the source's words have no owner, and the index of the source that
// owns the most of the others, or -1.
func (s *SourceScore) overlap(owners []int32) (free, most int) {
	owned, best := map[int32]int{}, int32(0)
	for p := range s.Passages {
		passage := &s.Passages[p]
		if !s.stands(passage) {
			continue
		}
		for words := owners[passage.FirstWord : passage.FirstWord+passage.Words]; len(words) > 0; {
			owner, run := words[0], 1
			for run < len(words) && words[run] == owner {
				run++
			}
			if words = words[run:]; owner == 0 {
				free += run
			} else if owned[owner] += run; owned[owner] > owned[best] {
				best = owner
			}
		}
	}
	return free, int(best) - 1
}

func claim(owners []int32, owner int32) (claimed int) {
	for i := range owners {
		if owners[i] == 0 {
			owners[i] = owner
			claimed++
		}
	}
	return claimed
}
