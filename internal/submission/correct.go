package submission

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/person"
)

// A Correction is one change that the user makes to the sorting.
type Correction struct {
	Action Action `json:"action"`
	// Submissions are named as they are after the corrections before this one.
	Submissions []string `json:"submissions"`
	// Name is the new name for Rename, and for Merge unless it is empty.
	Name string `json:"name,omitempty"`
}

// An Action is what a Correction does.
type Action string

// The actions.
const (
	// Split takes apart what was joined: a guessed group into its members, several files into a
	// submission each, and a lone file from the student whose version it was taken for.
	Split Action = "split"
	// Merge makes one submission of several, under the first one's name.
	Merge Action = "merge"
	// Rename gives one submission another name.
	Rename Action = "rename"
	// LeaveOut moves the files of submissions to Batch.Skipped.
	LeaveOut Action = "leave-out"
)

// Correct applies corrections in order. The same paths and corrections always give the same batch.
// An error is a message, and leaves the batch as it was.
func (b *Batch) Correct(corrections ...Correction) error {
	draft := Batch{Submissions: slices.Clone(b.Submissions), Skipped: slices.Clone(b.Skipped)}
	for _, c := range corrections {
		if err := draft.apply(c); err != nil {
			return err
		}
		draft.forgetLoneVersions()
		draft.order()
	}
	b.Submissions, b.Skipped = draft.Submissions, draft.Skipped
	return nil
}

func (b *Batch) apply(c Correction) error {
	var chosen []Submission
	for _, name := range c.Submissions {
		i := b.index(name)
		if i < 0 {
			return message.New("sorting-no-such-submission", name)
		}
		chosen = append(chosen, b.Submissions[i])
		b.Submissions = slices.Delete(b.Submissions, i, i+1)
	}
	name := strings.TrimSpace(cleanName(c.Name))
	switch {
	case b.index(name) >= 0:
		return message.New("sorting-name-taken", name)
	case c.Action == Rename && name == "":
		return message.New("sorting-name-empty")
	case c.Action == Rename && len(chosen) == 1:
		b.Submissions = append(b.Submissions, renamed(chosen[0], name))
	case c.Action == Merge && len(chosen) > 0:
		b.Submissions = append(b.Submissions, renamed(merged(chosen), name))
	case c.Action == Split:
		for _, s := range chosen {
			b.Submissions = append(b.Submissions, split(s)...)
		}
	case c.Action == LeaveOut:
		for _, s := range chosen {
			b.skipAll(s.Files, message.New("skipped-by-user"))
		}
	default:
		return message.New("sorting-bad-correction")
	}
	return nil
}

func (b *Batch) index(name string) int {
	return slices.IndexFunc(b.Submissions, func(s Submission) bool { return s.Name == name })
}

// renamed also renames a student who was known only by the name of a folder.
func renamed(s Submission, name string) Submission {
	if name == "" {
		return s
	}
	if s.Name = name; s.Group != "" {
		s.Group = name
	} else if len(s.People) == 1 && s.People[0].System == "" {
		s.People = []person.Person{{Name: name}}
	}
	return s
}

func merged(parts []Submission) Submission {
	s := Submission{Name: parts[0].Name, Group: parts[0].Group}
	for _, part := range parts {
		s.Files = append(s.Files, part.Files...)
		for _, p := range part.People {
			if !slices.Contains(s.People, p) {
				s.People = append(s.People, p)
			}
		}
		if part.Date.After(s.Date) {
			s.Date = part.Date
		}
		if s.Series == "" && part.Series != "" {
			// Its student's other versions stay theirs, and as much of a guess as they were.
			if s.Series = part.Series; part.Guess == GuessedVersions {
				s.Guess = GuessedVersions
			}
		}
	}
	return s
}

func split(s Submission) (parts []Submission) {
	switch {
	case len(s.members) > 0:
		return s.members
	case len(s.Files) == 1:
		s.Series, s.Attempt, s.Guess = "", 0, ""
		return []Submission{s}
	}
	for _, f := range s.Files {
		parts = append(parts, Submission{Name: rawfile.Stem(f.Name), Date: s.Date, Files: []File{f}})
	}
	return parts
}

// forgetLoneVersions drops the guess from a version that has no other left.
func (b *Batch) forgetLoneVersions() {
	versions := map[string]int{}
	for _, s := range b.Submissions {
		versions[s.Series]++
	}
	for i := range b.Submissions {
		if s := &b.Submissions[i]; s.Guess == GuessedVersions && versions[s.Series] == 1 {
			s.Series, s.Guess = "", ""
		}
	}
}
