package result

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/person"
)

// Student says whose data is meant: whoever bears the name or, with an Account, that bearer alone.
type Student struct {
	Name    string
	Account string // their id in a learning platform
}

// Among reports whether the student is one of some people.
func (s Student) Among(people []person.Person) bool {
	return slices.ContainsFunc(people, func(p person.Person) bool { return p.Called(s.Name) && (s.Account == "" || p.Account == s.Account) })
}

// Submitted reports whether the student handed in a submission, alone or in a group.
func (s Student) Submitted(sub *Submission) bool {
	return s.Among(sub.People) || s.Account == "" && sub.By(s.Name)
}

// By reports whether the student with this name handed in the submission, alone or in a group.
func (s *Submission) By(student string) bool {
	loose := len(s.People) == 0 && s.Group == ""
	return person.AnyCalled(s.People, student) || person.Person{Name: s.Name}.Called(student) || person.Person{Name: s.Group}.Called(student) ||
		loose && person.Titled(s.Name, student)
}

// SourcesBy returns the ids of the sources that a student wrote: their submissions, documents
// under their name, and the given library documents.
func (c *Check) SourcesBy(student Student, documents map[string]bool) []string {
	submissions := map[string]bool{}
	for i := range c.Submissions {
		submissions[c.Submissions[i].ID] = student.Submitted(&c.Submissions[i])
	}
	var ids []string
	for id, source := range c.Sources {
		if submissions[source.Submission] || source.Submission == "" && source.by(student, documents) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (s *Source) by(who Student, documents map[string]bool) bool {
	if s.Origin == Web || s.Finding != nil {
		return false
	}
	return documents[cmp.Or(s.Document, s.FileID)] || who.Among(s.People) || who.Among(person.Listed(s.Author)) ||
		who.Account == "" && s.Author == "" && person.Titled(s.Title, who.Name)
}

// Erase removes a student's submissions, text and name from the check, given the ids of their
// library documents, and reports whether it changed anything. Other students keep their scores:
// what they share with the erased work stays marked in their own text, as an estimate from a
// nameless source.
func (c *Check) Erase(who Student, documents map[string]bool) bool {
	student, theirs := who.Name, c.SourcesBy(who, documents)
	renamed := c.replaceSources(theirs)
	gone := map[string]bool{}
	c.Submissions = slices.DeleteFunc(c.Submissions, func(s Submission) bool {
		if who.Submitted(&s) {
			gone[s.ID] = true
		}
		return gone[s.ID]
	})
	for _, s := range c.Submissions {
		for i := range s.Matches {
			if id, ok := renamed[s.Matches[i].Source]; ok {
				s.Matches[i].Source = id
				for p := range s.Matches[i].Passages {
					s.Matches[i].Passages[p].forgetSource()
				}
			}
		}
	}
	for _, source := range c.Sources {
		for i := 0; source.Finding != nil && i < len(source.Finding.Holders); i++ {
			source.Finding.Holders[i] = cmp.Or(renamed[source.Finding.Holders[i]], source.Finding.Holders[i])
		}
	}
	c.DropUnusedSources()
	isGone := func(id string) bool { return gone[id] }
	for i := range c.Stages {
		for u := range c.Stages[i].Unverified {
			hit := &c.Stages[i].Unverified[u]
			hit.Submissions = slices.DeleteFunc(hit.Submissions, isGone)
		}
	}
	c.Rules.erase(isGone, renamed)
	known := len(theirs)+len(gone) > 0
	for i := 0; known && i < len(c.Rules.Notes); i++ {
		// A note may call a student of its own check by one name alone.
		c.Rules.Notes[i].Text = person.WithoutWordsOf(c.Rules.Notes[i].Text, student)
	}
	for i := 0; known && i < len(c.Rules.Decisions); i++ {
		c.Rules.Decisions[i].Opinion = person.WithoutWordsOf(c.Rules.Decisions[i].Opinion, student)
	}
	if !known && (who.Account != "" || !person.IsFullName(student)) {
		return false // elsewhere it may be the namesake, and one word may be anybody or anything
	}
	c.Skipped = slices.DeleteFunc(c.Skipped, func(file SkippedFile) bool {
		return who.Account != "" && person.Mentions(file.Path, student) && person.Mentions(file.Path, who.Account)
	})
	return c.blankName(student) || known
}

// DropUnusedSources forgets the sources that no submission matches, and that hold no finding.
func (c *Check) DropUnusedSources() {
	used := map[string]bool{}
	for _, s := range c.Submissions {
		for _, match := range s.Matches {
			if finding := c.Sources[match.Source].Finding; finding != nil && !used[match.Source] {
				maps.Copy(used, setOf(finding.Holders))
			}
			used[match.Source] = true
		}
	}
	maps.DeleteFunc(c.Sources, func(id string, _ *Source) bool { return !used[id] })
}

// erasedPrefix starts the id of the stand-in for an erased source.
const erasedPrefix = "erased:"

func (s *Source) erased() bool { return strings.HasPrefix(s.ID, erasedPrefix) }

// replaceSources adds a nameless stand-in for each source and returns the new id of each. Where
// authorship kept a source from counting, a rule now does.
func (c *Check) replaceSources(ids []string) map[string]string {
	for _, score := range Judge(c).Scores {
		for _, s := range score.Sources {
			if s.Exclusion != Counts && s.Finding == nil && slices.Contains(ids, s.Source.ID) {
				c.Rules.ExcludedSources = With(c.Rules.ExcludedSources, Ref{Submission: score.Submission.ID, Source: s.Source.ID}, true)
			}
		}
	}
	renamed := map[string]string{}
	for n := 1; len(renamed) < len(ids); n++ {
		old := c.Sources[ids[len(renamed)]]
		if id := fmt.Sprint(erasedPrefix, n); c.Sources[id] == nil {
			renamed[old.ID] = id
			c.Sources[id] = &Source{ID: id, Origin: old.Origin, Title: person.Blank, Student: old.Student, Estimated: true, Reason: message.New("source-erased")}
		}
	}
	return renamed
}

func (r *Rules) erase(isGone func(string) bool, renamed map[string]string) {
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
	c.Rules.erase(func(id string) bool { return !held[id] }, nil)
}
