package result

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/message"
)

// Guess is what was assumed of a submission from the names of files or folders alone.
type Guess string

// The kinds of guess, as package submission makes them. The values are public, in the JSON.
const (
	GuessedFiles    Guess = "files"    // its files are one student's
	GuessedVersions Guess = "versions" // the submissions of its Series are one student's
	GuessedGroup    Guess = "group"    // its People, who handed in identical files, are a group
)

// FilePair is two files of a submission that share text.
type FilePair struct {
	A     string  `json:"a"`
	B     string  `json:"b"`
	Share float64 `json:"share"` // of A's words, which is the larger share
}

// SkippedFile is a file that came with the class and was not checked.
type SkippedFile struct {
	Path   string           `json:"path"`
	Reason *message.Message `json:"reason"`
}

// Skip adds to the skipped files those that are not listed yet.
func (c *Check) Skip(files []SkippedFile) {
	listed := map[string]bool{}
	for _, file := range c.Skipped {
		listed[file.Path] = true
	}
	c.Skipped = slices.Concat(c.Skipped, slices.DeleteFunc(slices.Clone(files), func(file SkippedFile) bool { return listed[file.Path] }))
}

// SetApart says whether a submission is by another student than the rest of its Series.
func (r *Rules) SetApart(submission string, apart bool) { r.Apart = With(r.Apart, submission, apart) }

// noteGuesses says where a score is as low as it is only if a guess was right.
func (s *Score) noteGuesses() {
	sub := s.Submission
	var files, versions float64
	for _, pair := range sub.Alike {
		files = max(files, pair.Share)
		s.Guesses = append(s.Guesses, message.New("guessed-files-pair", pair.A, pair.B, Percent(pair.Share)))
	}
	for _, source := range s.Sources {
		if source.Guessed && source.Exclusion == ExcludedOwnWork && source.Matched > 0 {
			versions = max(versions, source.Matched)
			s.Guesses = append(s.Guesses, message.New("guessed-versions-pair", sub.Name, source.Source.Title, Percent(source.Matched)))
		}
	}
	if sub.Guess == GuessedGroup {
		s.Guesses = append(s.Guesses, message.New("guessed-group-members", strings.Join(sub.Members(), "; ")))
		s.Warnings = append(s.Warnings, message.New("guessed-group-match"))
	}
	if files > 0 {
		s.Warnings = append(s.Warnings, message.New("guessed-files-match", Percent(files)))
	}
	if versions > 0 {
		s.Warnings = append(s.Warnings, message.New("guessed-versions-match", Percent(versions)))
	}
}
