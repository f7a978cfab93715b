// Package submission sorts files, folders and the archives of learning platforms into submissions,
// each with the people who handed it in. It parses no document.
package submission

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/person"
)

// A Batch is a set of submissions. Its files can be read until it is closed.
type Batch struct {
	// Submissions are in order of name.
	Submissions []Submission
	// Skipped is what is nobody's work, such as receipts and lock files, in order of path.
	Skipped []Skipped

	opened []io.Closer
}

// Skipped is a file that is not checked.
type Skipped struct {
	Path   string           `json:"path"`
	Reason *message.Message `json:"reason"`
}

// Guessed reports whether some of the sorting rests on names alone, and so should be shown before
// the check.
func (b *Batch) Guessed() bool {
	return slices.ContainsFunc(b.Submissions, func(s Submission) bool { return s.Guess != "" })
}

// Close releases the archives that the batch's files are in.
func (b *Batch) Close() error {
	var errs []error
	for _, c := range b.opened {
		errs = append(errs, c.Close())
	}
	b.opened = nil
	return errors.Join(errs...)
}

// A Submission is the work of one student or group: one file or more.
type Submission struct {
	// Name is unique in the batch.
	Name string
	// People are who handed it in, where an archive or folder says so; of a group, its members.
	// It is nil where only a file's name is known.
	People []person.Person
	// Group is the name of the group, for work handed in as one.
	Group string
	// Series is the same for all of one student's attempts in this batch, and empty where unknown.
	Series string
	// Attempt counts from 1 where a student has several, and is otherwise 0.
	Attempt int
	// Date is when the work was handed in, where the archive says so.
	Date  time.Time
	Files []File
	// Guess is empty where a platform or the user said whose the files are, or each stands alone.
	Guess Guess

	members []Submission // that a guessed group was made of
}

// A Guess is something about a submission that was taken from the names of files or folders. If it
// is wrong, it joins the work of several students, so a check must say where the joined files match.
type Guess string

// The kinds of Guess.
const (
	// GuessedFiles means that the files of a folder or zip were taken for one student's.
	GuessedFiles Guess = "files"
	// GuessedVersions means that the submissions of one Series were taken for one student's.
	GuessedVersions Guess = "versions"
	// GuessedGroup means that the People, who handed in identical files, were taken for a group.
	GuessedGroup Guess = "group"
)

// Message says what was guessed, or is nil if nothing was.
func (g Guess) Message() *message.Message {
	switch g {
	case GuessedFiles:
		return message.New("guessed-one-student")
	case GuessedVersions:
		return message.New("guessed-versions")
	case GuessedGroup:
		return message.New("guessed-group")
	}
	return nil
}

// A File is a file of a submission.
type File struct {
	// Name is what the student called it.
	Name string
	// Path is its place on disk, or that of its archive followed by "/" and the entry.
	Path string
	Size int64

	open    func() (io.ReadCloser, error)
	stream  bool // its size is not known
	refusal error
}

// FileAt returns the file at a path, which may be a pipe. If there is none, [File.Bytes] says so.
func FileAt(path string) File {
	f := File{Name: cleanName(filepath.Base(path)), Path: path, open: func() (io.ReadCloser, error) { return os.Open(path) }}
	switch info, err := os.Stat(path); {
	case err != nil:
		f.refusal = rawfile.WhyUnreadable(err)
	case info.IsDir() && isAppleDocument(f.Name):
		f.refusal = reason.ErrApple
	case info.IsDir():
		f.refusal = reason.ErrNotAFile
	default:
		f.Size, f.stream = info.Size(), !info.Mode().IsRegular()
	}
	return f
}

// Bytes reads the file, and is safe for concurrent use. An error is a message: the reason to show
// to whoever checks it.
func (f File) Bytes() ([]byte, error) {
	switch {
	case f.refusal != nil:
		return nil, f.refusal
	case f.open == nil:
		return nil, reason.ErrEmpty
	}
	if f.stream {
		return rawfile.ReadStream(f.open)
	}
	return rawfile.Read(f.open, f.Size)
}
