package library

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/peerdetect/peerdetect/internal/result"
)

// Downloaded returns the cached text of a colleague's document, or ErrNotFound.
func (l *Library) Downloaded(ctx context.Context, community, document string) (*result.Text, error) {
	return first(selectAll(ctx, l.db, func(rows *sql.Rows, text **result.Text) error {
		var layout []byte
		*text = new(result.Text)
		if err := rows.Scan(&layout, &(*text).Content); err != nil {
			return err
		}
		return json.Unmarshal(layout, *text)
	}, "SELECT layout, content FROM catalog_downloads WHERE community = ? AND document = ?", community, document))
}

// CacheDownload keeps the text of a colleague's document, unless it was withdrawn meanwhile.
// The oldest downloads of all communities make way, so that they stay within limit bytes.
func (l *Library) CacheDownload(ctx context.Context, community, document string, text *result.Text, limit int64) error {
	layout, err := json.Marshal(text)
	if err != nil {
		return err
	}
	return l.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT OR IGNORE INTO catalog_downloads (community, document, size, layout, content)
			SELECT ?1, ?2, ?3, ?4, ?5 WHERE EXISTS (SELECT 1 FROM catalog_entries WHERE community = ?1 AND document = ?2 AND served);
			DELETE FROM catalog_downloads WHERE rowid IN (SELECT id FROM
				(SELECT rowid AS id, sum(size) OVER (ORDER BY rowid DESC) AS total FROM catalog_downloads) WHERE total > ?6)`,
			community, document, len(text.Content)+len(layout), layout, []byte(text.Content), limit)
		return err
	})
}
