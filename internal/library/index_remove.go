package library

import (
	"context"
	"database/sql"
	"slices"

	"github.com/peerdetect/peerdetect/similarity"
)

// removeFromIndex erases every posting of the documents; it ignores numbers that the space
// does not hold. It reads the segments that hold them, so one call should take many.
func removeFromIndex(ctx context.Context, tx *sql.Tx, space string, numbers []uint32) error {
	segments, err := loadSegments(ctx, tx, space)
	if err != nil {
		return err
	}
	numbers = slices.Sorted(slices.Values(numbers))
	for _, s := range segments {
		if err := s.remove(ctx, tx, numbers); err != nil {
			return err
		}
	}
	return nil
}

func (s *segment) remove(ctx context.Context, tx *sql.Tx, sorted []uint32) error {
	before := s.postings()
	for i, d := range s.documents {
		if _, found := slices.BinarySearch(sorted, d.Number); found {
			s.documents[i] = similarity.Indexed{}
		}
	}
	switch s.postings() {
	case before:
		return nil
	case 0:
		return s.drop(ctx, tx)
	}
	err := inSlices(min(s.bits, bitsFor(before, slicePostings)), func(first, last uint32) error {
		return s.erase(ctx, tx, first, last)
	})
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE index_segments SET documents = ? WHERE id = ?`, s.encodeDocuments(), s.id)
	return err
}

// erase rewrites those blocks from first to last that mention a removed document.
func (s *segment) erase(ctx context.Context, tx *sql.Tx, first, last uint32) error {
	var changed []int64
	var kept []posting
	err := s.readRange(ctx, tx, first, last, func(id int64, r *blockReader) {
		start := len(kept)
		kept = r.appendPostings(kept)
		left := slices.DeleteFunc(kept[start:], func(p posting) bool { return s.documents[p.place()].Features == 0 })
		if start+len(left) == len(kept) {
			kept = kept[:start]
			return
		}
		kept, changed = kept[:start+len(left)], append(changed, id)
	})
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM index_blocks WHERE `+inBlockList, blockList(changed)); err != nil {
		return err
	}
	return s.writeBlocks(ctx, tx, kept)
}
