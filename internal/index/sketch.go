package index

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/peerdetect/peerdetect/internal/meaning/sketch"
)

// Sketched is a document's sketch. A nil one records that the document came without.
type Sketched struct {
	Number uint32
	Sketch sketch.Sketch
}

// AddSketches stores documents' sketches, in place of any that they have.
func AddSketches(ctx context.Context, tx *sql.Tx, space string, docs []Sketched) error {
	if len(docs) == 0 {
		return nil
	}
	insert, err := tx.PrepareContext(ctx, `INSERT OR REPLACE INTO index_sketches (space, version, number, windows) VALUES (?, ?, ?, ?)`)
	if err != nil {
		return asDamage(err)
	}
	defer insert.Close()
	for _, d := range docs {
		var sealed []byte
		if d.Sketch != nil {
			sealed = seal(d.Sketch[:len(d.Sketch):len(d.Sketch)], int64(d.Number))
		}
		if _, err := insert.ExecContext(context.WithoutCancel(ctx), space, sketch.Version, d.Number, sealed); err != nil {
			return asDamage(err)
		}
	}
	return nil
}

// SketchedNumbers returns, in order, the documents of a space that have a sketch of this version.
func SketchedNumbers(ctx context.Context, tx *sql.Tx, space string) (numbers []uint32, err error) {
	rows, err := tx.QueryContext(ctx, `SELECT number FROM index_sketches WHERE space = ? AND version = ? ORDER BY number`, space, sketch.Version)
	if err != nil {
		return nil, asDamage(err)
	}
	defer rows.Close()
	for rows.Next() {
		var number uint32
		if rows.Scan(&number) != nil {
			return nil, cmp.Or(ctx.Err(), ErrDamaged)
		}
		numbers = append(numbers, number)
	}
	return numbers, asDamage(rows.Err())
}

// Sketches returns those of a space that are of this version, as a transaction sees them.
func Sketches(ctx context.Context, tx *sql.Tx, space string) sketch.Collection {
	return func(visit func(uint32, sketch.Sketch) error) error {
		rows, err := tx.QueryContext(ctx, `SELECT number, windows FROM index_sketches WHERE space = ? AND version = ?`, space, sketch.Version)
		if err != nil {
			return asDamage(err)
		}
		defer rows.Close()
		for rows.Next() {
			var number uint32
			var sealed sql.RawBytes
			if rows.Scan(&number, &sealed) != nil {
				return cmp.Or(ctx.Err(), ErrDamaged)
			}
			windows, sound := unseal(sealed, int64(number))
			if !sound && sealed != nil {
				return ErrDamaged
			}
			if err := visit(number, windows); err != nil {
				return err
			}
		}
		return asDamage(rows.Err())
	}
}

func removeSketches(ctx context.Context, tx *sql.Tx, space string, numbers []uint32) error {
	ids := make([]int64, len(numbers))
	for i, number := range numbers {
		ids[i] = int64(number)
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM index_sketches WHERE space = ? AND number IN (SELECT value FROM json_each(?))`, space, blockList(ids))
	return err
}
