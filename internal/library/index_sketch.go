package library

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/peerdetect/peerdetect/internal/index"
	"github.com/peerdetect/peerdetect/internal/meaning/sketch"
	"github.com/peerdetect/peerdetect/similarity"
)

// sketchBatch is how many contents are sketched for each transaction.
const sketchBatch = 128

// Unsketched returns the numbers of the contents that have no sketch, as after an upgrade or a
// restore, or when they were added without the model.
func (l *Library) Unsketched(ctx context.Context) (missing []uint32, err error) {
	find := func(tx *sql.Tx) error {
		missing, err = unsketched(ctx, tx, OwnSpace)
		return err
	}
	if err = l.readSketches(ctx, OwnSpace, find); errors.Is(err, ErrSketchesLost) {
		err = l.readSketches(ctx, OwnSpace, find)
	}
	return missing, err
}

func unsketched(ctx context.Context, tx *sql.Tx, space string) ([]uint32, error) {
	held, err := index.SketchedNumbers(ctx, tx, space)
	if err != nil {
		return nil, err
	}
	wanted, err := numbersIn(ctx, tx, space)
	return slices.DeleteFunc(wanted, func(number uint32) bool {
		_, found := slices.BinarySearch(held, number)
		return found
	}), err
}

// SketchContents sketches contents from their stored texts, and calls done as each ends. What it
// has stored outlasts a kill. A text that cannot be read holds up no other, and is the error.
func (l *Library) SketchContents(ctx context.Context, s *sketch.Sketcher, numbers []uint32, done func()) (unread error) {
	rotation := sketch.NewRotation(nil)
	for batch := range slices.Chunk(numbers, sketchBatch) {
		docs, lexicon := make([]index.Sketched, len(batch)), similarity.NewLexicon()
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, number := range batch {
			group.Go(func() error {
				defer done()
				text, err := l.textNumbered(ctx, number)
				if err == nil {
					docs[i] = index.Sketched{Number: number, Sketch: s.Sketch(text, lexicon.Parse(text), rotation)}
				} else if !errors.Is(err, ErrNotFound) {
					return err
				}
				return nil
			})
		}
		unread = cmp.Or(unread, group.Wait())
		if err := l.writeIndexed(ctx, func(tx *sql.Tx) error { return addSketchesOfStored(ctx, tx, docs) }); err != nil {
			return err
		}
	}
	return unread
}

// addSketchesOfStored leaves out any content that was erased while it was being sketched.
func addSketchesOfStored(ctx context.Context, tx *sql.Tx, docs []index.Sketched) error {
	var stored []index.Sketched
	for _, d := range docs {
		rows, err := selectAll(ctx, tx, column[uint32], "SELECT number FROM contents WHERE number = ?", d.Number)
		if err != nil {
			return err
		}
		if len(rows) > 0 {
			stored = append(stored, d)
		}
	}
	return index.AddSketches(ctx, tx, OwnSpace, stored)
}

// ErrSketchesLost says that a space's sketches were damaged, and that the space has been cleared.
var ErrSketchesLost = errIndexCleared

// Sketches returns those of a space: OwnSpace, or a community's id. Reading them fails with
// ErrSketchesLost rather than leave out one that was stored.
func (l *Library) Sketches(ctx context.Context, space string) sketch.Collection {
	return func(visit func(uint32, sketch.Sketch) error) error {
		return l.readSketches(ctx, space, func(tx *sql.Tx) error {
			if space != OwnSpace {
				if missing, err := unsketched(ctx, tx, space); err != nil || len(missing) > 0 {
					return cmp.Or(err, index.ErrDamaged)
				}
			}
			return index.Sketches(ctx, tx, space)(visit)
		})
	}
}

func (l *Library) readSketches(ctx context.Context, space string, read func(*sql.Tx) error) error {
	tx, err := l.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return inWords(err)
	}
	err = read(tx)
	_ = tx.Rollback() // it only read
	if !errors.Is(err, index.ErrDamaged) {
		return inWords(err)
	}
	return cmp.Or(l.clearIndex(ctx, space), l.forgetCatalog(ctx, space), ErrSketchesLost)
}

// clearOutdatedSketches drops those of another version. A community's records may hold some that
// this version can read, so its next sync indexes them again.
func (l *Library) clearOutdatedSketches(ctx context.Context) error {
	// A space's sketches are all of one version, so one row tells.
	spaces, err := selectAll(ctx, l.db, column[string], `SELECT id FROM (SELECT ? AS id UNION ALL SELECT id FROM communities) spaces
		WHERE (SELECT version FROM index_sketches WHERE space = spaces.id LIMIT 1) != ?`, OwnSpace, sketch.Version)
	for _, space := range spaces {
		if space == OwnSpace {
			_, err = l.db.ExecContext(ctx, "DELETE FROM index_sketches WHERE space = ? AND version != ?", space, sketch.Version)
		} else {
			err = l.forgetCatalog(ctx, space)
		}
		if err != nil {
			break
		}
	}
	return err
}
