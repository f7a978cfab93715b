package result

import (
	"cmp"
	"slices"
	"sort"
)

// Union returns the ordered, disjoint spans that cover the same as spans, which it reorders.
func Union(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	var merged []Span
	for _, s := range spans {
		if last := len(merged) - 1; last >= 0 && s.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, s.End)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// Length adds up the lengths of spans.
func Length(spans []Span) int {
	total := 0
	for _, s := range spans {
		total += s.End - s.Start
	}
	return total
}

// CutBy yields the pieces into which the edges of ordered, disjoint marks cut s, and for each
// whether it lies inside a mark.
func (s Span) CutBy(marks []Span) func(yield func(Span, bool) bool) {
	return func(yield func(Span, bool) bool) {
		at := s.Start
		for _, mark := range marks[sort.Search(len(marks), func(i int) bool { return marks[i].End > s.Start }):] {
			if mark.Start >= s.End {
				break
			}
			inside := Span{max(at, mark.Start), min(s.End, mark.End)}
			if at < inside.Start && !yield(Span{at, inside.Start}, false) || !yield(inside, true) {
				return
			}
			at = inside.End
		}
		if at < s.End {
			yield(Span{at, s.End}, false)
		}
	}
}

// Without returns what is left of spans outside ordered, disjoint marks.
func Without(spans, marks []Span) []Span {
	var left []Span
	for _, s := range spans {
		for piece, inside := range s.CutBy(marks) {
			if !inside {
				left = append(left, piece)
			}
		}
	}
	return left
}

// Inside returns how much of s lies in ordered, disjoint marks.
func (s Span) Inside(marks []Span) int {
	total := 0
	for piece, inside := range s.CutBy(marks) {
		if inside {
			total += piece.End - piece.Start
		}
	}
	return total
}
