package library

import (
	"context"
	"errors"
	"fmt"

	"modernc.org/sqlite"
)

// CopyTo writes the database, as it is at one moment, to a new file. Others may go on using it.
func (l *Library) CopyTo(ctx context.Context, path string) error {
	if err := createPrivate(path); err != nil {
		return err
	}
	_, err := l.db.ExecContext(ctx, "VACUUM INTO ?", path)
	return err
}

// Empty reports whether the database holds no document, check or community.
func (l *Library) Empty(ctx context.Context) (bool, error) {
	var used bool
	err := l.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM documents)
		OR EXISTS (SELECT 1 FROM checks) OR EXISTS (SELECT 1 FROM communities)`).Scan(&used)
	return !used, err
}

// Verify reads the whole database and reports any damage.
func (l *Library) Verify(ctx context.Context) error {
	var verdict string
	if err := l.db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("the database is damaged: %s", verdict)
	}
	return nil
}

// ReplaceWith replaces the whole database with the one at path, in one transaction.
func (l *Library) ReplaceWith(ctx context.Context, path string) error {
	conn, err := l.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driverConn any) error {
		restore, err := driverConn.(interface {
			NewRestore(uri string) (*sqlite.Backup, error)
		}).NewRestore(path)
		if err != nil {
			return err
		}
		_, err = restore.Step(-1)
		return errors.Join(err, restore.Finish())
	})
}
