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
// With more, the index is left for a later call to put in order, which is quicker in all.
func (l *Library) AddDocuments(ctx context.Context, docs []NewDocument, more bool) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		w, err := newDocumentWriter(ctx, tx)
		if err != nil {
			return err
		}
		var fresh []indexed
		for _, d := range docs {
			err := w.relabel.QueryRow(d.Path, d.Student, d.Author, d.Class, d.Date, d.ID).Scan(new(uint32))
			if errors.Is(err, sql.ErrNoRows) {
				var number uint32
				number, err = w.add(d)
				fresh = append(fresh, indexed{number: number, features: d.Features})
			}
			if err != nil {
				return cmp.Or(ctx.Err(), err)
			}
		}
		if !more {
			return addToIndex(ctx, tx, OwnSpace, fresh)
		}
		if err := addSegment(ctx, tx, OwnSpace, fresh); err != nil {
			return err
		}
		return mergeIndex(ctx, tx, OwnSpace, bulkSegments)
	})
}

// documentWriter holds the statements that add documents, since preparing one costs more
// than running it.
type documentWriter struct {
	blobs           *blobWriter
	relabel, insert *sql.Stmt
}

func newDocumentWriter(ctx context.Context, tx *sql.Tx) (documentWriter, error) {
	blobs, err1 := newBlobWriter(ctx, tx)
	relabel, err2 := tx.PrepareContext(ctx, `UPDATE documents SET path = ?, student = student OR ?,
		author = coalesce(nullif(?, ''), author), class = coalesce(nullif(?, ''), class), date = coalesce(nullif(?, ''), date)
		WHERE id = ? RETURNING number`)
	insert, err3 := tx.PrepareContext(ctx, `INSERT INTO documents (id, title, author, class, date, path, file, student, words, added, text)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING number`)
	return documentWriter{blobs, relabel, insert}, cmp.Or(err1, err2, err3)
}

func (w documentWriter) add(d NewDocument) (number uint32, err error) {
	layout, err := json.Marshal(d.Text)
	if err != nil {
		return 0, err
	}
	if err := w.blobs.put("document:"+d.ID, d.ID, func() []byte { return d.Original }); err != nil {
		return 0, err
	}
	if d.Text.ID != d.ID { // plain text is its own original
		if err := w.blobs.put("document:"+d.ID, d.Text.ID, func() []byte { return []byte(d.Text.Content) }); err != nil {
			return 0, err
		}
	}
	err = w.insert.QueryRow(d.ID, d.Title, d.Author, d.Class, d.Date, d.Path, d.File, d.Student, d.Words, d.Added.Unix(), string(layout)).Scan(&number)
	return number, err
}

// RemoveDocuments erases documents from the library and its index, all or none. Past checks
// keep the text that they matched.
func (l *Library) RemoveDocuments(ctx context.Context, ids []string) error {
	features := l.featuresOf(ctx, ids)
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
		return removeFromIndex(ctx, tx, OwnSpace, numbers, features...)
	})
}

// featuresOf fingerprints documents again, so that their removal reads only their blocks of
// the index. It gives none where they are too many for that to help, or cannot be read.
func (l *Library) featuresOf(ctx context.Context, ids []string) (features []similarity.Feature) {
	const most = 20_000 // their blocks are in memory together
	lexicon := similarity.NewLexicon()
	for _, id := range ids {
		text, err := l.Text(ctx, id)
		if err != nil {
			return nil
		}
		if features = append(features, lexicon.Parse(text.Content).Fingerprint()...); len(features) > most {
			return nil
		}
	}
	return features
}
