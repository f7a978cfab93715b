package library

import (
	"context"
	"database/sql"
	"encoding/json"
	"maps"
	"slices"
)

// Memos returns the encoded sentences that checks have kept of some texts, given their ids.
func (l *Library) Memos(ctx context.Context, texts []string) ([][]byte, error) {
	list, err := json.Marshal(texts)
	if err != nil {
		return nil, err
	}
	return selectAll(ctx, l.db, column[[]byte], "SELECT vectors FROM sentence_vectors WHERE text IN (SELECT value FROM json_each(?))", string(list))
}

// saveMemos keeps those of texts that are stored, so that each is erased with its text.
func saveMemos(ctx context.Context, tx *sql.Tx, memos map[string][]byte) error {
	return execEach(ctx, tx, slices.Sorted(maps.Keys(memos)), func(text string) []any { return []any{text, memos[text]} },
		"INSERT OR REPLACE INTO sentence_vectors (text, vectors) SELECT id, ?2 FROM blobs WHERE id = ?1 AND part = 0")
}
