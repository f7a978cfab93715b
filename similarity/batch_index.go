package similarity

import (
	"math/bits"
	"slices"

	"github.com/peerdetect/peerdetect/internal/radix"
)

// A batchIndex is an inverted index in memory. It leaves out the features that only one
// text has, which are most.
type batchIndex struct {
	documents []Indexed
	features  []Feature // sorted
	starts    []uint32  // the texts of features[i] are places[starts[i]:starts[i+1]]
	places    []uint32
	shift     int
	directory []uint32 // for each value of feature>>shift, the first feature not below it
}

// newBatchIndex indexes texts by their features.
func newBatchIndex(texts []*Text, featuresOf func(*Text) []Feature) *batchIndex {
	x := &batchIndex{documents: make([]Indexed, len(texts))}
	features := make([][]Feature, len(texts))
	forEachText(texts, func() func(int) {
		return func(i int) { features[i] = featuresOf(texts[i]) }
	})
	total := 0
	for i := range texts {
		total += len(features[i])
	}
	postings := make([]uint64, 0, total)
	for i := range texts {
		for _, f := range features[i] {
			postings = append(postings, uint64(f)<<32|uint64(i))
		}
		features[i] = nil
	}
	radix.SortByHigh(postings)
	postings = slices.Compact(postings)
	for _, p := range postings {
		x.documents[uint32(p)].Features++
	}
	x.keepShared(postings)
	x.shift = 32 - bits.Len(uint(len(x.features)))
	x.directory = make([]uint32, 1<<(32-x.shift)+1)
	for _, f := range x.features {
		x.directory[f>>x.shift+1]++
	}
	for i := range x.directory[1:] {
		x.directory[i+1] += x.directory[i]
	}
	return x
}

func (x *batchIndex) keepShared(postings []uint64) {
	x.starts = []uint32{0}
	for len(postings) > 0 {
		n := 1
		for n < len(postings) && postings[n]>>32 == postings[0]>>32 {
			n++
		}
		if n > 1 {
			for _, p := range postings[:n] {
				x.places = append(x.places, uint32(p))
			}
			x.features = append(x.features, Feature(postings[0]>>32))
			x.starts = append(x.starts, uint32(len(x.places)))
		}
		postings = postings[n:]
	}
}

// lookup returns the texts that have each feature.
func (x *batchIndex) lookup(features []Feature) [][]uint32 {
	lists := make([][]uint32, len(features))
	for i, f := range features {
		for at := x.directory[f>>x.shift]; at < x.directory[f>>x.shift+1]; at++ {
			if x.features[at] == f {
				lists[i] = x.places[x.starts[at]:x.starts[at+1]]
			}
		}
	}
	return lists
}
