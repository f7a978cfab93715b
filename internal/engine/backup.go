package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/peerdetect/peerdetect/internal/backup"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/library/scratch"
	"github.com/peerdetect/peerdetect/internal/message"
)

// ErrHomeInUse is Restore's answer when it would replace what the home holds.
var ErrHomeInUse error = message.New("home-in-use")

// Backup writes all of the home, its identity included, to a file under a passphrase. Other
// windows and commands may go on using the home. It needs room only where the file goes.
func (e *Engine) Backup(ctx context.Context, file, passphrase string) error {
	if !backup.MayReplace(file) {
		return message.New("backup-over-other-file", file)
	}
	database, err := scratch.New(filepath.Dir(file))
	if err != nil {
		return config.NotWritten(file, err)
	}
	defer database.Close()
	if err := e.library.CopyTo(ctx, database); errors.Is(err, library.ErrDiskFull) {
		return message.Wrap(err, "file-not-saved", file)
	} else if err != nil {
		return message.Wrap(err, "cannot-copy-data")
	}
	size, err := database.Size()
	if err != nil {
		return err
	}
	// The keys come second: one may be added meanwhile, but none that the database needs goes.
	identity, err := readIdentity(e.home)
	if err != nil {
		return err
	}
	return config.WriteWith(file, func(w io.Writer) error {
		return backup.Pack(ctx, w, io.NewSectionReader(database, 0, size), identity, passphrase)
	})
}

// Restore makes the home what it was when a backup was made, in the latest format. It changes
// nothing unless the whole backup is sound and the home is empty or may be replaced.
func (e *Engine) Restore(ctx context.Context, file, passphrase string, replace bool) error {
	packed, err := os.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		return message.New("no-file-at-path", file)
	}
	if err != nil {
		return err
	}
	defer packed.Close()
	if empty, err := e.library.Empty(ctx); !replace && (err != nil || !empty) {
		return cmp.Or(err, ErrHomeInUse)
	}
	database, err := scratch.New(e.home.Dir)
	if err != nil {
		return message.Wrap(err, "backup-not-stored")
	}
	defer database.Close()
	identity, err := backup.Unpack(ctx, packed, io.NewOffsetWriter(database, 0), passphrase)
	if err != nil {
		return err
	}
	switch err := library.PrepareRestore(ctx, database); {
	case errors.Is(err, library.ErrNotFound):
		return backup.ErrNotABackup
	case errors.Is(err, library.ErrNewer):
		return message.New("backup-from-newer")
	case errors.Is(err, library.ErrDamaged):
		return message.New("backup-holds-damage")
	case err != nil:
		return message.Wrap(err, "backup-not-stored")
	}
	return e.peer.Exclusively(ctx, func() error {
		if err := e.library.ReplaceWith(context.WithoutCancel(ctx), database); err != nil {
			return message.Wrap(err, "backup-not-stored")
		}
		return writeIdentity(e.home, identity)
	})
}

// readIdentity returns a home's settings, secrets and keys.
func readIdentity(home config.Home) (backup.Files, error) {
	names := []string{config.SettingsFile, config.SecretsFile}
	keys, err := os.ReadDir(home.Path(config.KeysFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, key := range keys {
		names = append(names, path.Join(config.KeysFolder, key.Name()))
	}
	files := backup.Files{}
	for _, name := range names {
		if data, err := os.ReadFile(home.Path(name)); err == nil {
			files[name] = data
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return files, nil
}

func writeIdentity(home config.Home, files backup.Files) error {
	for name, data := range files {
		if err := cmp.Or(os.MkdirAll(filepath.Dir(home.Path(name)), 0o700), config.WriteFile(home.Path(name), data)); err != nil {
			return err
		}
	}
	return nil
}
