package library

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"io"
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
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

// readBlob returns a blob's bytes, once they are checked against its id.
func readBlob(ctx context.Context, q querier, id string) ([]byte, error) {
	parts, err := selectAll(ctx, q, column[[]byte], "SELECT bytes FROM blobs WHERE id = ? ORDER BY part", id)
	if err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, absence(ctx, q, id)
	}
	content := parts[0]
	if len(parts) > 1 {
		content = bytes.Join(parts, nil)
	}
	if result.Hash(content) != id {
		return nil, ErrDamaged
	}
	return content, nil
}

// absence says why a blob is not there. A content's are always stored, so one of those is lost,
// which must not pass for a removal.
func absence(ctx context.Context, q querier, id string) error {
	lost, err := first(selectAll(ctx, q, column[bool], "SELECT EXISTS (SELECT 1 FROM blob_users WHERE blob = ? AND user LIKE 'content:%')", id))
	if lost {
		return ErrDamaged
	}
	return cmp.Or(err, ErrNotFound)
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
// transaction open while w blocks. A damaged file fails before its last part is written.
func (l *Library) WriteOriginal(ctx context.Context, w io.Writer, id string) error {
	var held []byte
	hash := sha256.New()
	for part := 0; ; part++ {
		var chunk []byte
		err := l.db.QueryRowContext(ctx, "SELECT bytes FROM blobs WHERE id = ? AND part = ?", id, part).Scan(&chunk)
		ended := errors.Is(err, sql.ErrNoRows)
		switch {
		case ended && part == 0:
			return absence(ctx, l.db, id)
		case ended && hex.EncodeToString(hash.Sum(nil)) != id:
			if _, err := l.OriginalSize(ctx, id); err != nil {
				return err // it was removed meanwhile
			}
			return ErrDamaged
		case !ended && err != nil:
			return err
		}
		if part > 0 {
			if _, err := w.Write(held); err != nil || ended {
				return err
			}
		}
		held = chunk
		hash.Write(chunk)
	}
}
