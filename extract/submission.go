package extract

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A Batch is a set of submissions. Its files can be read until it is closed.
type Batch struct {
	// Submissions are in order of name.
	Submissions []Submission
	// Skipped holds the paths of what is nobody's work, such as receipts and lock files.
	Skipped []string

	opened []io.Closer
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
	// Author is the name of the student or group where an archive or folder says it.
	Author string
	// StudentID is the same for all the submissions of one student, and empty where unknown.
	StudentID string
	// Members are the students of a group, where the archive names them.
	Members []string
	// Attempt counts from 1 where a student has several, and is otherwise 0.
	Attempt int
	// Date is when the work was handed in, where the archive says so.
	Date  time.Time
	Files []File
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
		f.refusal = whyUnreadable(err)
	case info.IsDir() && isAppleDocument(f.Name):
		f.refusal = errApple
	case info.IsDir():
		f.refusal = errNotAFile
	default:
		f.Size, f.stream = info.Size(), !info.Mode().IsRegular()
	}
	return f
}

// Bytes reads the file, and is safe for concurrent use. An error's text is the reason to show
// to whoever checks it.
func (f File) Bytes() ([]byte, error) {
	switch {
	case f.refusal != nil:
		return nil, f.refusal
	case f.Size > maxFileSize:
		return nil, errTooLarge
	case f.open == nil:
		return nil, errEmpty
	}
	r, err := f.open()
	if err != nil {
		return nil, whyUnreadable(err)
	}
	defer r.Close()
	var data []byte
	if f.stream {
		data, err = io.ReadAll(io.LimitReader(r, maxFileSize+1))
	} else {
		data, err = readSized(r, f.Size)
	}
	switch {
	case err != nil:
		return nil, whyUnreadable(err)
	case len(data) > maxFileSize:
		return nil, errTooLarge
	}
	return data, nil
}

// readSized reads exactly size bytes and then the end, at which a zip checks its sum.
func readSized(r io.Reader, size int64) ([]byte, error) {
	data := make([]byte, size)
	if _, err := io.ReadFull(r, data); err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(r, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return nil, errDamaged
	}
	return data, nil
}

func whyUnreadable(err error) error {
	var onDisk *fs.PathError
	switch {
	case errors.Is(err, fs.ErrPermission):
		return errors.New("you do not have permission to read it; change its permissions or check a copy")
	case errors.As(err, &onDisk):
		return fmt.Errorf("it could not be read from the disk: %w", onDisk.Err)
	}
	return errDamaged
}
