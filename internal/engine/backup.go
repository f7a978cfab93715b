package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/peerdetect/peerdetect/internal/backup"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
)

// ErrHomeInUse is Restore's answer when it would replace what the home holds.
var ErrHomeInUse error = message.New("home-in-use")

// Backup writes all of the home, its identity included, to a file under a passphrase. Other
// windows and commands may go on using the home.
func (e *Engine) Backup(ctx context.Context, path, passphrase string) error {
	if !backup.MayReplace(path) {
		return message.New("backup-over-other-file", path)
	}
	return e.withScratch(ctx, func(scratch config.Home) error {
		// The keys come second: one may be added meanwhile, but none that the database needs goes.
		if err := e.library.CopyTo(ctx, scratch.Path(config.DatabaseFile)); err != nil {
			return message.Wrap(err, "cannot-copy-data")
		}
		if err := copyIdentity(e.home, scratch); err != nil {
			return err
		}
		return config.WriteWith(path, func(w io.Writer) error { return backup.Pack(ctx, w, scratch.Dir, passphrase) })
	})
}

// Restore makes the home what it was when a backup was made. It changes nothing unless the
// whole backup is sound and the home is empty or may be replaced.
func (e *Engine) Restore(ctx context.Context, path, passphrase string, replace bool) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return message.New("no-file-at-path", path)
	}
	if err != nil {
		return err
	}
	defer file.Close()
	if empty, err := e.library.Empty(ctx); !replace && (err != nil || !empty) {
		return cmp.Or(err, ErrHomeInUse)
	}
	return e.withScratch(ctx, func(scratch config.Home) error {
		if err := backup.Unpack(ctx, file, scratch.Dir, passphrase); err != nil {
			return err
		}
		database := scratch.Path(config.DatabaseFile)
		if err := verifyBackup(ctx, database); err != nil {
			return err
		}
		return e.peer.Exclusively(ctx, func() error {
			if err := e.library.ReplaceWith(context.WithoutCancel(ctx), database); err != nil {
				return message.Wrap(err, "backup-not-stored")
			}
			return copyIdentity(scratch, e.home)
		})
	})
}

func verifyBackup(ctx context.Context, database string) error {
	if _, err := os.Stat(database); err != nil {
		return message.New("not-our-backup")
	}
	restored, err := library.Open(ctx, database)
	if errors.Is(err, library.ErrNewer) {
		return message.New("backup-from-newer")
	}
	if err != nil {
		return err
	}
	return cmp.Or(restored.Verify(ctx), restored.Close())
}

// copyIdentity gives one home the settings, secrets and keys of another.
func copyIdentity(from, to config.Home) error {
	names := []string{config.SettingsFile, config.SecretsFile}
	keys, err := os.ReadDir(from.Path(config.KeysFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, key := range keys {
		names = append(names, filepath.Join(config.KeysFolder, key.Name()))
	}
	for _, name := range names {
		data, err := os.ReadFile(from.Path(name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(to.Path(name)), 0o700), config.WriteFile(to.Path(name), data)); err != nil {
			return err
		}
	}
	return nil
}

// withScratch lends an empty folder for an unencrypted copy of the home. It lies inside the
// home, which is private and on the right disk, and what a kill left there goes first.
func (e *Engine) withScratch(ctx context.Context, use func(config.Home) error) error {
	lock := flock.New(e.home.Path("scratch.lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	dir := e.home.Path("scratch")
	if err := cmp.Or(os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
		return err
	}
	return cmp.Or(use(config.Home{Dir: dir}), os.RemoveAll(dir))
}
