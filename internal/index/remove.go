package index

import (
	"context"
	"database/sql"
	"slices"

	"github.com/peerdetect/peerdetect/similarity"
)

// Remove erases the documents' postings and sketches; it ignores numbers that the space
// does not hold. Unless it is given all of their features, it reads the whole segments that
// hold them, so one call should take many.
func Remove(ctx context.Context, tx *sql.Tx, space string, numbers []uint32, features ...similarity.Feature) error {
	segments, err := loadSegments(ctx, tx, space)
	if err != nil {
		return asDamage(err)
	}
	numbers = slices.Sorted(slices.Values(numbers))
	for _, s := range segments {
		if err := s.remove(ctx, tx, numbers, features); err != nil {
			return asDamage(err)
		}
	}
	return asDamage(removeSketches(ctx, tx, space, numbers))
}

func (s *segment) remove(ctx context.Context, tx *sql.Tx, sorted []uint32, features []similarity.Feature) error {
	before, held := s.postings(), len(numbersOf(s.documents))
	for i, d := range s.documents {
		if _, found := slices.BinarySearch(sorted, d.Number); found {
			s.documents[i] = similarity.Indexed{Number: vacant}
		}
	}
	switch len(numbersOf(s.documents)) {
	case held:
		return nil
	case 0:
		return s.drop(ctx, tx)
	}
	erased, err := s.erase(ctx, tx, s.blocksOf(slices.Sorted(slices.Values(features))))
	if err == nil && erased < before-s.postings() {
		err = inSlices(min(s.bits, bitsFor(before, slicePostings)), func(first, last uint32) error {
			_, err := s.erase(ctx, tx, s.blocksFrom(first, last))
			return err
		})
	}
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE index_segments SET documents = ? WHERE id = ?`, s.encodeDocuments(), s.id)
	return err
}

// erase rewrites those of the blocks that mention a removed document. It returns how many
// postings went.
func (s *segment) erase(ctx context.Context, tx *sql.Tx, ids []int64) (erased int, err error) {
	var changed []int64
	var kept []posting
	err = s.readBlocks(ctx, tx, ids, func(id int64, r *blockReader) {
		start := len(kept)
		kept = r.appendPostings(kept)
		left := slices.DeleteFunc(kept[start:], func(p posting) bool { return s.documents[p.place()].Features == 0 })
		if start+len(left) == len(kept) {
			kept = kept[:start]
			return
		}
		erased += len(kept) - start - len(left)
		kept, changed = kept[:start+len(left)], append(changed, id)
	})
	if err != nil {
		return 0, err
	}
	return erased, s.writeBlocks(ctx, tx, changed, kept)
}
