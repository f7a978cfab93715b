package result

import "slices"

// Carry moves the exclusions and notes on one version of a check's passages to those of the next,
// whose edges may differ. An exclusion covers the passages that lie mostly inside the old one, and
// a note goes to the one that shares the most with it.
func (r *Rules) Carry(from, to *Check) {
	var excluded []Ref
	for _, ref := range r.ExcludedPassages {
		old := from.passageAt(ref)
		for _, p := range to.passagesOf(ref) {
			if ref.Start = p.Start; 2*overlap(p.Span, old) > p.End-p.Start {
				excluded = With(excluded, ref, true)
			}
		}
	}
	r.ExcludedPassages = excluded

	var notes []Note
	for _, note := range r.Notes {
		old, most := from.passageAt(note.Passage), 0
		for _, p := range to.passagesOf(note.Passage) {
			if shared := overlap(p.Span, old); shared > most {
				note.Passage.Start, most = p.Start, shared
			}
		}
		if i := slices.IndexFunc(notes, func(n Note) bool { return n.Passage == note.Passage }); i >= 0 {
			notes[i].Text, notes[i].ForStudent = notes[i].Text+"\n"+note.Text, notes[i].ForStudent && note.ForStudent
		} else {
			notes = append(notes, note)
		}
	}
	r.Notes = notes
}

func overlap(a, b Span) int { return min(a.End, b.End) - max(a.Start, b.Start) }

func (c *Check) passagesOf(ref Ref) []Passage {
	if s := c.Submission(ref.Submission); s != nil {
		if i := slices.IndexFunc(s.Matches, func(m Match) bool { return m.Source == ref.Source }); i >= 0 {
			return s.Matches[i].Passages
		}
	}
	return nil
}

func (c *Check) passageAt(ref Ref) Span {
	for _, p := range c.passagesOf(ref) {
		if p.Start == ref.Start {
			return p.Span
		}
	}
	return Span{}
}
