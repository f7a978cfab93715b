package library

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// OwnSpace is the part of the index that holds the user's own documents.
const OwnSpace = "library"

// NewDocument is a document on its way into the library.
type NewDocument struct {
	Document
	Original []byte
	Text     *result.Text
	Features []similarity.Feature
}

// AddDocuments stores and indexes documents, all or none. A file that is there already keeps
// its text and takes the new path, and the new author, class and date where they are given.
func (l *Library) AddDocuments(ctx context.Context, docs []NewDocument) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		var fresh []indexed
		for _, d := range docs {
			err := changeOne(ctx, tx, `UPDATE documents SET path = ?, student = student OR ?,
				author = coalesce(nullif(?, ''), author), class = coalesce(nullif(?, ''), class), date = coalesce(nullif(?, ''), date)
				WHERE id = ?`, d.Path, d.Student, d.Author, d.Class, d.Date, d.ID)
			if errors.Is(err, ErrNotFound) {
				var number uint32
				number, err = insertDocument(ctx, tx, d)
				fresh = append(fresh, indexed{number: number, features: d.Features})
			}
			if err != nil {
				return err
			}
		}
		return addToIndex(ctx, tx, OwnSpace, fresh)
	})
}

func insertDocument(ctx context.Context, tx *sql.Tx, d NewDocument) (number uint32, err error) {
	layout, err1 := json.Marshal(d.Text)
	blobs, err2 := newBlobWriter(ctx, tx, "document:"+d.ID)
	if err := cmp.Or(err1, err2); err != nil {
		return 0, err
	}
	if err := blobs.put(d.ID, func() []byte { return d.Original }); err != nil {
		return 0, err
	}
	if err := blobs.put(d.Text.ID, func() []byte { return []byte(d.Text.Content) }); err != nil {
		return 0, err
	}
	err = tx.QueryRowContext(ctx, `INSERT INTO documents (id, title, author, class, date, path, file, student, words, added, text)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING number`,
		d.ID, d.Title, d.Author, d.Class, d.Date, d.Path, d.File, d.Student, d.Words, d.Added.Unix(), string(layout)).Scan(&number)
	return number, err
}

// RemoveDocuments erases documents from the library and its index, all or none. Past checks
// keep the text that they matched.
func (l *Library) RemoveDocuments(ctx context.Context, ids []string) error {
	return l.erase(ctx, func(tx *sql.Tx) error {
		var numbers []uint32
		for _, id := range ids {
			number, err := first(selectAll(ctx, tx, column[uint32], "DELETE FROM documents WHERE id = ? RETURNING number", id))
			if err != nil {
				return err
			}
			if err := releaseBlobs(ctx, tx, "document:"+id, nil); err != nil {
				return err
			}
			numbers = append(numbers, number)
		}
		return removeFromIndex(ctx, tx, OwnSpace, numbers)
	})
}
