package library

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/peerdetect/peerdetect/internal/message"
)

// The options of a connection. secure_delete overwrites what is deleted, since erased text must
// leave the file.
const (
	durable = "_txlock=immediate&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)&_pragma=secure_delete(1)" +
		"&_pragma=journal_size_limit(16777216)"
	shared = durable + "&_pragma=busy_timeout(120000)"
	// alone fails while another process has the database open, and then keeps all others out.
	alone = durable + "&_pragma=busy_timeout(1000)&_pragma=locking_mode(EXCLUSIVE)"
	// onFullDisk keeps in memory what processes otherwise share in a file, so it needs no room to
	// read. Other processes wait until this one ends.
	onFullDisk = shared + "&vfs=unix-excl"
)

// database is an sql.DB whose errors are in words.
type database struct {
	*sql.DB
	address string
}

func addressOf(path, options string) string {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return address.String()
}

// connect opens a database and returns its format.
func connect(ctx context.Context, address string) (db database, format int, err error) {
	db.address = address
	if db.DB, err = sql.Open("sqlite", address); err != nil {
		return db, 0, err
	}
	db.SetMaxIdleConns(4)
	if err := db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&format); err != nil {
		_ = db.Close() // it has no connection
		return db, 0, err
	}
	return db, format, nil
}

func (db database) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	outcome, err := db.DB.ExecContext(ctx, query, args...)
	return outcome, inWords(err)
}

func (db database) QueryRowContext(ctx context.Context, query string, args ...any) row {
	return row{db.DB.QueryRowContext(ctx, query, args...)}
}

type row struct{ *sql.Row }

func (r row) Scan(values ...any) error { return inWords(r.Row.Scan(values...)) }

// ErrDiskFull and ErrDamaged say why the database could not be written, or read.
var (
	ErrDiskFull error = message.New("disk-full")
	ErrDamaged  error = message.New("data-damaged")
)

var (
	errDiskFailed error = message.New("disk-failed")
	errBusy       error = message.New("data-busy")
)

// inWords turns SQLite's errors about the disk and the file into messages, and leaves any other.
func inWords(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	if failure.Code() == sqlite3.SQLITE_IOERR_SHMSIZE { // no room for the file that processes share
		return ErrDiskFull
	}
	switch failure.Code() & 0xff {
	case sqlite3.SQLITE_FULL:
		return ErrDiskFull
	case sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN: // also a used-up quota, and no room for one more file
		return errDiskFailed
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		return message.New("data-read-only")
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return ErrDamaged
	case sqlite3.SQLITE_BUSY:
		return errBusy
	}
	return err
}

func lacksRoom(err error) bool { return errors.Is(err, ErrDiskFull) || errors.Is(err, errDiskFailed) }

// pageCopier is the driver's connection, which copies a whole database in one transaction.
type pageCopier interface {
	NewBackup(to string) (*sqlite.Backup, error)
	NewRestore(from string) (*sqlite.Backup, error)
}

// copyPages copies the database to another address with pageCopier.NewBackup, or from there with
// pageCopier.NewRestore.
func (db database) copyPages(ctx context.Context, start func(pageCopier, string) (*sqlite.Backup, error), other string) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return inWords(err)
	}
	defer conn.Close()
	return inWords(conn.Raw(func(driverConn any) error {
		copying, err := start(driverConn.(pageCopier), other)
		if err != nil {
			return err
		}
		_, err = copying.Step(-1)
		return errors.Join(err, copying.Finish())
	}))
}

// allTables asks checkPages for the whole file, up to its first fault.
const allTables = "1"

// checkPages reads the pages of a table, and returns ErrDamaged unless they are sound.
func (db database) checkPages(ctx context.Context, table string) error {
	var verdict string
	err := db.QueryRowContext(ctx, "PRAGMA integrity_check("+table+")").Scan(&verdict)
	if err == nil && verdict != "ok" {
		return ErrDamaged
	}
	return err
}
