package library

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/peerdetect/peerdetect/internal/message"
)

//go:embed schema
var schema embed.FS

// A migration takes the database from one format to the next. The files in schema/N, in order of
// name, change the tables into those of format N; convert then rewrites what SQL cannot.
type migration struct {
	convert func(context.Context, *sql.Tx) error
}

// migrations lists the steps to format 1, 2 and so on. The format is SQLite's user_version.
func migrations() []migration {
	return []migration{
		// 1: the first release.
		{},
		// 2: contents, documents and people are separate; submissions have ids; messages are data.
		{convert: convertToFormat2},
	}
}

func latestFormat() int { return len(migrations()) }

// upgrade takes the file at path to the latest format, or finishes an upgrade that was killed. It
// works alone: an older program that had the file open would go on writing its own format.
func upgrade(ctx context.Context, path string) error {
	db, format, err := connect(ctx, addressOf(path, alone))
	if err == nil {
		db.SetMaxOpenConns(1)
		l := &Library{db: db, path: path}
		err = cmp.Or(l.upgradeFrom(ctx, format), inWords(db.Close()))
	}
	switch {
	case errors.Is(err, errBusy):
		return message.New("older-version-running")
	case lacksRoom(err) && format > 0:
		return message.Wrap(err, "upgrade-needs-room")
	}
	return err
}

func (l *Library) upgradeFrom(ctx context.Context, format int) error {
	if format == 0 {
		if _, err := l.db.ExecContext(ctx, "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
		return cmp.Or(l.migrate(ctx, 0), l.removeSafetyCopy())
	}
	if _, err := l.db.ExecContext(ctx, "BEGIN EXCLUSIVE; COMMIT"); err != nil {
		return err
	}
	if format < latestFormat() {
		err := l.makeSafetyCopy(ctx)
		if err == nil {
			err = l.migrate(ctx, format)
		}
		if err != nil { // the step that failed was rolled back
			return errors.Join(err, l.removeSafetyCopy())
		}
	}
	return l.confirmUpgrade(ctx)
}

func (l *Library) safetyCopy() string { return l.path + ".before-upgrade" }

// makeSafetyCopy copies pages, not rows, so that a damaged index does not stop it.
func (l *Library) makeSafetyCopy(ctx context.Context) error {
	if err := cmp.Or(l.removeSafetyCopy(), removeFormat1Scratch(filepath.Dir(l.path)), createPrivate(l.safetyCopy())); err != nil {
		return err
	}
	return l.db.copyPages(ctx, pageCopier.NewBackup, addressOf(l.safetyCopy(), "_pragma=journal_mode(OFF)"))
}

func (l *Library) removeSafetyCopy() error {
	for _, suffix := range []string{"-wal", "-shm", "-journal", ""} {
		if err := os.Remove(l.safetyCopy() + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// confirmUpgrade reads the result back from the disk, and removes the safety copy. If the result
// is damaged where the copy is not, the copy is put back first.
func (l *Library) confirmUpgrade(ctx context.Context) error {
	// Both need room. Without it the log stays, and the pages are reclaimed by a later erasure.
	reclaimed := l.reclaimAbandoned(ctx) == nil
	_, _ = l.db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE); PRAGMA shrink_memory")
	err := l.db.checkPages(ctx, allTables)
	if err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
	if err == nil || !reclaimed {
		return l.removeSafetyCopy()
	}
	address := addressOf(l.safetyCopy(), "immutable=1")
	before, format, err := connect(ctx, address)
	if err == nil {
		err = cmp.Or(before.checkPages(ctx, allTables), before.Close())
	}
	if errors.Is(err, ErrDamaged) || err == nil && format == 0 {
		return l.removeSafetyCopy() // the damage is older, and what is sound must still open
	}
	if err == nil {
		err = l.db.copyPages(ctx, pageCopier.NewRestore, address)
	}
	if err != nil {
		return err
	}
	return cmp.Or[error](l.removeSafetyCopy(), message.New("upgrade-undone"))
}

// migrate takes the database from a format to the latest, each step in one transaction, which is
// undone if it has lost anything.
func (l *Library) migrate(ctx context.Context, from int) error {
	if from > 0 && from < latestFormat() {
		if err := l.abandonDamagedIndex(ctx); err != nil {
			return err
		}
	}
	for format := from + 1; format <= latestFormat(); format++ {
		err := l.transact(ctx, func(tx *sql.Tx) error {
			step := migrations()[format-1]
			if format == 1 {
				return step.apply(ctx, tx, format)
			}
			before, err := takeCensus(ctx, tx)
			if err != nil {
				return err
			}
			if err := step.apply(ctx, tx, format); err != nil {
				return err
			}
			after, err := takeCensus(ctx, tx)
			if err == nil && after != before {
				return message.New("upgrade-undone")
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// takeCensus counts what every format has and no migration may lose.
func takeCensus(ctx context.Context, tx *sql.Tx) (string, error) {
	return first(selectAll(ctx, tx, column[string], `SELECT json_array((SELECT count(*) FROM documents),
		(SELECT count(*) FROM checks), (SELECT total(submissions) FROM checks), (SELECT count(*) FROM check_evidence),
		(SELECT count(*) FROM blobs), (SELECT count(*) FROM communities), (SELECT count(*) FROM statements),
		(SELECT count(*) FROM publications), (SELECT count(*) FROM publication_fingerprints))`))
}

func (m migration) apply(ctx context.Context, tx *sql.Tx, format int) error {
	files, err := fs.Glob(schema, fmt.Sprintf("schema/%d/*.sql", format))
	if err != nil {
		return err
	}
	for _, file := range files {
		statements, err := schema.ReadFile(file)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	if m.convert != nil {
		if err := m.convert(ctx, tx); err != nil {
			return err
		}
	}
	_, err = tx.ExecContext(ctx, fmt.Sprintf("PRAGMA user_version = %d", format))
	return err
}
