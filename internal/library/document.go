package library

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/peerdetect/peerdetect/internal/result"
)

// Document describes a document of the user's own library.
type Document struct {
	ID      string    `json:"id"` // result.Hash of the original file
	Title   string    `json:"title"`
	Author  string    `json:"author"`
	Class   string    `json:"class"`
	Date    string    `json:"date"`
	Path    string    `json:"path"`
	File    string    `json:"file"`
	Student bool      `json:"student"` // a student's work, which is published with more care
	Words   int       `json:"words"`
	Added   time.Time `json:"added"`
}

const selectDocuments = "SELECT id, title, author, class, date, path, file, student, words, added FROM documents "

func scanDocument(rows *sql.Rows, d *Document) error {
	var added int64
	err := rows.Scan(&d.ID, &d.Title, &d.Author, &d.Class, &d.Date, &d.Path, &d.File, &d.Student, &d.Words, &added)
	d.Added = time.Unix(added, 0)
	return err
}

// Documents lists the library by title.
func (l *Library) Documents(ctx context.Context) ([]Document, error) {
	return selectAll(ctx, l.db, scanDocument, selectDocuments+"ORDER BY title, id")
}

// HasDocuments reports whether the library holds anything.
func (l *Library) HasDocuments(ctx context.Context) (bool, error) {
	var some bool
	err := l.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM documents)").Scan(&some)
	return some, err
}

// Document returns the document with this id, or ErrNotFound.
func (l *Library) Document(ctx context.Context, id string) (Document, error) {
	return first(selectAll(ctx, l.db, scanDocument, selectDocuments+"WHERE id = ?", id))
}

// DocumentNumbered returns the document that the index knows by this number, or ErrNotFound.
func (l *Library) DocumentNumbered(ctx context.Context, number uint32) (Document, error) {
	return first(selectAll(ctx, l.db, scanDocument, selectDocuments+"WHERE number = ?", number))
}

// Text returns what was read from the document with this id, or ErrNotFound.
func (l *Library) Text(ctx context.Context, id string) (*result.Text, error) {
	layout, err := first(selectAll(ctx, l.db, column[[]byte], "SELECT text FROM documents WHERE id = ?", id))
	if err != nil {
		return nil, err
	}
	text := new(result.Text)
	if err := json.Unmarshal(layout, text); err != nil {
		return nil, err
	}
	content, err := readBlob(ctx, l.db, text.ID)
	text.Content = string(content)
	return text, err
}

// first returns the first row of a selectAll, or ErrNotFound.
func first[T any](rows []T, err error) (T, error) {
	var none T
	if err != nil {
		return none, err
	}
	if len(rows) == 0 {
		return none, ErrNotFound
	}
	return rows[0], nil
}
