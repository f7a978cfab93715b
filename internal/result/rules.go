package result

import (
	"cmp"
	"slices"
)

// Rules holds what the professor has decided about a check. The zero value is the default:
// quoted-and-cited passages, the bibliography, the template, a student's own work and
// matches inside a group are shown but do not count.
type Rules struct {
	CountQuotes       bool `json:"count_quotes,omitempty"` // and cited paraphrases
	CountBibliography bool `json:"count_bibliography,omitempty"`
	CountTemplate     bool `json:"count_template,omitempty"`
	CountOwnWork      bool `json:"count_own_work,omitempty"`
	CountGroups       bool `json:"count_groups,omitempty"`
	// ExcludeShared accepts the text that most of the class shares as a template.
	ExcludeShared bool `json:"exclude_shared,omitempty"`
	// MinWords excludes matches with fewer words.
	MinWords int `json:"min_words,omitempty"`

	// ExcludedSources do not count. A Ref with no Submission stands for the whole class.
	ExcludedSources []Ref          `json:"excluded_sources,omitempty"`
	ExcludedText    []ExcludedText `json:"excluded_text,omitempty"`
	// ExcludedPassages are format 1's, which excluded a passage of one source alone.
	ExcludedPassages []Ref `json:"excluded_passages,omitempty"`
	// CountedFindings and ExcludedFindings overrule the kinds of findings; see SetFinding.
	CountedFindings  []string `json:"counted_findings,omitempty"`
	ExcludedFindings []string `json:"excluded_findings,omitempty"`
	// OwnWork marks sources as the student's own.
	OwnWork []Ref `json:"own_work,omitempty"`
	// Drafts lists sets of submissions, by their ids, from one student; Groups, sets whose authors worked together.
	Drafts [][]string `json:"drafts,omitempty"`
	Groups [][]string `json:"groups,omitempty"`
	// Apart lists the submissions that are not by the student of their Series after all.
	Apart []string `json:"apart,omitempty"`

	Notes     []Note     `json:"notes,omitempty"`
	Decisions []Decision `json:"decisions,omitempty"`
	Reviewed  []string   `json:"reviewed,omitempty"` // the ids of the submissions that have format 1's mark
}

// Reset undoes all that bears on the scores. Notes and decisions stay.
func (r *Rules) Reset() { *r = Rules{Notes: r.Notes, Decisions: r.Decisions, Reviewed: r.Reviewed} }

// Ref points to a submission's source or, with Start, to one passage from that source.
type Ref struct {
	Submission string `json:"submission,omitempty"` // its id
	Source     string `json:"source"`
	Start      int    `json:"start,omitempty"`
}

// Note is the professor's remark on a passage.
type Note struct {
	Passage Ref    `json:"passage"`
	Text    string `json:"text"`
	// ForStudent puts the note in the student's copy of a report. Others are private.
	ForStudent bool `json:"for_student,omitempty"`
}

// SetNote replaces a passage's note. An empty text removes it.
func (r *Rules) SetNote(note Note) {
	r.Notes = slices.DeleteFunc(slices.Clone(r.Notes), func(n Note) bool { return n.Passage == note.Passage })
	if note.Text != "" {
		r.Notes = append(r.Notes, note)
	}
}

// With returns a copy of list that holds item once, or not at all.
func With[T comparable](list []T, item T, present bool) []T {
	list = slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
	if present {
		list = append(list, item)
	}
	return list
}

// Forget drops what the rules say of the submissions that are gone, and follows renamed sources.
func (r *Rules) Forget(isGone func(string) bool, renamed map[string]string) {
	keep := func(ref *Ref) bool {
		if id, ok := renamed[ref.Source]; ok {
			ref.Source = id
		}
		return !isGone(ref.Submission)
	}
	for _, refs := range []*[]Ref{&r.ExcludedSources, &r.ExcludedPassages, &r.OwnWork} {
		var kept []Ref
		for _, ref := range *refs {
			if keep(&ref) {
				kept = append(kept, ref)
			}
		}
		*refs = kept
	}
	var notes []Note
	for _, note := range r.Notes {
		if keep(&note.Passage) {
			notes = append(notes, note)
		}
	}
	r.Notes, r.Reviewed = notes, slices.DeleteFunc(r.Reviewed, isGone)
	r.Apart = slices.DeleteFunc(r.Apart, isGone)
	r.Decisions = slices.DeleteFunc(r.Decisions, func(d Decision) bool { return isGone(d.Submission) })
	for _, d := range r.Decisions {
		for i := 0; d.Reopening != nil && i < len(d.Reopening.Sources); i++ {
			d.Reopening.Sources[i] = cmp.Or(renamed[d.Reopening.Sources[i]], d.Reopening.Sources[i])
		}
	}
	var excluded []ExcludedText
	for _, x := range r.ExcludedText {
		if x.Places = slices.DeleteFunc(slices.Clone(x.Places), func(p Place) bool { return isGone(p.Submission) }); len(x.Places) > 0 {
			excluded = append(excluded, x)
		}
	}
	r.ExcludedText = excluded
	for _, sets := range [][][]string{r.Drafts, r.Groups} {
		for i := range sets {
			sets[i] = slices.DeleteFunc(sets[i], isGone)
		}
	}
}

// DropStrayRules forgets what the rules say of submissions that the check does not hold.
func (c *Check) DropStrayRules() {
	held := map[string]bool{"": true} // a rule for the whole class
	for i := range c.Submissions {
		held[c.Submissions[i].ID] = true
	}
	c.Rules.Forget(func(id string) bool { return !held[id] }, nil)
}
