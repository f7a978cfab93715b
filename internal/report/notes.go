package report

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
)

// mayReachStudent reports whether a report is of a kind that students are given: one about a
// single student, as is every report on a check of one thesis, or one with hidden names.
func (o Options) mayReachStudent() bool {
	return o.Student != "" || o.HideNames
}

// withoutPrivateNotes returns a copy of a check from which a student's copy is written. The notes
// go before anything is laid out, so not even the choice of passages tells of them.
func withoutPrivateNotes(c *result.Check) *result.Check {
	copied := *c
	copied.Rules.Notes = slices.DeleteFunc(slices.Clone(c.Rules.Notes), isPrivate)
	return &copied
}

func isPrivate(note result.Note) bool { return note.Text != "" && !note.ForStudent }

// privacyNotice warns, on the first page, of a report that must not be handed to a student.
func (s *scope) privacyNotice() []doc.Block {
	for _, score := range s.scores {
		for _, source := range score.Sources {
			if slices.ContainsFunc(source.Passages, func(p result.JudgedPassage) bool { return isPrivate(p.Note) }) {
				return []doc.Block{{Notice: doc.Toned(doc.Strong, s.T("This report holds the professor's private notes. It is not for students."))}}
			}
		}
	}
	return nil
}

// noteLabel returns the words that go before a note.
func (s *scope) noteLabel(note result.Note) string {
	if note.ForStudent {
		return s.T("Professor's note:")
	}
	return s.T("Private note:")
}
