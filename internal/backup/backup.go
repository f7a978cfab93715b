// Package backup writes and reads a home's backup: a gzipped tar of its database, settings,
// secrets and keys, encrypted by age under a passphrase. `age -d FILE | tar xz` opens one too.
package backup

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"filippo.io/age"
	"golang.org/x/text/unicode/norm"
)

// Pack writes the files below dir to w.
func Pack(ctx context.Context, w io.Writer, dir, passphrase string) error {
	if passphrase == "" {
		return errors.New("a backup needs a passphrase")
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
	return cmp.Or(archive.AddFS(os.DirFS(dir)), archive.Close(), compressed.Close(), encrypted.Close())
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

// Unpack writes a backup's files into dir, for their user only. It fails unless all of the
// backup is authentic.
func Unpack(ctx context.Context, r io.Reader, dir, passphrase string) error {
	identity, err := age.NewScryptIdentity(norm.NFC.String(passphrase))
	if err != nil {
		return errors.New("a backup needs a passphrase")
	}
	decrypted, err := age.Decrypt(r, identity)
	if errors.As(err, new(*age.NoIdentityMatchError)) {
		return errors.New("that is not this backup's passphrase")
	}
	if err != nil {
		return errors.New("that file is not a PeerDetect backup")
	}
	if err = untar(ctx, decrypted, dir); err != nil && ctx.Err() == nil && !errors.As(err, new(*fs.PathError)) {
		return fmt.Errorf("the backup is damaged: %w", err)
	}
	return err
}

func untar(ctx context.Context, r io.Reader, dir string) error {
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
		if header.Typeflag != tar.TypeReg {
			continue
		}
		if err := writeFile(ctx, filepath.Join(dir, header.Name), archive); err != nil {
			return err
		}
	}
}

func writeFile(ctx context.Context, path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(stoppable{ctx, file}, content)
	return cmp.Or(err, file.Close())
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
