package library

import (
	"context"
	"database/sql"
	"slices"

	"github.com/peerdetect/peerdetect/internal/radix"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	// segmentRatio is how much larger each segment is kept than the next. It leaves a
	// logarithmic number of segments to search, and rewrites a posting as often.
	segmentRatio = 3
	// maxSegmentPostings bounds the longest merge or removal: about 60 million words.
	maxSegmentPostings = 32 << 20
)

// indexed is a document's fingerprint, its features in any order, under the number that
// searches will return for it.
type indexed struct {
	number   uint32
	features []similarity.Feature
}

// addToIndex indexes documents whose numbers are not yet in the space. They become one new
// segment, together with the latest segments that are not much larger.
func addToIndex(ctx context.Context, tx *sql.Tx, space string, docs []indexed) error {
	documents, postings := invert(docs)
	if len(postings) == 0 {
		return nil
	}
	segments, err := loadSegments(ctx, tx, space)
	if err != nil {
		return err
	}
	m := newMerge(segmentsToMerge(segments, len(postings)), documents, postings)
	return m.run(ctx, tx, space)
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

func segmentsToMerge(segments []*segment, postings int) []*segment {
	first := len(segments)
	for first > 0 {
		n := segments[first-1].postings()
		if n >= segmentRatio*postings || n+postings > maxSegmentPostings {
			break
		}
		first, postings = first-1, postings+n
	}
	return segments[first:]
}

// A merge writes old segments and fresh postings as one segment.
type merge struct {
	into   segment
	old    []*segment
	places [][]uint32 // for each old segment, the new place of each of its documents
	fresh  []posting
}

func newMerge(old []*segment, documents []similarity.Indexed, fresh []posting) *merge {
	m := &merge{old: old, fresh: fresh}
	for _, s := range old {
		places := make([]uint32, len(s.documents))
		for i, d := range s.documents {
			places[i] = uint32(len(m.into.documents))
			if d.Features > 0 {
				m.into.documents = append(m.into.documents, d)
			}
		}
		m.places = append(m.places, places)
	}
	for i := range fresh {
		fresh[i] += posting(len(m.into.documents))
	}
	m.into.documents = append(m.into.documents, documents...)
	m.into.bits = bitsFor(m.into.postings(), blockPostings)
	return m
}

func (m *merge) run(ctx context.Context, tx *sql.Tx, space string) error {
	err := tx.QueryRowContext(ctx, `INSERT INTO index_segments (space, scheme, bits, documents) VALUES (?, ?, ?, ?) RETURNING id`,
		space, similarity.Scheme, m.into.bits, m.into.encodeDocuments()).Scan(&m.into.id)
	if err != nil {
		return err
	}
	var merged, part, spare []posting
	err = inSlices(bitsFor(m.into.postings(), slicePostings), func(first, last uint32) error {
		merged = append(merged[:0], m.takeFresh(last)...)
		for i := range slices.Backward(m.old) { // the smallest first
			if part, err = m.takeOld(ctx, tx, i, first, last, part[:0]); err != nil {
				return err
			}
			merged, spare = mergePostings(spare[:0], merged, part), merged
		}
		return m.into.writeBlocks(ctx, tx, merged)
	})
	for _, s := range m.old {
		if err == nil {
			err = s.drop(ctx, tx)
		}
	}
	return err
}

func (m *merge) takeFresh(last uint32) []posting {
	n := 0
	for n < len(m.fresh) && m.fresh[n].feature() <= last {
		n++
	}
	taken := m.fresh[:n]
	m.fresh = m.fresh[n:]
	return taken
}

// takeOld returns an old segment's postings from first to last, at their new places. It
// deletes the blocks that are used up, so that the new segment reuses their pages.
func (m *merge) takeOld(ctx context.Context, tx *sql.Tx, i int, first, last uint32, buffer []posting) ([]posting, error) {
	s := m.old[i]
	err := s.readRange(ctx, tx, first, last, func(_ int64, r *blockReader) { buffer = r.appendPostings(buffer) })
	if err != nil {
		return nil, err
	}
	taken := buffer[:0]
	for _, p := range buffer {
		if f := p.feature(); first <= f && f <= last {
			taken = append(taken, newPosting(f, m.places[i][p.place()]))
		}
	}
	_, err = tx.ExecContext(ctx, `DELETE FROM index_blocks WHERE id >= ? AND id < ?`, s.blockID(0), s.blockID(last))
	return taken, err
}

func mergePostings(merged, a, b []posting) []posting {
	merged = slices.Grow(merged, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if a[0] < b[0] {
			merged, a = append(merged, a[0]), a[1:]
		} else {
			merged, b = append(merged, b[0]), b[1:]
		}
	}
	return append(append(merged, a...), b...)
}
