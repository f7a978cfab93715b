// Package index is the inverted index from fingerprints' features to documents, in SQLite. It is
// derived data. docs/retrieval.md gives its format.
package index

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"sync"

	"github.com/peerdetect/peerdetect/similarity"
)

// Index is the inverted index of one space as it was when opened, whatever is added or
// removed meanwhile. It implements similarity.Index and is safe for concurrent use.
type Index struct {
	ctx       context.Context
	segments  []*segment
	documents []similarity.Indexed

	mu sync.Mutex
	tx *sql.Tx
}

// Open opens the index of a space: "library", or a community's id. It can be used until
// ctx ends, and must be closed.
func Open(ctx context.Context, db *sql.DB, space string) (*Index, error) {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	x := &Index{ctx: ctx, tx: tx}
	if x.segments, err = loadSegments(ctx, tx, space); err != nil {
		_ = x.Close()
		return nil, err
	}
	for _, s := range x.segments {
		x.documents = append(x.documents, s.documents...)
	}
	return x, nil
}

// Close releases the index's view of the database.
func (x *Index) Close() error { return x.tx.Rollback() }

// Documents lists the documents of the space.
func (x *Index) Documents() []similarity.Indexed { return x.documents }

// Lookup returns the places in Documents of the documents that have each feature.
func (x *Index) Lookup(features []similarity.Feature) ([][]uint32, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	lists := make([][]uint32, len(features))
	var offset uint32
	for _, s := range x.segments {
		if err := x.lookupIn(s, offset, features, lists); err != nil {
			return nil, err
		}
		offset += uint32(len(s.documents))
	}
	return lists, nil
}

func (x *Index) lookupIn(s *segment, offset uint32, features []similarity.Feature, lists [][]uint32) error {
	ids := make([]int64, len(features))
	for i, f := range features {
		ids[i] = s.blockID(uint32(f))
	}
	i := 0
	return s.readBlocks(x.ctx, x.tx, func(id int64, r *blockReader) {
		for i < len(ids) && ids[i] <= id && r.next() {
			for i < len(ids) && uint32(features[i]) < r.feature {
				i++
			}
			if i < len(ids) && uint32(features[i]) == r.feature {
				lists[i] = r.appendPlaces(slices.Grow(lists[i], len(r.list)), offset)
				i++
			}
		}
	}, inBlockList, blockList(ids))
}

// inBlockList is the SQL condition that takes a blockList. One statement for all the
// blocks costs a fraction of one for each.
const inBlockList = `id IN (SELECT value FROM json_each(?))`

// blockList writes sorted ids as a JSON array, each once.
func blockList(ids []int64) string {
	list := []byte{'['}
	for i, id := range ids {
		if i > 0 && id == ids[i-1] {
			continue
		}
		if i > 0 {
			list = append(list, ',')
		}
		list = strconv.AppendInt(list, id, 10)
	}
	return string(append(list, ']'))
}
