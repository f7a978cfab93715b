package result

import (
	"cmp"
	"slices"
)

// Role says why a stretch of a submission is not the student's own writing. Besides those below,
// it is one of package parts' roles, such as "cover" or "contents".
type Role string

// The roles that a rule bears on.
const (
	// RoleReferences is set aside unless the bibliography counts.
	RoleReferences Role = "references"
	// RoleShared is what most of a small class has. It is set aside only with Rules.ExcludeShared.
	RoleShared Role = "shared"
	// RoleCommon is a passage of a Finding that does not count. Only a Score has such asides.
	RoleCommon Role = "common"
)

// Aside is a stretch of a submission that is left out of both sides of its score.
type Aside struct {
	Span
	Role      Role `json:"role"`
	FirstWord int  `json:"first_word"`
	Words     int  `json:"words"`
}

func (a Aside) words() Span { return Span{a.FirstWord, a.FirstWord + a.Words} }

// asidesOf returns what the rules set aside in a submission, in order of their starts.
func (j *judge) asidesOf(s *Submission) []Aside {
	var asides []Aside
	for _, a := range s.Asides {
		if (a.Role != RoleReferences || !j.CountBibliography) && (a.Role != RoleShared || j.ExcludeShared) {
			asides = append(asides, a)
		}
	}
	for _, match := range s.Matches {
		if f := j.findings[match.Source]; f != nil && !f.Counts {
			for _, p := range match.Passages {
				asides = append(asides, Aside{Span: p.Span, Role: RoleCommon, FirstWord: p.FirstWord, Words: p.Words})
			}
		}
	}
	slices.SortStableFunc(asides, func(a, b Aside) int { return cmp.Compare(a.Start, b.Start) })
	return asides
}

// wordsOfAsides returns the ranges of words that asides cover, ordered and disjoint.
func wordsOfAsides(asides []Aside) []Span {
	words := make([]Span, len(asides))
	for i, a := range asides {
		words[i] = a.words()
	}
	return Union(words)
}
