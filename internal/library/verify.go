package library

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/peerdetect/peerdetect/internal/message"
)

// Verify reads every page, file, text and check of the database, and reports any damage. It names
// the document or check where it can, since removing that mends the rest.
func (l *Library) Verify(ctx context.Context) error {
	if err := l.db.checkPages(ctx, allTables); err != nil {
		return err
	}
	contents, err := selectAll(ctx, l.db, column[string], "SELECT id FROM contents")
	if err != nil {
		return err
	}
	for _, id := range contents {
		_, err := l.Text(ctx, id)
		if err = cmp.Or(err, l.WriteOriginal(ctx, io.Discard, id)); err != nil {
			return l.namingDocument(ctx, id, err)
		}
	}
	checks, err := l.Checks(ctx)
	if err != nil {
		return err
	}
	for _, c := range checks {
		if err := l.verifyCheck(ctx, c.ID); isDamage(err) || errors.Is(err, ErrNotFound) {
			return message.New("check-damaged", c.Name)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (l *Library) verifyCheck(ctx context.Context, id string) error {
	if _, err := l.Check(ctx, id); err != nil {
		return err
	}
	files, err := selectAll(ctx, l.db, column[string], `SELECT DISTINCT content FROM handed_in
		WHERE check_id = ? AND EXISTS (SELECT 1 FROM blobs WHERE id = content)`, id)
	for _, file := range files {
		if err := l.WriteOriginal(ctx, io.Discard, file); err != nil {
			return err
		}
	}
	return err
}

// namingDocument returns, for an error that tells of damage to a content, one with its title.
func (l *Library) namingDocument(ctx context.Context, content string, err error) error {
	if !isDamage(err) {
		return err
	}
	title, lookup := first(selectAll(ctx, l.db, column[string], "SELECT title FROM documents WHERE content = ?", content))
	if lookup != nil {
		return ErrDamaged
	}
	return message.New("document-damaged", title)
}

func isDamage(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.As(err, new(*json.SyntaxError)) || errors.As(err, new(*json.UnmarshalTypeError))
}
