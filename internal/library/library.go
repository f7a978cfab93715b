// Package library keeps a home's documents, index, records and past checks in one SQLite
// file. Every change is one transaction, so a kill at any moment leaves the file whole.
package library

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver
)

// ErrNotFound is returned for a document, check or file that is not stored.
var ErrNotFound = errors.New("not found")

// ErrNewer is returned for a database whose schema this version does not know.
var ErrNewer = errors.New("a newer version of PeerDetect wrote it; install that version")

// Library is an open database. It is safe for concurrent use, also by several processes.
type Library struct{ db *sql.DB }

// Open opens the database at path, creating it when it is missing. One that a newer
// version wrote is refused, untouched.
func Open(ctx context.Context, path string) (*Library, error) {
	// secure_delete overwrites what is deleted, since erased text must leave the file.
	const options = "_txlock=immediate&_pragma=busy_timeout(120000)&_pragma=foreign_keys(1)" +
		"&_pragma=synchronous(FULL)&_pragma=secure_delete(1)&_pragma=journal_size_limit(16777216)"
	if err := createPrivate(path); err != nil {
		return nil, fmt.Errorf("cannot open your stored data: %w", err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(4)
	l := &Library{db: db}
	if err := l.prepare(ctx, path); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open your stored data in %s: %w", path, err), db.Close())
	}
	return l, nil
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

func (l *Library) prepare(ctx context.Context, path string) error {
	// SQLite does not wait for others when it changes the journal mode, so first opens take turns.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	var version int
	if err := l.db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version > len(migrations()) {
		return ErrNewer
	}
	if version == 0 {
		if _, err := l.db.ExecContext(ctx, "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
	}
	return l.migrate(ctx, version)
}

// write runs change in one transaction, which holds the write lock from its start.
func (l *Library) write(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := l.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // fails only when the transaction has already ended
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// erase is write for a change that deletes users' text: it also empties the write-ahead
// log, where the old pages would otherwise stay.
func (l *Library) erase(ctx context.Context, change func(*sql.Tx) error) error {
	if err := l.write(ctx, change); err != nil {
		return err
	}
	var busy, pages, moved int
	if err := l.db.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &pages, &moved); err != nil {
		return err
	}
	if busy != 0 {
		return errors.New("it was deleted, but traces stay on disk until every PeerDetect window and command on this computer has ended")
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
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var one T
		if err := scan(rows, &one); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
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
