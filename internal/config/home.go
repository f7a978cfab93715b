// Package config finds the home folder and reads and writes its settings and secrets.
package config

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/peerdetect/peerdetect/internal/message"
)

// The entries of a home that a backup holds. Anything else in it can be made again.
const (
	DatabaseFile = "peerdetect.db"
	SettingsFile = "config.json"
	SecretsFile  = "secrets.json"
	KeysFolder   = "keys"
)

// Home is the folder that holds everything one user has stored.
type Home struct{ Dir string }

// Find names the home at dir, or else at $PEERDETECT_HOME, or else in the system's usual
// place. It creates nothing.
func Find(dir string) (Home, error) {
	dir = cmp.Or(dir, os.Getenv("PEERDETECT_HOME"))
	if dir == "" {
		base, err := os.UserConfigDir()
		if err != nil {
			return Home{}, message.Wrap(err, "no-place-for-home")
		}
		dir = filepath.Join(base, "peerdetect")
	}
	dir, err := filepath.Abs(dir)
	return Home{Dir: dir}, err
}

// Open finds the home and creates its folder, for its user only, when it is missing.
func Open(dir string) (Home, error) {
	home, err := Find(dir)
	if err != nil {
		return Home{}, err
	}
	if err := os.MkdirAll(home.Dir, 0o700); err != nil {
		return Home{}, message.Wrap(err, "home-not-created")
	}
	return home, nil
}

// Path returns the path of an entry of the home.
func (h Home) Path(name ...string) string {
	return filepath.Join(h.Dir, filepath.Join(name...))
}

// ReaderCache returns the folder for the compiled PDF reader. It holds no user data and
// takes seconds to fill, so all of a user's homes share it where that is possible.
func (h Home) ReaderCache() string {
	if base, err := os.UserCacheDir(); err == nil {
		if dir := filepath.Join(base, "peerdetect"); os.MkdirAll(dir, 0o700) == nil {
			return dir
		}
	}
	return h.Path("cache")
}

// WriteFile replaces a file in one step, readable by its user only: a kill or a full disk
// leaves the old content whole.
func WriteFile(path string, data []byte) error {
	return WriteWith(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteWith is WriteFile for content that a function writes.
func WriteWith(path string, write func(io.Writer) error) error {
	tmp, err := os.CreateTemp(filepath.Dir(path), ".peerdetect-*")
	if err != nil {
		return NotWritten(path, err)
	}
	defer os.Remove(tmp.Name())
	if err := cmp.Or(write(tmp), tmp.Sync(), tmp.Close()); err != nil {
		if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == tmp.Name() {
			return NotWritten(path, failed)
		}
		return err
	}
	if err := os.Rename(tmp.Name(), path); err != nil {
		return NotWritten(path, err)
	}
	return nil
}

// NotWritten tells why a file could not be written, given the system's error about the temporary
// file beside it, whose name means nothing to the user.
func NotWritten(path string, err error) error {
	return message.Wrap(cmp.Or(errors.Unwrap(err), err), "file-not-saved", path)
}
