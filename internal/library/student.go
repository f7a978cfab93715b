package library

import (
	"context"
	"database/sql"
)

// EraseDownloads erases the cached text of colleagues' documents with these ids.
func (l *Library) EraseDownloads(ctx context.Context, ids []string) error {
	return l.erase(ctx, func(tx *sql.Tx) error {
		for _, id := range ids {
			if _, err := tx.ExecContext(ctx, "DELETE FROM catalog_downloads WHERE document = ?", id); err != nil {
				return err
			}
		}
		return nil
	})
}
