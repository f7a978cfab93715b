package result

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// FoldName returns a person's name without its case, accents and punctuation, so that
// "José_da Silva" and "jose da silva" are equal.
func FoldName(name string) string {
	folded := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(name))
	return strings.Join(strings.Fields(folded), " ")
}

// Student returns the best name there is for whoever handed in the submission.
func (s *Submission) Student() string {
	if s.Author != "" {
		return s.Author
	}
	return s.Name
}

// authorship knows which sources are by a submission's own student or group.
type authorship struct {
	marked   map[Ref]bool
	students partition        // submissions by one student
	groups   map[string][]int // the groups that each student is in
	// namesakes holds the folded names that several students of the class have. A library
	// document under such a name is nobody's own until the professor says whose it is.
	namesakes map[string]bool
}

func newAuthorship(c *Check) *authorship {
	a := &authorship{marked: setOf(c.Rules.OwnWork), students: partition{}, groups: map[string][]int{}, namesakes: map[string]bool{}}
	firstWithID := map[string]string{}
	for i := range c.Submissions {
		if s := &c.Submissions[i]; firstWithID[s.StudentID] != "" {
			a.students.join(firstWithID[s.StudentID], s.Name)
		} else if s.StudentID != "" {
			firstWithID[s.StudentID] = s.Name
		}
	}
	for _, drafts := range c.Rules.Drafts {
		for _, name := range drafts {
			a.students.join(drafts[0], name)
		}
	}
	for _, ref := range c.Rules.OwnWork {
		if source := c.Sources[ref.Source]; source != nil && source.Origin == Batch {
			a.students.join(ref.Submission, source.Title)
		}
	}
	for i, group := range c.Rules.Groups {
		for _, name := range group {
			student := a.students.find(name)
			a.groups[student] = append(a.groups[student], i)
		}
	}
	studentNamed := map[string]string{}
	for i := range c.Submissions {
		name, student := FoldName(c.Submissions[i].Student()), a.students.find(c.Submissions[i].Name)
		if other, seen := studentNamed[name]; seen && other != student {
			a.namesakes[name] = true
		}
		studentNamed[name] = student
	}
	return a
}

func (a *authorship) ownWork(s *Submission, source *Source) bool {
	switch {
	case a.marked[Ref{Submission: s.Name, Source: source.ID}]:
		return true
	case source.Origin == Batch:
		return a.students.find(s.Name) == a.students.find(source.Title)
	case source.Origin == Library && source.Author != "":
		author := FoldName(source.Author)
		return author != "" && author == FoldName(s.Student()) && !a.namesakes[author]
	}
	return false
}

func (a *authorship) sameGroup(s *Submission, source *Source) bool {
	if source.Origin != Batch {
		return false
	}
	theirs := a.groups[a.students.find(source.Title)]
	return slices.ContainsFunc(a.groups[a.students.find(s.Name)], func(g int) bool { return slices.Contains(theirs, g) })
}
