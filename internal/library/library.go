// Package library keeps a home's documents, index, records and past checks in one SQLite
// file. Every change is one transaction, so a kill at any moment leaves the file whole.
package library

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"

	"github.com/gofrs/flock"

	"github.com/peerdetect/peerdetect/internal/index"
	"github.com/peerdetect/peerdetect/internal/message"
)

// ErrNotFound is returned for a document, check or file that is not stored.
var ErrNotFound error = message.New("not-stored")

// ErrNewer is returned for a database whose schema this version does not know.
var ErrNewer error = message.New("data-newer")

// Library is an open database. It is safe for concurrent use, also by several processes.
type Library struct {
	db   database
	path string
}

// Open opens the database at path, creating it when it is missing and migrating it when it is
// older. One that a newer version wrote is refused, untouched.
func Open(ctx context.Context, path string) (*Library, error) {
	l := &Library{path: path}
	if err := l.open(ctx); err != nil {
		return nil, message.Wrap(err, "data-not-opened", path)
	}
	// Where this fails, as on a full disk, the first search meets the old index and tries again.
	_ = l.clearOutdatedIndex(ctx)
	_ = l.clearOutdatedSketches(ctx)
	return l, nil
}

func (l *Library) open(ctx context.Context) error {
	if err := createPrivate(l.path); err != nil {
		return err
	}
	// Opens take turns, in every version, so that none comes in the middle of a migration.
	lock := flock.New(l.path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	format, err := l.connect(ctx)
	if err != nil {
		return err
	}
	if _, err := os.Stat(l.safetyCopy()); format == latestFormat() && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := l.db.Close(); err != nil {
		return err
	}
	if format > latestFormat() {
		return ErrNewer
	}
	if err := upgrade(ctx, l.path); err != nil {
		return err
	}
	_, err = l.connect(ctx)
	return err
}

func (l *Library) connect(ctx context.Context) (format int, err error) {
	if l.db, format, err = connect(ctx, addressOf(l.path, shared)); lacksRoom(err) {
		if db, format, err := connect(ctx, addressOf(l.path, onFullDisk)); err == nil {
			l.db = db
			return format, nil
		}
	}
	return format, err
}

// createPrivate makes the file readable by its user only; SQLite gives its journal the same
// mode. An existing file is not opened: closing it would drop this process's SQLite locks.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// Close closes the database.
func (l *Library) Close() error { return l.db.Close() }

// write runs change in one transaction, which holds the write lock from its start. If it meets
// damage in the index, the index is cleared, so that the same change succeeds the next time.
func (l *Library) write(ctx context.Context, change func(*sql.Tx) error) error {
	err := l.transact(ctx, change)
	if errors.Is(err, index.ErrDamaged) {
		return cmp.Or(l.clearIndex(ctx, everySpace), errIndexCleared)
	}
	return err
}

// writeIndexed is write for a change that touches the index and may safely be run twice.
func (l *Library) writeIndexed(ctx context.Context, change func(*sql.Tx) error) error {
	if err := l.write(ctx, change); !errors.Is(err, errIndexCleared) {
		return err
	}
	return l.write(ctx, change)
}

func (l *Library) transact(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := l.db.BeginTx(ctx, nil)
	if err != nil {
		return inWords(err)
	}
	defer func() { _ = tx.Rollback() }() // fails only when the transaction has already ended
	if err := change(tx); err != nil {
		return inWords(err)
	}
	return inWords(tx.Commit())
}

// erase is writeIndexed for a change that deletes users' text: it also leaves no trace.
func (l *Library) erase(ctx context.Context, change func(*sql.Tx) error) error {
	if err := l.writeIndexed(ctx, change); err != nil {
		return err
	}
	return l.removeTraces(ctx)
}

// removeTraces empties the places where deleted data would stay: a migration's safety copy, the
// pages of an abandoned index, and the write-ahead log.
func (l *Library) removeTraces(ctx context.Context) error {
	if err := cmp.Or(l.removeSafetyCopy(), l.reclaimAbandoned(ctx)); err != nil {
		return message.Wrap(err, "traces-not-removed")
	}
	var busy, pages, moved int
	if err := l.db.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &pages, &moved); err != nil {
		return message.Wrap(err, "traces-not-removed")
	}
	if busy != 0 {
		return message.New("traces-stay")
	}
	return nil
}

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// selectAll runs a query and returns what scan makes of each row.
func selectAll[T any](ctx context.Context, q querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, inWords(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var one T
		if err := scan(rows, &one); err != nil {
			return nil, inWords(err)
		}
		all = append(all, one)
	}
	return all, inWords(rows.Err())
}

// column is the scan function for a query of one column.
func column[T any](rows *sql.Rows, value *T) error { return rows.Scan(value) }

// first returns the first row of a selectAll, or ErrNotFound.
func first[T any](rows []T, err error) (T, error) {
	var none T
	if err != nil {
		return none, err
	}
	if len(rows) == 0 {
		return none, ErrNotFound
	}
	return rows[0], nil
}
