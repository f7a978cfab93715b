package result

import (
	"cmp"
	"slices"
)

// FindingKind says what a text that many documents hold is taken for.
type FindingKind string

// The kinds of finding. The values are public, in the JSON.
const (
	Form       FindingKind = "form"
	Assignment FindingKind = "assignment" // its instructions and questions, given or recognised
	Statute    FindingKind = "statute"
	Stock      FindingKind = "stock" // a sentence that many write for themselves
	Answer     FindingKind = "answer"
	Unclear    FindingKind = "unclear" // it may be an answer, or handed out with the assignment
)

// Counts reports whether text of this kind counts until the professor says otherwise.
func (k FindingKind) Counts() bool { return k == Answer || k == Unclear }

// Finding makes a Source stand for a text that many documents hold. The source's Text is that
// text, once. The submissions that hold it are those that match the source.
type Finding struct {
	Kind FindingKind `json:"kind"`
	// Holders are the ids of the sources outside the class that hold it. They may have no Text.
	Holders []string `json:"holders,omitempty"`
}

// JudgedFinding is a finding with its holders and what the rules make of it.
type JudgedFinding struct {
	Source      *Source
	Kind        FindingKind
	Submissions []*Submission // in order of name
	Elsewhere   []*Source
	Counts      bool
	// Offered is set where it counts only because nobody has said what it is.
	Offered bool
}

// Holders returns how many documents hold the text.
func (f *JudgedFinding) Holders() int { return len(f.Submissions) + len(f.Elsewhere) }

// SetFinding decides whether a finding counts, for the whole class.
func (r *Rules) SetFinding(id string, counts bool) {
	r.CountedFindings, r.ExcludedFindings = With(r.CountedFindings, id, counts), With(r.ExcludedFindings, id, !counts)
}

// findingsOf judges a check's findings, and returns them by id.
func findingsOf(c *Check) map[string]*JudgedFinding {
	findings, class := map[string]*JudgedFinding{}, 0
	for i := range c.Submissions {
		s := &c.Submissions[i]
		if s.Checked() {
			class++
		}
		for _, match := range s.Matches {
			source := c.Sources[match.Source]
			if source.Finding == nil {
				continue
			}
			if findings[source.ID] == nil {
				findings[source.ID] = &JudgedFinding{Source: source, Kind: source.Finding.Kind}
			}
			findings[source.ID].Submissions = append(findings[source.ID].Submissions, s)
		}
	}
	for id, f := range findings {
		for _, holder := range f.Source.Finding.Holders {
			if source := c.Sources[holder]; source != nil { // it may have left the library during the check
				f.Elsewhere = append(f.Elsewhere, source)
			}
		}
		switch {
		case slices.Contains(c.Rules.CountedFindings, id):
			f.Counts = true
		case slices.Contains(c.Rules.ExcludedFindings, id):
		case f.Kind == Assignment:
			f.Counts = c.Rules.CountTemplate
		case c.Rules.ExcludeShared && IsMostOfClass(len(f.Submissions), class):
		default:
			f.Counts, f.Offered = f.Kind.Counts(), f.Kind == Unclear
		}
	}
	return findings
}

// IsMostOfClass reports whether so many submissions are over half of a class. Two are a pair,
// however small the class.
func IsMostOfClass(holders, class int) bool { return holders >= max(class/2+1, 3) }

// inOrder puts the findings that count first, and then those with the most holders.
func inOrder(findings map[string]*JudgedFinding) []*JudgedFinding {
	ordered := make([]*JudgedFinding, 0, len(findings))
	for _, f := range findings {
		ordered = append(ordered, f)
	}
	slices.SortFunc(ordered, func(a, b *JudgedFinding) int {
		return cmp.Or(trueFirst(a.Counts, b.Counts), cmp.Compare(b.Holders(), a.Holders()), cmp.Compare(a.Source.ID, b.Source.ID))
	})
	return ordered
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// holdersExclusion says why a finding does not count for a submission, where each of its other
// holders is excused: as the student's own work, say. One holder that is not makes it count.
func (j *judge) holdersExclusion(s *Submission, f *JudgedFinding) Exclusion {
	exclusion := Counts
	for _, other := range f.Submissions {
		if other == s || f.Source.Origin != Batch {
			continue
		}
		if exclusion = j.sourceExclusion(s, &Source{ID: SourceID(Batch, other.ID), Submission: other.ID}); exclusion == Counts {
			return Counts
		}
	}
	for _, other := range f.Elsewhere {
		if exclusion = j.sourceExclusion(s, other); exclusion == Counts {
			return Counts
		}
	}
	return exclusion
}

// SetAside reports whether the source is a finding that counts for nobody. Its passages are among
// the score's asides, and are evidence of nothing.
func (s SourceScore) SetAside() bool { return s.Finding != nil && !s.Finding.Counts }
