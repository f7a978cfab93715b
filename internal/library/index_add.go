package library

import (
	"context"
	"database/sql"
	"slices"

	"github.com/peerdetect/peerdetect/internal/radix"
	"github.com/peerdetect/peerdetect/similarity"
)

// indexed is a document's fingerprint, its features in any order, under the number that
// searches will return for it.
type indexed struct {
	number   uint32
	features []similarity.Feature
}

// addToIndex indexes documents whose numbers are not yet in the space.
func addToIndex(ctx context.Context, tx *sql.Tx, space string, docs []indexed) error {
	if err := addSegment(ctx, tx, space, docs); err != nil {
		return err
	}
	return mergeIndex(ctx, tx, space, 0)
}

// addSegment is addToIndex without the merging that keeps searches quick.
func addSegment(ctx context.Context, tx *sql.Tx, space string, docs []indexed) error {
	documents, postings := invert(docs)
	if len(postings) == 0 {
		return nil
	}
	s := segment{documents: documents}
	if err := s.create(ctx, tx, space); err != nil {
		return err
	}
	return s.writeBlocks(ctx, tx, postings)
}

// invert returns the documents that have features, and their sorted postings.
func invert(docs []indexed) ([]similarity.Indexed, []posting) {
	total := 0
	for _, d := range docs {
		total += len(d.features)
	}
	var documents []similarity.Indexed
	postings := make([]posting, 0, total)
	for _, d := range docs {
		for _, f := range d.features {
			postings = append(postings, newPosting(uint32(f), uint32(len(documents))))
		}
		if len(d.features) > 0 {
			documents = append(documents, similarity.Indexed{Number: d.number})
		}
	}
	radix.SortByHigh(postings)
	postings = slices.Compact(postings)
	for _, p := range postings {
		documents[p.place()].Features++
	}
	return documents, postings
}
