package library

import (
	"context"
	"database/sql"

	"github.com/peerdetect/peerdetect/internal/index"
	"github.com/peerdetect/peerdetect/similarity"
)

// RemoveDocuments erases documents, all or none, with the contents and people that no other
// document has. Past checks keep the text that they matched. Whatever the documents describe must
// have been withdrawn first.
func (l *Library) RemoveDocuments(ctx context.Context, docs []Document) error {
	features := l.featuresOf(ctx, docs)
	return l.erase(ctx, func(tx *sql.Tx) error { return removeDocuments(ctx, tx, docs, features) })
}

func removeDocuments(ctx context.Context, tx *sql.Tx, docs []Document, features []similarity.Feature) error {
	var numbers []uint32
	for _, d := range docs {
		if _, err := tx.ExecContext(ctx, "DELETE FROM documents WHERE id = ?", d.ID); err != nil {
			return err
		}
		gone, err := selectAll(ctx, tx, column[uint32],
			"DELETE FROM contents WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM documents WHERE content = ?1) RETURNING number", d.Content)
		if err == nil && len(gone) > 0 {
			err = releaseBlobs(ctx, tx, "content:"+d.Content, nil)
		}
		if err != nil {
			return err
		}
		numbers = append(numbers, gone...)
	}
	if _, err := tx.ExecContext(ctx, "DELETE FROM people WHERE id NOT IN (SELECT person FROM document_people)"); err != nil {
		return err
	}
	return index.Remove(ctx, tx, OwnSpace, numbers, features...)
}

// featuresOf fingerprints documents again, so that their removal reads only their blocks of
// the index. It gives none where they are too many for that to help, or cannot be read.
func (l *Library) featuresOf(ctx context.Context, docs []Document) (features []similarity.Feature) {
	const most = 20_000 // their blocks are in memory together
	lexicon := similarity.NewLexicon()
	for _, d := range docs {
		text, err := l.Text(ctx, d.Content)
		if err != nil {
			return nil
		}
		if features = append(features, lexicon.Parse(text.Content).Fingerprint()...); len(features) > most {
			return nil
		}
	}
	return features
}
