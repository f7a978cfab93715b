// Package backup writes and reads a home's backup: a gzipped tar of its database, settings,
// secrets and keys, encrypted by age under a passphrase. `age -d FILE | tar xz` opens one too.
package backup

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"filippo.io/age"
	"golang.org/x/text/unicode/norm"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/message"
)

// ErrNotABackup is the answer for any other kind of file.
var ErrNotABackup error = message.New("not-our-backup")

// maxSmallFile bounds each file beside the database, since those are held in memory.
const maxSmallFile = 16 << 20

// Files holds a home's settings, secrets and keys, by their paths in it, written with slashes.
type Files map[string][]byte

// Pack writes a backup to w.
func Pack(ctx context.Context, w io.Writer, database *io.SectionReader, files Files, passphrase string) error {
	if passphrase == "" {
		return message.New("no-passphrase")
	}
	// Systems differ in how they type an accent, so the passphrase is normalized.
	recipient, err := age.NewScryptRecipient(norm.NFC.String(passphrase))
	if err != nil {
		return err
	}
	encrypted, err := age.Encrypt(w, recipient)
	if err != nil {
		return err
	}
	compressed := gzip.NewWriter(stoppable{ctx, encrypted})
	archive := tar.NewWriter(compressed)
	err = add(archive, config.DatabaseFile, database.Size(), database)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		err = cmp.Or(err, add(archive, name, int64(len(files[name])), bytes.NewReader(files[name])))
	}
	return cmp.Or(err, archive.Close(), compressed.Close(), encrypted.Close())
}

func add(archive *tar.Writer, name string, size int64, content io.Reader) error {
	if err := archive.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o600, ModTime: time.Now()}); err != nil {
		return err
	}
	_, err := io.Copy(archive, content)
	return err
}

// MayReplace reports whether a backup written to path would destroy nothing but an older one.
func MayReplace(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() == 0 {
		return true
	}
	_, err = age.ExtractHeader(file)
	return err == nil
}

// Unpack writes a backup's database to w and returns its other files. It fails unless all of the
// backup is authentic.
func Unpack(ctx context.Context, r io.Reader, w io.Writer, passphrase string) (Files, error) {
	identity, err := age.NewScryptIdentity(norm.NFC.String(passphrase))
	if err != nil {
		return nil, message.New("no-passphrase")
	}
	decrypted, err := age.Decrypt(r, identity)
	if errors.As(err, new(*age.NoIdentityMatchError)) {
		return nil, message.New("wrong-passphrase")
	}
	if err != nil {
		return nil, ErrNotABackup
	}
	files := Files{}
	if err = untar(decrypted, stoppable{ctx, w}, files); err != nil && ctx.Err() == nil && !errors.As(err, new(*fs.PathError)) {
		return nil, message.Wrap(err, "backup-damaged")
	}
	return files, err
}

func untar(r io.Reader, database io.Writer, files Files) error {
	compressed, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	archive := tar.NewReader(compressed)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, compressed) // age authenticates the end only once it is read
			return err
		}
		if err != nil {
			return err
		}
		if !filepath.IsLocal(header.Name) {
			return fs.ErrInvalid
		}
		switch name := path.Clean(header.Name); {
		case header.Typeflag != tar.TypeReg:
		case name == config.DatabaseFile:
			_, err = io.Copy(database, archive)
		case header.Size > maxSmallFile:
			err = fs.ErrInvalid
		case name == config.SettingsFile, name == config.SecretsFile, path.Dir(name) == config.KeysFolder:
			files[name], err = io.ReadAll(archive)
		}
		if err != nil {
			return err
		}
	}
}

// stoppable is a writer that fails once its context has ended.
type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(p)
}
