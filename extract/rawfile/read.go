// Package rawfile handles a file before it is parsed: its bytes, its name, its encoding and, in a
// zip, its entries. Sorting a class and reading a document share it, and so share their limits.
package rawfile

import (
	"errors"
	"io"
	"io/fs"

	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

// The limits that docs/formats.md states.
const (
	MaxSize     = 512 << 20
	MaxTextSize = 64 << 20 // about 20,000 pages
)

// Read returns the bytes of a file that claims the given size, or the reason why it cannot.
func Read(open func() (io.ReadCloser, error), size int64) ([]byte, error) {
	if size > MaxSize {
		return nil, reason.ErrTooLarge
	}
	r, err := open()
	if err != nil {
		return nil, WhyUnreadable(err)
	}
	defer r.Close()
	data, err := readSized(r, size)
	if err != nil {
		return nil, WhyUnreadable(err)
	}
	return data, nil
}

// ReadStream is Read for a file whose size is not known, such as a pipe.
func ReadStream(open func() (io.ReadCloser, error)) ([]byte, error) {
	r, err := open()
	if err != nil {
		return nil, WhyUnreadable(err)
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	switch {
	case err != nil:
		return nil, WhyUnreadable(err)
	case len(data) > MaxSize:
		return nil, reason.ErrTooLarge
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
		return nil, reason.ErrDamaged
	}
	return data, nil
}

// WhyUnreadable turns an error from opening or reading a file into the reason to show.
func WhyUnreadable(err error) error {
	var onDisk *fs.PathError
	switch {
	case errors.Is(err, fs.ErrPermission):
		return message.New("file-not-permitted")
	case errors.As(err, &onDisk):
		return message.Wrap(onDisk.Err, "file-unreadable-on-disk")
	}
	return reason.ErrDamaged
}
