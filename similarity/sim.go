package similarity

import "math/bits"

const (
	// simMinWords is the shortest run that Sim reports unless told otherwise.
	simMinWords = 8
	// simCandidates bounds the places tried for one run, which keeps repetitive text linear.
	simCandidates = 32
)

// alignRuns is SIM's method: from each word of the suspect that is still free, take the
// longest run that the source also has.
func alignRuns(suspect, source *Text, minWords int) []match {
	if minWords <= 0 {
		minWords = simMinWords
	}
	if minWords > min(suspect.Len(), source.Len()) {
		return nil
	}
	var matches []match
	for _, run := range commonRuns(suspect, source, []extent{suspect.whole()}, source.gramIndex(minWords), minWords, 0) {
		matches = append(matches, match{suspect: run.inSuspect(), source: run.inSource()})
	}
	return matches
}

// commonRuns finds runs of at least minWords, from left to right, through an index of the
// source's runs of at most that many. A run may start up to overlap words before the end of
// the last one, and is then cut to the words that it adds.
func commonRuns(suspect, source *Text, within []extent, index *gramIndex, minWords, overlap int) []link {
	var runs []link
	free := 0
	for _, words := range within {
		forEachGram(suspect.forms[words.start:words.end], index.words, func(i int, hash uint64) {
			if i += int(words.start); i < free-overlap || !index.mayHave(hash) {
				return
			}
			if at, n := index.longestRun(source, suspect.formsFrom(int32(i)), hash); n >= minWords {
				run := link{suspect: int32(i), source: int32(at), words: int32(n), certain: true}
				runs, free = append(runs, run.from(int32(free))), i+n
			}
		})
	}
	return runs
}

// gramIndex chains the places of a text's runs of a fixed number of words, by hash.
// Places are stored plus one, so that 0 ends a chain.
type gramIndex struct {
	words int
	shift int
	first []int32
	next  []int32
	// marks has 16 bits for each chain. It turns most runs away without a walk down one.
	marks []uint16
}

// gramIndex returns the index of t's runs of the given length, and keeps the latest.
func (t *Text) gramIndex(words int) *gramIndex {
	if index := t.grams.Load(); index != nil && index.words == words {
		return index
	}
	size := bits.Len(uint(t.Len()))
	index := &gramIndex{words: words, shift: 64 - size, first: make([]int32, 1<<size), next: make([]int32, max(t.Len()-words+1, 0))}
	index.marks = make([]uint16, 1<<size)
	forEachGram(t.forms, words, func(i int, hash uint64) {
		index.next[i] = int32(hash >> index.shift)
		index.marks[hash>>index.shift] |= markOf(hash)
	})
	for i := len(index.next) - 1; i >= 0; i-- {
		slot := index.next[i]
		index.next[i], index.first[slot] = index.first[slot], int32(i+1)
	}
	t.grams.Store(index)
	return index
}

func markOf(hash uint64) uint16 { return 1 << (hash >> 28 & 15) }

func (g *gramIndex) mayHave(hash uint64) bool { return g.marks[hash>>g.shift]&markOf(hash) != 0 }

// longestRun returns the place and length of the longest prefix of wanted in indexed.
func (g *gramIndex) longestRun(indexed *Text, wanted []uint32, hash uint64) (at, length int) {
	tried := 0
	for place := g.first[hash>>g.shift]; place != 0 && tried < simCandidates; place = g.next[place-1] {
		n := commonPrefix(indexed.formsFrom(place-1), wanted)
		if n > length {
			at, length = int(place-1), n
		}
		if n >= g.words {
			tried++
		}
	}
	return at, length
}

// forEachGram calls visit with a rolling hash of each run of n words.
func forEachGram(forms []uint32, n int, visit func(start int, hash uint64)) {
	var hash uint64
	leaving := uint64(goldenRatio)
	for range n {
		leaving *= goldenRatio
	}
	for i, form := range forms {
		hash = (hash + uint64(form)) * goldenRatio
		if i >= n {
			hash -= uint64(forms[i-n]) * leaving
		}
		if i >= n-1 {
			visit(i-n+1, hash)
		}
	}
}

func commonPrefix(a, b []uint32) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// goldenRatio is 2⁶⁴/φ, the multiplier of Fibonacci hashing.
const goldenRatio = 0x9e3779b97f4a7c15
