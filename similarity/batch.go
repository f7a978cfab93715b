package similarity

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// smallBatchWork is the number of words, summed over all pairs, that are aligned in about
// half a second: a class of 40 with 3,000 words each.
const smallBatchWork = 5_000_000

// Pairs returns the pairs of texts that are worth aligning, as indices i < j, in order.
// They are the same pairs in whatever order the texts are given.
//
// Texts that share a verbatim run of 30 words are always paired, and so are those that share
// a run of o.MinWords; with o.HapaxCandidates there is no such promise. In a small batch
// any shared feature is evidence enough.
func Pairs(texts []*Text, o Options) [][2]int {
	found := make([][]uint32, len(texts)) // for each text, its possible sources
	switch {
	case o.HapaxCandidates:
		findByEvidence(texts, stemFeatures, found)
	case o.Algorithm == Sim:
		findByRuns(texts, cmp.Or(max(o.MinWords, 0), simMinWords), found)
	default:
		findByEvidence(texts, allFeatures, found)
		if o.MinWords > 0 && o.MinWords < certainWords {
			findByRuns(texts, o.MinWords, found)
		}
	}
	later := make([][]uint32, len(texts))
	for i, sources := range found {
		for _, j := range sources {
			if first := min(i, int(j)); i != int(j) {
				later[first] = append(later[first], max(uint32(i), j))
			}
		}
	}
	var pairs [][2]int
	for i, partners := range later {
		slices.Sort(partners)
		for _, j := range slices.Compact(partners) {
			pairs = append(pairs, [2]int{i, int(j)})
		}
	}
	return pairs
}

// findByEvidence retrieves each text's sources from an index of the batch.
func findByEvidence(texts []*Text, set featureSet, found [][]uint32) {
	index := newBatchIndex(texts, func(t *Text) []Feature {
		features := make([]Feature, 0, t.Len()*3/2)
		eachFeature(t, set, func(f Feature, _ probe) { features = append(features, f) })
		return features
	})
	c := newCollection(index.documents, 2)
	var least float64
	if !isSmallBatch(texts) {
		least = leastEvidence(c.documents, set)
	}
	onAllCores(len(texts), func() func(int) {
		w := newWeigher(c)
		var lists [][]uint32
		return func(i int) {
			p := newProbes(texts[i], set, nil)
			lists = index.lookup(lists[:0], p.features)
			for _, l := range w.weigh(texts[i], p, lists, least) {
				found[i] = append(found[i], l.place)
			}
		}
	})
}

func isSmallBatch(texts []*Text) bool {
	words := 0
	for _, t := range texts {
		words += t.Len()
	}
	return words*(len(texts)-1) <= smallBatchWork
}

// findByRuns finds the texts that share a run of so many words.
func findByRuns(texts []*Text, words int, found [][]uint32) {
	runs := func(t *Text) []Feature {
		hashes := shingleHashes(t.forms, min(words, t.Len()))
		slices.Sort(hashes)
		return slices.Compact(hashes)
	}
	index := newBatchIndex(texts, runs)
	onAllCores(len(texts), func() func(int) {
		lastSeenBy := slices.Repeat([]int{-1}, len(texts))
		return func(i int) {
			for _, list := range index.lookup(nil, runs(texts[i])) {
				for _, place := range list {
					if lastSeenBy[place] != i {
						lastSeenBy[place], found[i] = i, append(found[i], place)
					}
				}
			}
		}
	})
}

// onAllCores hands the numbers from 0 to n-1 to one worker on each core.
func onAllCores(n int, newWorker func() func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) {
		workers.Go(func() {
			work := newWorker()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

// Pair is what two texts of a batch share, as [AlignBoth] gives it.
type Pair struct {
	A, B     int // their indices, A < B
	InA, InB []Passage
}

// AlignBatch returns the pairs of texts that share a passage, in order. The passages are the same
// in whatever order the texts are given. Unless o has a Background, the batch is its own. If
// progress is not nil it is told, one call at a time, how many pairs have been aligned.
func AlignBatch(ctx context.Context, texts []*Text, o Options, progress func(done, total int)) ([]Pair, error) {
	candidates := Pairs(texts, o)
	pairs := make([]Pair, len(candidates))
	var mu sync.Mutex
	done := 0
	onAllCores(len(pairs), func() func(int) {
		return func(n int) {
			if ctx.Err() != nil {
				return
			}
			p := &pairs[n]
			p.A, p.B = candidates[n][0], candidates[n][1]
			p.InA, p.InB = AlignBoth(texts[p.A], texts[p.B], o)
			if progress != nil {
				mu.Lock()
				defer mu.Unlock()
				done++
				progress(done, len(pairs))
			}
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(pairs, func(p Pair) bool { return len(p.InA)+len(p.InB) == 0 }), nil
}
