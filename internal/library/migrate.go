package library

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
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

// migrate takes the database from a format to the latest, each step in one transaction.
func (l *Library) migrate(ctx context.Context, from int) error {
	for i, m := range migrations()[from:] {
		if err := l.write(ctx, func(tx *sql.Tx) error { return m.apply(ctx, tx, from+i+1) }); err != nil {
			return err
		}
	}
	return nil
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
