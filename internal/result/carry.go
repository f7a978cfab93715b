package result

import (
	"iter"
	"slices"
)

// Carry moves the decisions and notes on one version of a check's passages and findings to those
// of the next, whose edges may differ. An exclusion covers the passages that lie mostly inside the
// old one, and a note goes to the one that shares the most with it. Text that is excluded for the
// class is looked for in new submissions, and new evidence reopens the decisions that it bears on.
func (r *Rules) Carry(from, to *Check) {
	before := *from
	before.Rules = *r
	var excluded []Ref
	for _, ref := range r.ExcludedPassages {
		old := from.passageAt(ref)
		for next, p := range to.successors(from, ref) {
			if 2*overlap(p, old) > p.End-p.Start {
				excluded = With(excluded, next, true)
			}
		}
	}
	r.ExcludedPassages = excluded

	var notes []Note
	for _, note := range r.Notes {
		old, most := from.passageAt(note.Passage), 0
		for next, p := range to.successors(from, note.Passage) {
			if shared := overlap(p, old); shared > most {
				note.Passage, most = next, shared
			}
		}
		if i := slices.IndexFunc(notes, func(n Note) bool { return n.Passage == note.Passage }); i >= 0 {
			notes[i].Text, notes[i].ForStudent = notes[i].Text+"\n"+note.Text, notes[i].ForStudent && note.ForStudent
		} else {
			notes = append(notes, note)
		}
	}
	r.Notes = notes
	r.CountedFindings, r.ExcludedFindings = carryFindings(r.CountedFindings, from, to), carryFindings(r.ExcludedFindings, from, to)
	if len(r.ExcludedText) > 0 {
		r.PlaceExclusions(to)
	}
	after := *to
	after.Rules = *r
	r.reopen(&before, &after)
}

// successors yields the passages that may take the place of one in an earlier version: those of
// its source, and those of findings that are new, as when a late submission makes a text many's.
func (c *Check) successors(from *Check, ref Ref) iter.Seq2[Ref, Span] {
	return func(yield func(Ref, Span) bool) {
		s := c.Submission(ref.Submission)
		for i := 0; s != nil && i < len(s.Matches); i++ {
			id := s.Matches[i].Source
			if id != ref.Source && (c.Sources[id].Finding == nil || from.Sources[id] != nil) {
				continue
			}
			for _, p := range s.Matches[i].Passages {
				if !yield(Ref{Submission: s.ID, Source: id, Start: p.Start}, p.Span) {
					return
				}
			}
		}
	}
}

// carryFindings returns the ids that findings have in the next version. A finding is named after
// its text, whose edges move as more documents hold it.
func carryFindings(ids []string, from, to *Check) []string {
	var carried []string
	for _, id := range ids {
		if to.Sources[id] != nil {
			carried = With(carried, id, true)
			continue
		}
		// The holder with the most of it shows where it went.
		var ref Ref
		var held []Span
		for i := range from.Submissions {
			var spans []Span
			for _, p := range from.Submissions[i].passagesFrom(id) {
				spans = append(spans, p.Span)
			}
			if Length(spans) > Length(held) {
				ref, held = Ref{Submission: from.Submissions[i].ID, Source: id}, spans
			}
		}
		for next, p := range to.successors(from, ref) {
			if 2*p.Inside(held) > p.End-p.Start {
				carried = With(carried, next.Source, true)
			}
		}
	}
	return carried
}

func overlap(a, b Span) int { return min(a.End, b.End) - max(a.Start, b.Start) }

func (s *Submission) passagesFrom(source string) []Passage {
	if i := slices.IndexFunc(s.Matches, func(m Match) bool { return m.Source == source }); i >= 0 {
		return s.Matches[i].Passages
	}
	return nil
}

func (c *Check) passageAt(ref Ref) Span {
	if s := c.Submission(ref.Submission); s != nil {
		for _, p := range s.passagesFrom(ref.Source) {
			if p.Start == ref.Start {
				return p.Span
			}
		}
	}
	return Span{}
}
