// Package postings is an inverted index of hashes, in memory.
package postings

import (
	"math/bits"
	"slices"

	"github.com/peerdetect/peerdetect/internal/radix"
	"github.com/peerdetect/peerdetect/similarity/internal/cores"
)

// An Index leaves out the features that only one
// text has, which are most.
type Index[F ~uint32] struct {
	Sizes     []int      // how many distinct features each text has
	entries   []entry[F] // by feature, and then one that only ends the last
	places    []uint32
	shift     int
	directory []uint32 // for each value of feature>>shift, the first entry not below it
}

// The texts that have a feature are in places, from start to the start of the next entry.
type entry[F ~uint32] struct {
	feature F
	start   uint32
}

// mostOfAGroup keeps the lists short where a book repeats itself on every page.
const mostOfAGroup = 8

// New indexes texts by their features. Each text has a group, and those of one group are
// consecutive. A feature lists only the first few texts of a group that have it.
func New[F ~uint32](groups []uint32, featuresOf func(text int) []F) *Index[F] {
	texts := len(groups)
	features := make([][]F, texts)
	cores.Share(texts, func() func(int) {
		return func(i int) { features[i] = featuresOf(i) }
	})
	x := &Index[F]{Sizes: make([]int, texts)}
	for _, postings := range invert(features) {
		x.keepShared(postings, groups)
	}
	x.shift = 32 - bits.Len(uint(len(x.entries)))
	x.directory = make([]uint32, 1<<(32-x.shift)+1)
	for _, e := range x.entries {
		x.directory[e.feature>>x.shift+1]++
	}
	for i := range x.directory[1:] {
		x.directory[i+1] += x.directory[i]
	}
	x.entries = append(x.entries, entry[F]{start: uint32(len(x.places))})
	return x
}

// invert returns each feature<<32 | text once, in order. They are parted by their first byte,
// so that the parts sort within the processor's cache, and at the same time.
func invert[F ~uint32](features [][]F) [][]uint64 {
	var sizes [256]int
	for _, list := range features {
		for _, f := range list {
			sizes[f>>24]++
		}
	}
	parts := make([][]uint64, len(sizes))
	for i, size := range sizes {
		parts[i] = make([]uint64, 0, size)
	}
	for i, list := range features {
		for _, f := range list {
			parts[f>>24] = append(parts[f>>24], uint64(f)<<32|uint64(i))
		}
	}
	cores.Share(len(parts), func() func(int) {
		return func(i int) {
			radix.SortByHigh(parts[i])
			parts[i] = slices.Compact(parts[i])
		}
	})
	return parts
}

func (x *Index[F]) keepShared(postings []uint64, groups []uint32) {
	for _, p := range postings {
		x.Sizes[uint32(p)]++
	}
	for len(postings) > 0 {
		n := 1
		for n < len(postings) && postings[n]>>32 == postings[0]>>32 {
			n++
		}
		if n > 1 {
			x.entries = append(x.entries, entry[F]{F(postings[0] >> 32), uint32(len(x.places))})
			for i, p := range postings[:n] {
				if i < mostOfAGroup || groups[uint32(postings[i-mostOfAGroup])] != groups[uint32(p)] {
					x.places = append(x.places, uint32(p))
				}
			}
		}
		postings = postings[n:]
	}
}

// Lookup appends to lists the texts that have each feature.
func (x *Index[F]) Lookup(lists [][]uint32, features []F) [][]uint32 {
	for _, f := range features {
		var list []uint32
		for at := x.directory[f>>x.shift]; at < x.directory[f>>x.shift+1]; at++ {
			if x.entries[at].feature == f {
				list = x.places[x.entries[at].start:x.entries[at+1].start]
			}
		}
		lists = append(lists, list)
	}
	return lists
}
