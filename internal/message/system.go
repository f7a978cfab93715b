package message

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"runtime"
	"syscall"
)

// Of returns what an error has to tell the user, or nil for no error. The system's common errors
// get a code; any other that holds no Message keeps its own words.
func Of(err error) *Message {
	switch e := err.(type) { //nolint:errorlint // each layer of the error becomes one of the message
	case nil:
		return nil
	case *Message:
		return e
	case *fs.PathError:
		return Wrap(e.Err, "at-path", e.Path)
	case interface{ Unwrap() []error }:
		var items []*Message
		for _, item := range e.Unwrap() {
			items = append(items, Of(item))
		}
		return Join(items...)
	}
	if inner, ok := errors.AsType[*Message](err); ok {
		return inner
	}
	if known := ofSystem(err); known != nil {
		return known
	}
	return Verbatim(err.Error())
}

func ofSystem(err error) *Message {
	const sharingViolation, handleDiskFull, diskFull = 32, 39, 112 // Windows' error numbers
	onWindows := func(number syscall.Errno) bool { return runtime.GOOS == "windows" && errors.Is(err, number) }
	switch {
	case errors.Is(err, context.Canceled):
		return New("stopped")
	case errors.Is(err, context.DeadlineExceeded):
		return New("timed-out")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return New("cut-short")
	case errors.Is(err, fs.ErrNotExist):
		return New("no-such-file")
	case errors.Is(err, fs.ErrPermission):
		return New("permission-denied")
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), onWindows(handleDiskFull), onWindows(diskFull):
		return New("no-space-left")
	case errors.Is(err, syscall.EROFS):
		return New("read-only-disk")
	case errors.Is(err, syscall.EISDIR):
		return New("is-a-directory")
	case errors.Is(err, syscall.EADDRINUSE):
		return New("address-in-use")
	case onWindows(sharingViolation):
		return New("file-in-use")
	}
	return nil
}
