package format1

import (
	"cmp"
	"slices"

	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
)

// students is format 1's rule for which submissions, by name, are one student's.
type students map[string]string

func (p students) find(name string) string {
	for p[name] != "" {
		name = p[name]
	}
	return name
}

func (p students) join(a, b string) {
	if a, b = p.find(a), p.find(b); a != b {
		p[a] = b
	}
}

func studentsOf(old *check) students {
	p, firstWithID := students{}, map[string]string{}
	for _, s := range old.Submissions {
		if s.StudentID != "" {
			firstWithID[s.StudentID] = cmp.Or(firstWithID[s.StudentID], s.Name)
			p.join(s.Name, firstWithID[s.StudentID])
		}
	}
	for _, drafts := range old.Rules.Drafts {
		for _, name := range drafts {
			p.join(name, drafts[0])
		}
	}
	for _, ref := range old.Rules.OwnWork {
		if source := old.Sources[ref.Source]; source != nil && source.Origin == result.Batch {
			p.join(ref.Submission, source.Title)
		}
	}
	return p
}

// student returns the one name by which format 1 knew whoever handed in a submission.
func (s submission) student() string { return person.Fold(cmp.Or(s.Author, s.Name)) }

// ownWork says, for each match of each submission, whether format 1 took it for the student's own.
func ownWork(old *check) [][]bool {
	p := studentsOf(old)
	own := make([][]bool, len(old.Submissions))
	studentNamed, namesakes := map[string]string{}, map[string]bool{}
	for _, s := range old.Submissions {
		if other, seen := studentNamed[s.student()]; seen && other != p.find(s.Name) {
			namesakes[s.student()] = true
		}
		studentNamed[s.student()] = p.find(s.Name)
	}
	for i, s := range old.Submissions {
		name := s.student()
		for _, match := range s.Matches {
			source := cmp.Or(old.Sources[match.Source], &source{})
			own[i] = append(own[i], slices.Contains(old.Rules.OwnWork, result.Ref{Submission: s.Name, Source: source.ID}) ||
				source.Origin == result.Batch && p.find(s.Name) == p.find(source.Title) ||
				source.Origin == result.Library && name != "" && !namesakes[name] && person.Fold(source.Author) == name)
		}
	}
	return own
}

// keepOwnWork makes today's rule, which goes by the person, decide as format 1's did by the name.
// A library source gets the people of the student whose name it bears. Where that would move a
// score, it gets none, and is marked as the own work of just those whose it was.
func keepOwnWork(c *result.Check, old []submission, own [][]bool) {
	named := map[string][]person.Person{}
	for i, s := range old {
		if name := s.student(); named[name] == nil {
			for _, student := range c.Submissions[i].Students() {
				named[name] = append(named[name], person.Person{Name: student.Name})
			}
		}
	}
	for _, source := range c.Sources {
		if author := person.Fold(source.Author); source.Origin == result.Library && author != "" {
			source.People = named[author]
		}
	}
	was := map[result.Ref]bool{}
	for i, s := range c.Submissions {
		for m, match := range s.Matches {
			was[result.Ref{Submission: s.ID, Source: match.Source}] = own[i][m]
		}
	}
	for _, ref := range disagreements(c, was) {
		if !was[ref] {
			c.Sources[ref.Source].People = nil
		}
	}
	for _, ref := range disagreements(c, was) {
		c.Rules.OwnWork = result.With(c.Rules.OwnWork, ref, was[ref])
	}
}

func disagreements(c *result.Check, was map[result.Ref]bool) (refs []result.Ref) {
	for _, score := range result.Judge(c).Scores {
		for _, s := range score.Sources {
			if ref := (result.Ref{Submission: score.Submission.ID, Source: s.Source.ID}); s.OwnWork != was[ref] {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}
