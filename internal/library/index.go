package library

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/peerdetect/peerdetect/internal/index"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/similarity"
)

// OwnSpace is the part of the index that holds the user's own documents.
const OwnSpace = "library"

// rebuildFeatures is about how many features a rebuild holds in memory and writes at once.
const rebuildFeatures = 1 << 20

var errIndexCleared error = message.New("index-cleared")

// Index opens the index of a space: OwnSpace, or a community's id. It must be closed.
//
// It never answers from an index that is damaged or lacks a document. The own space is then built
// again, also in the middle of a search. A community's fails once, and its next sync builds it again.
func (l *Library) Index(ctx context.Context, space string) (*index.Index, error) {
	rebuild := func() (*index.Index, error) {
		if err := l.clearIndex(ctx, space); err != nil {
			return nil, message.Wrap(err, "index-not-rebuilt")
		}
		return l.completeIndex(ctx, space, nil)
	}
	x, err := l.completeIndex(ctx, space, rebuild)
	if errors.Is(err, index.ErrDamaged) {
		return rebuild()
	}
	return x, err
}

// completeIndex opens a space once it holds all that it should.
func (l *Library) completeIndex(ctx context.Context, space string, rebuild func() (*index.Index, error)) (*index.Index, error) {
	for range 3 { // another process may clear it meanwhile
		tx, err := l.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
		if err != nil {
			return nil, inWords(err)
		}
		x, missing, err := openIndex(ctx, tx, space, rebuild)
		if err == nil && len(missing) == 0 {
			return x, nil
		}
		_ = tx.Rollback() // it only read
		switch {
		case err != nil:
			return nil, inWords(err)
		case space != OwnSpace:
			return nil, cmp.Or(l.forgetCatalog(ctx, space), errIndexCleared)
		}
		if err := l.indexContents(ctx, missing); err != nil {
			return nil, message.Wrap(err, "index-not-rebuilt")
		}
	}
	return nil, errIndexCleared
}

// openIndex also returns the numbers that the space should hold and does not.
func openIndex(ctx context.Context, tx *sql.Tx, space string, rebuild func() (*index.Index, error)) (x *index.Index, missing []uint32, err error) {
	if x, err = index.Open(ctx, tx, space, rebuild); err != nil {
		return nil, nil, err
	}
	wanted, err := selectAll(ctx, tx, column[uint32], `SELECT number FROM contents WHERE ?1 = ?2
		UNION ALL SELECT number FROM catalog_entries WHERE community = ?1`, space, OwnSpace)
	if err != nil {
		return nil, nil, err
	}
	held := x.Numbers()
	for _, number := range wanted {
		if _, found := slices.BinarySearch(held, number); !found {
			missing = append(missing, number)
		}
	}
	if len(held)+len(missing) != len(wanted) {
		return nil, nil, index.ErrDamaged
	}
	return x, missing, nil
}

// indexContents fingerprints contents from their stored texts, a batch in each transaction. After
// a kill, the next search finds the rest missing and goes on.
func (l *Library) indexContents(ctx context.Context, numbers []uint32) error {
	for len(numbers) > 0 {
		var batch []index.Document
		lexicon := similarity.NewLexicon()
		for size := 0; size < rebuildFeatures && len(numbers) > 0; numbers = numbers[1:] {
			text, err := l.textNumbered(ctx, numbers[0])
			if errors.Is(err, ErrNotFound) {
				continue // removed meanwhile
			}
			if err != nil {
				return err
			}
			features := lexicon.Parse(text).Fingerprint()
			batch, size = append(batch, index.Document{Number: numbers[0], Features: features}), size+len(features)
		}
		add := index.AddMore
		if len(numbers) == 0 {
			add = index.Add
		}
		if err := l.writeIndexed(ctx, func(tx *sql.Tx) error {
			_, missing, err := openIndex(ctx, tx, OwnSpace, nil)
			if err != nil {
				return err
			}
			slices.Sort(missing)
			return add(ctx, tx, OwnSpace, slices.DeleteFunc(slices.Clone(batch), func(d index.Document) bool {
				_, wanted := slices.BinarySearch(missing, d.Number) // not if another process removed or indexed it meanwhile
				return !wanted
			}))
		}); err != nil {
			return err
		}
	}
	return nil
}

// textNumbered returns the text of the content with this number. An error names its document.
func (l *Library) textNumbered(ctx context.Context, number uint32) (string, error) {
	id, err := first(selectAll(ctx, l.db, column[string], "SELECT id FROM contents WHERE number = ?", number))
	if err != nil {
		return "", err
	}
	text, err := l.Text(ctx, id)
	if err != nil {
		return "", l.namingDocument(ctx, id, err)
	}
	return text.Content, nil
}

// Reindex builds the own space again from the stored texts, and has each community's built again
// from its records by its next sync. It returns how many contents it indexed.
func (l *Library) Reindex(ctx context.Context) (int, error) {
	if err := l.clearIndex(ctx, everySpace); err != nil {
		return 0, err
	}
	if err := l.forgetCatalog(ctx, everySpace); err != nil {
		return 0, err
	}
	x, err := l.Index(ctx, OwnSpace)
	if err != nil {
		return 0, err
	}
	return len(x.Numbers()), x.Close()
}
