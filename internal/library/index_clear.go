package library

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/peerdetect/peerdetect/internal/index"
	"github.com/peerdetect/peerdetect/similarity"
)

// everySpace stands for all spaces of the index.
const everySpace = ""

// clearIndex empties a space, which is then found to lack its documents.
func (l *Library) clearIndex(ctx context.Context, space string) error {
	if err := l.abandonDamagedIndex(ctx); err != nil {
		return err
	}
	_ = l.reclaimAbandoned(ctx) // it needs room, which a search should not; an erasure tries again
	return l.transact(ctx, func(tx *sql.Tx) error { return clearSpace(ctx, tx, space) })
}

func clearSpace(ctx context.Context, tx *sql.Tx, space string) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM index_segments WHERE ?1 IN (space, ?2);
		DELETE FROM index_blocks WHERE id >> 32 NOT IN (SELECT id FROM index_segments)`, space, everySpace)
	return err
}

// forgetCatalog drops a community's space with its entries, so that its next sync indexes the
// stored records again. Downloads go too: only their entries would tell when they are withdrawn.
func (l *Library) forgetCatalog(ctx context.Context, community string) error {
	return l.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM catalog_entries WHERE ?1 IN (community, ?2);
			DELETE FROM catalog_downloads WHERE ?1 IN (community, ?2)`, community, everySpace); err != nil {
			return err
		}
		return clearSpace(ctx, tx, community)
	})
}

// clearOutdatedIndex drops the spaces of another version or scheme, before any sync counts on them.
func (l *Library) clearOutdatedIndex(ctx context.Context) error {
	spaces, err := selectAll(ctx, l.db, column[string], "SELECT DISTINCT space FROM index_segments WHERE version != ? OR scheme != ?",
		index.Version, similarity.Scheme)
	if err != nil || len(spaces) == 0 {
		return err
	}
	if err := l.abandonDamagedIndex(ctx); err != nil {
		return err
	}
	for _, space := range spaces {
		if err := l.forgetCatalog(ctx, space); err != nil { // the own space has only segments to lose
			return err
		}
	}
	return nil
}

// abandonDamagedIndex replaces the index's tables with empty ones if their pages are damaged.
// SQLite cannot drop such a table, and trying could free pages of other tables, so they are only
// struck from the schema. The table abandoned_pages then marks the file for reclaimAbandoned.
func (l *Library) abandonDamagedIndex(ctx context.Context) error {
	if err := cmp.Or(l.db.checkPages(ctx, "index_segments"), l.db.checkPages(ctx, "index_blocks")); !errors.Is(err, ErrDamaged) {
		return err
	}
	return l.transact(ctx, func(tx *sql.Tx) error {
		const tables = "FROM sqlite_schema WHERE tbl_name IN ('index_segments', 'index_blocks')"
		definitions, err := first(selectAll(ctx, tx, column[string], "SELECT group_concat(sql, ';') "+tables))
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, "PRAGMA writable_schema = ON; DELETE "+tables+"; PRAGMA writable_schema = RESET;"+
			definitions+"; CREATE TABLE IF NOT EXISTS abandoned_pages (unused)")
		return err
	})
}

// reclaimAbandoned rewrites the file without the pages of an abandoned index, if it has any.
func (l *Library) reclaimAbandoned(ctx context.Context) error {
	var some bool
	err := l.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'abandoned_pages')").Scan(&some)
	if err == nil && some {
		_, err = l.db.ExecContext(ctx, "VACUUM; DROP TABLE IF EXISTS abandoned_pages")
	}
	return err
}
