package index

import (
	"context"
	"database/sql"
	"math"
	"slices"

	"github.com/peerdetect/peerdetect/internal/radix"
	"github.com/peerdetect/peerdetect/similarity"
)

// Document is a document's fingerprint, its features in any order, under the number that
// searches will return for it, which is never 0.
type Document struct {
	Number   uint32
	Features []similarity.Feature
}

// Add indexes documents whose numbers are not yet in the space.
func Add(ctx context.Context, tx *sql.Tx, space string, docs []Document) error {
	if err := addSegment(ctx, tx, space, docs); err != nil {
		return asDamage(err)
	}
	return asDamage(mergeIndex(ctx, tx, space, 0))
}

// addSegment is Add without the merging that keeps searches quick.
func addSegment(ctx context.Context, tx *sql.Tx, space string, docs []Document) error {
	if len(docs) == 0 {
		return nil
	}
	documents, postings := invert(docs)
	s := segment{documents: documents}
	if err := s.create(ctx, tx, space); err != nil {
		return err
	}
	return s.writeBlocks(ctx, tx, s.blocksFrom(0, math.MaxUint32), postings)
}

// invert returns the documents and their sorted postings. One with no features is listed too, so
// that it is not taken for lost.
func invert(docs []Document) ([]similarity.Indexed, []posting) {
	total := 0
	for _, d := range docs {
		total += len(d.Features)
	}
	var documents []similarity.Indexed
	postings := make([]posting, 0, total)
	for _, d := range docs {
		for _, f := range d.Features {
			postings = append(postings, newPosting(uint32(f), uint32(len(documents))))
		}
		documents = append(documents, similarity.Indexed{Number: d.Number})
	}
	radix.SortByHigh(postings)
	postings = slices.Compact(postings)
	for _, p := range postings {
		documents[p.place()].Features++
	}
	return documents, postings
}

// AddMore is Add when more documents follow. It leaves the index for a later Add to put in
// order, which is quicker in all.
func AddMore(ctx context.Context, tx *sql.Tx, space string, docs []Document) error {
	if err := addSegment(ctx, tx, space, docs); err != nil {
		return asDamage(err)
	}
	return asDamage(mergeIndex(ctx, tx, space, bulkSegments))
}
