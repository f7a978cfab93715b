package library

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"io"
	"slices"
)

const blobPartSize = 1 << 20

// blobWriter stores blobs inside one transaction.
type blobWriter struct{ use, has, insert *sql.Stmt }

func newBlobWriter(ctx context.Context, tx *sql.Tx) (*blobWriter, error) {
	use, err1 := tx.PrepareContext(ctx, "INSERT OR IGNORE INTO blob_users (user, blob) VALUES (?, ?)")
	has, err2 := tx.PrepareContext(ctx, "SELECT EXISTS (SELECT 1 FROM blobs WHERE id = ?)")
	insert, err3 := tx.PrepareContext(ctx, "INSERT INTO blobs (id, part, bytes) VALUES (?, ?, ?)")
	return &blobWriter{use: use, has: has, insert: insert}, errors.Join(err1, err2, err3)
}

// put keeps the blob id for a user, calling content only when it is not stored yet. Where content
// returns nothing, nothing is stored. The statements run without a context, which would cost
// a goroutine each: the transaction's own context still stops them.
func (w *blobWriter) put(user, id string, content func() []byte) error {
	var stored bool
	if _, err := w.use.Exec(user, id); err != nil {
		return err
	}
	if err := w.has.QueryRow(id).Scan(&stored); err != nil || stored {
		return err
	}
	part := 0
	for chunk := range slices.Chunk(content(), blobPartSize) {
		if _, err := w.insert.Exec(id, part, chunk); err != nil {
			return err
		}
		part++
	}
	return nil
}

// releaseBlobs ends a user's need of its blobs, but for those in keep, and deletes the ones
// that nobody else needs.
func releaseBlobs(ctx context.Context, tx *sql.Tx, user string, keep map[string]bool) error {
	ids, err := selectAll(ctx, tx, column[string], "SELECT blob FROM blob_users WHERE user = ?", user)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if keep[id] {
			continue
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM blob_users WHERE user = ?1 AND blob = ?2;
			DELETE FROM blobs WHERE id = ?2 AND NOT EXISTS (SELECT 1 FROM blob_users WHERE blob = ?2)`, user, id); err != nil {
			return err
		}
	}
	return nil
}

func readBlob(ctx context.Context, q querier, id string) ([]byte, error) {
	parts, err := selectAll(ctx, q, column[[]byte], "SELECT bytes FROM blobs WHERE id = ? ORDER BY part", id)
	switch {
	case err != nil:
		return nil, err
	case len(parts) == 0:
		return nil, ErrNotFound
	case len(parts) == 1:
		return parts[0], nil
	}
	return bytes.Join(parts, nil), nil
}

// Original returns the stored file with this id, whether a library document or a submission.
func (l *Library) Original(ctx context.Context, id string) ([]byte, error) {
	return readBlob(ctx, l.db, id)
}

// OriginalSize returns the size in bytes of the stored file with this id.
func (l *Library) OriginalSize(ctx context.Context, id string) (int64, error) {
	var size sql.NullInt64
	err := l.db.QueryRowContext(ctx, "SELECT sum(length(bytes)) FROM blobs WHERE id = ?", id).Scan(&size)
	if err == nil && !size.Valid {
		return 0, ErrNotFound
	}
	return size.Int64, err
}

// WriteOriginal writes the stored file with this id to w a part at a time, and holds no
// transaction open while w blocks.
func (l *Library) WriteOriginal(ctx context.Context, w io.Writer, id string) error {
	for part := 0; ; part++ {
		var chunk []byte
		err := l.db.QueryRowContext(ctx, "SELECT bytes FROM blobs WHERE id = ? AND part = ?", id, part).Scan(&chunk)
		switch {
		case errors.Is(err, sql.ErrNoRows) && part == 0:
			return ErrNotFound
		case errors.Is(err, sql.ErrNoRows):
			return nil
		case err != nil:
			return err
		}
		if _, err := w.Write(chunk); err != nil {
			return err
		}
	}
}
