package result

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/person"
)

// authorship knows which sources are by a submission's own student or group.
type authorship struct {
	marked   map[Ref]bool
	students partition        // submissions by one student
	groups   map[string][]int // the groups that each student is in
	// bearers holds, for each folded name, the submissions of the students who have it.
	bearers map[string][]*Submission
}

func newAuthorship(c *Check) *authorship {
	a := &authorship{marked: setOf(c.Rules.OwnWork), students: partition{}, groups: map[string][]int{}, bearers: map[string][]*Submission{}}
	firstInSeries := map[string]string{}
	for i := range c.Submissions {
		if s := &c.Submissions[i]; firstInSeries[s.Series] != "" {
			a.students.join(firstInSeries[s.Series], s.ID)
		} else if s.Series != "" {
			firstInSeries[s.Series] = s.ID
		}
	}
	for _, drafts := range c.Rules.Drafts {
		for _, id := range drafts {
			a.students.join(drafts[0], id)
		}
	}
	for _, ref := range c.Rules.OwnWork {
		if source := c.Sources[ref.Source]; source != nil && source.Submission != "" {
			a.students.join(ref.Submission, source.Submission)
		}
	}
	for i, group := range c.Rules.Groups {
		for _, id := range group {
			student := a.students.find(id)
			a.groups[student] = append(a.groups[student], i)
		}
	}
	for i := range c.Submissions {
		for _, student := range c.Submissions[i].Students() {
			name := person.Fold(student.Name)
			a.bearers[name] = append(a.bearers[name], &c.Submissions[i])
		}
	}
	return a
}

func (a *authorship) ownWork(s *Submission, source *Source) bool {
	switch {
	case a.marked[Ref{Submission: s.ID, Source: source.ID}]:
		return true
	case source.Submission != "":
		return a.students.find(s.ID) == a.students.find(source.Submission)
	}
	return slices.ContainsFunc(source.People, func(author person.Person) bool { return a.isOnly(s, author) })
}

// isOnly reports whether an author is one of a submission's students, and could be no other in
// the class. A document that two namesakes could own is nobody's until the professor says whose.
func (a *authorship) isOnly(s *Submission, author person.Person) bool {
	i := slices.IndexFunc(s.Students(), author.Is)
	if i < 0 {
		return false
	}
	student := s.Students()[i]
	if student.System != "" && student.System == author.System {
		return true
	}
	return !slices.ContainsFunc(a.bearers[person.Fold(student.Name)], func(other *Submission) bool {
		sameAccount := student.System != "" && slices.Contains(other.People, student)
		return !sameAccount && a.students.find(other.ID) != a.students.find(s.ID)
	})
}

// byNamesake reports whether a library document's author bears a student's name.
func byNamesake(s *Submission, source *Source) bool {
	return slices.ContainsFunc(source.People, func(author person.Person) bool { return slices.ContainsFunc(s.Students(), author.Namesake) })
}

func (a *authorship) sameGroup(s *Submission, source *Source) bool {
	if source.Submission == "" {
		return false
	}
	theirs := a.groups[a.students.find(source.Submission)]
	return slices.ContainsFunc(a.groups[a.students.find(s.ID)], func(g int) bool { return slices.Contains(theirs, g) })
}
