package result

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/i18n"
)

// By reports whether the student with this name handed in the submission, alone or in a group.
func (s *Submission) By(student string) bool {
	student = FoldName(student)
	return student != "" && slices.ContainsFunc(append([]string{s.Name, s.Author}, s.Members...),
		func(name string) bool { return FoldName(name) == student })
}

// SourcesBy returns the ids of the sources that a student wrote: their submissions, documents
// under their name, and nameless copies of the given files.
func (c *Check) SourcesBy(student string, files map[string]bool) []string {
	var ids []string
	for id, source := range c.Sources {
		var theirs bool
		switch {
		case source.Origin == Batch:
			theirs = !source.Estimated && c.Submission(source.Title).By(student)
		case source.Origin != Web:
			theirs = (&Submission{Name: source.Title, Author: source.Author}).By(student) || source.Author == "" && files[source.FileID]
		}
		if theirs {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Erase removes a student's submissions, text and name from the check, given the ids of their
// files. Other students keep their scores: what they share with the erased work stays marked in
// their own text, as an estimate from a nameless source.
func (c *Check) Erase(student string, files map[string]bool) {
	renamed := c.eraseSources(c.SourcesBy(student, files))
	gone := map[string]bool{}
	c.Submissions = slices.DeleteFunc(c.Submissions, func(s Submission) bool {
		gone[s.Name] = s.By(student)
		return gone[s.Name]
	})
	used := map[string]bool{}
	for _, s := range c.Submissions {
		for i := range s.Matches {
			if id, ok := renamed[s.Matches[i].Source]; ok {
				s.Matches[i].Source = id
				for p := range s.Matches[i].Passages {
					s.Matches[i].Passages[p].Source = Span{}
				}
			}
			used[s.Matches[i].Source] = true
		}
	}
	maps.DeleteFunc(c.Sources, func(id string, _ *Source) bool { return !used[id] })
	isGone := func(name string) bool { return gone[name] }
	for i := range c.Stages {
		for u := range c.Stages[i].Unverified {
			hit := &c.Stages[i].Unverified[u]
			hit.Submissions = slices.DeleteFunc(hit.Submissions, isGone)
		}
	}
	c.Rules.erase(student, isGone, renamed)
	if strings.Contains(" "+FoldName(c.Name)+" ", " "+FoldName(student)+" ") {
		c.Name = c.ID
	}
}

// eraseSources adds a nameless stand-in for each source and returns the new id of each. Where
// authorship kept a source from counting, a rule now does.
func (c *Check) eraseSources(ids []string) map[string]string {
	for _, score := range Judge(c).Scores {
		for _, s := range score.Sources {
			if s.Exclusion != Counts && slices.Contains(ids, s.Source.ID) {
				c.Rules.ExcludedSources = With(c.Rules.ExcludedSources, Ref{Submission: score.Submission.Name, Source: s.Source.ID}, true)
			}
		}
	}
	renamed := map[string]string{}
	for n := 1; len(renamed) < len(ids); n++ {
		old := c.Sources[ids[len(renamed)]]
		if id := fmt.Sprint("erased:", n); c.Sources[id] == nil {
			renamed[old.ID] = id
			c.Sources[id] = &Source{
				ID: id, Origin: old.Origin, Title: "—", Estimated: true,
				Reason: i18n.English("this source was erased with its author's data"),
			}
		}
	}
	return renamed
}

func (r *Rules) erase(student string, isGone func(string) bool, renamed map[string]string) {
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
			notes = append(notes, Note{Passage: note.Passage, Text: withoutName(note.Text, student)})
		}
	}
	r.Notes, r.Reviewed = notes, slices.DeleteFunc(r.Reviewed, isGone)
	for _, sets := range [][][]string{r.Drafts, r.Groups} {
		for i := range sets {
			sets[i] = slices.DeleteFunc(sets[i], isGone)
		}
	}
}

// withoutName blanks each word of text that is part of a name, but for particles such as "da".
func withoutName(text, name string) string {
	parts := strings.Fields(FoldName(name))
	words := strings.Fields(text)
	for i, word := range words {
		if slices.ContainsFunc(strings.Fields(FoldName(word)), func(w string) bool { return len(w) > 2 && slices.Contains(parts, w) }) {
			words[i] = "—"
		}
	}
	if slices.Equal(words, strings.Fields(text)) {
		return text
	}
	return strings.Join(words, " ")
}
