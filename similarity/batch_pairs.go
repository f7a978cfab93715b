package similarity

import (
	"cmp"
	"slices"

	"github.com/peerdetect/peerdetect/similarity/internal/cores"
	"github.com/peerdetect/peerdetect/similarity/internal/postings"
	"github.com/peerdetect/peerdetect/similarity/internal/winnow"
)

// smallBatchWork is the number of words, summed over all pairs, that are aligned in about
// half a second: a class of 40 with 3,000 words each.
const smallBatchWork = 5_000_000

// A long text is indexed as sections, so that evidence must gather in one place of the source as
// it must in the suspect. Any two theses share hundreds of terms; few of their pages do.
// On one course's theses, with rewritten paragraphs planted, these lose 1 passage in 200.
const (
	sectionWords = 500
	// sectionEvidence is what a long text needs of a section, beyond leastEvidence.
	sectionEvidence = 18
	// mostHolders is the most sections that a text credits with one stem, which keeps the work for a
	// word from growing with the batch.
	mostHolders        = 24
	mostHoldersIfShort = 64
)

// A section is a range of the words of one text of a batch.
type section struct {
	text  int
	words extent
}

// sectionsOf cuts long texts into sections that overlap by a sentence or so.
func sectionsOf(texts []*Text) (sections []section) {
	for i, t := range texts {
		n, length := int64(1), int64(t.Len())
		if !t.isShort() {
			n = length / sectionWords
		}
		for k := range n {
			words := extent{int32(k * length / n), int32((k+1)*length/n) + winnow.CertainWords}
			sections = append(sections, section{i, words.within(t.whole())})
		}
	}
	return sections
}

// A pointer says that ranges of one text may come from another.
type pointer struct {
	from, to int32
	within   []extent
}

// A candidatePair is two texts, a < b, and the ranges of each that are worth aligning.
type candidatePair struct {
	a, b     int
	ofA, ofB []extent
}

// Pairs returns the pairs of texts that are worth aligning, as indices i < j, in order.
// They are the same pairs in whatever order the texts are given.
//
// Texts that share a verbatim run of 30 words are always paired, and so are those that share
// a run of o.MinWords; with o.HapaxCandidates there is no such promise. In a small batch
// any shared feature is evidence enough between two short texts.
func Pairs(texts []*Text, o Options) (pairs [][2]int) {
	for _, c := range candidatePairs(texts, o) {
		pairs = append(pairs, [2]int{c.a, c.b})
	}
	return pairs
}

func candidatePairs(texts []*Text, o Options) (pairs []candidatePair) {
	found := make([][]pointer, len(texts))
	switch {
	case o.HapaxCandidates:
		findByEvidence(texts, stemFeatures, found)
	case o.Algorithm == Sim:
		findByRuns(texts, cmp.Or(max(o.MinWords, 0), simMinWords), found)
	default:
		findByEvidence(texts, allFeatures, found)
		if o.MinWords > 0 && o.MinWords < winnow.CertainWords {
			findByRuns(texts, o.MinWords, found)
		}
	}
	byFirst := make([][]pointer, len(texts))
	for _, pointers := range found {
		for _, p := range pointers {
			byFirst[min(p.from, p.to)] = append(byFirst[min(p.from, p.to)], p)
		}
	}
	for a, pointers := range byFirst {
		slices.SortFunc(pointers, func(p, q pointer) int { return cmp.Compare(max(p.from, p.to), max(q.from, q.to)) })
		for _, p := range pointers {
			b := int(max(p.from, p.to))
			if last := len(pairs) - 1; last < 0 || pairs[last].a != a || pairs[last].b != b {
				pairs = append(pairs, candidatePair{a: a, b: b})
			}
			of := &pairs[len(pairs)-1].ofA
			if int(p.from) == b {
				of = &pairs[len(pairs)-1].ofB
			}
			*of = append(*of, p.within...)
		}
	}
	return pairs
}

// findByEvidence retrieves each text's sources from an index of the batch.
func findByEvidence(texts []*Text, set featureSet, found [][]pointer) {
	sections := sectionsOf(texts)
	firsts := make([]uint32, len(sections))
	for n, s := range sections {
		if firsts[n] = uint32(n); s.words.start > 0 {
			firsts[n] = firsts[n-1]
		}
	}
	index := postings.New(firsts, func(n int) []Feature {
		t := texts[sections[n].text].part(sections[n].words)
		features := make([]Feature, 0, t.Len()*3/2)
		eachFeature(t, set, func(f Feature, _ probe) { features = append(features, f) })
		return features
	})
	documents := make([]Indexed, len(sections))
	for n, size := range index.Sizes {
		documents[n].Features = size
	}
	c := newCollection(documents, 2)
	c.firsts = firsts
	forShort, forLong := cutsOf(texts, sections, leastEvidence(c.documents, set), set)
	cores.Share(len(texts), func() func(int) {
		w := newWeigher(c)
		var lists [][]uint32
		return func(i int) {
			p := newProbes(texts[i], set, nil)
			lists = index.Lookup(lists[:0], p.features)
			cuts, most := forLong, mostHolders
			if texts[i].isShort() {
				cuts, most = forShort, mostHoldersIfShort
			}
			if set != stemFeatures {
				for n, list := range lists {
					if len(list) > most && p.kinds[n] == 1<<stemProbe {
						lists[n] = nil
					}
				}
			}
			for _, l := range w.weigh(texts[i], p, lists, cuts) {
				if to := sections[l.place].text; to != i {
					found[i] = append(found[i], pointer{int32(i), int32(to), l.stretches})
				}
			}
		}
	})
}

// cutsOf returns the evidence that each section needs to be a source of a short text, and of a
// long one.
func cutsOf(texts []*Text, sections []section, least float64, set featureSet) (forShort, forLong []weight) {
	forShort = slices.Repeat([]weight{weightOf(least)}, len(sections))
	forLong = slices.Clone(forShort)
	small := isSmallBatch(texts)
	for n, s := range sections {
		switch short := texts[s.text].isShort(); {
		case short && small:
			forShort[n] = 0
		case !short && set != stemFeatures:
			forLong[n] += weightOf(sectionEvidence)
		}
	}
	return forShort, forLong
}

// isSmallBatch reports whether all of the short texts can be aligned with each other.
func isSmallBatch(texts []*Text) bool {
	words, short := 0, 0
	for _, t := range texts {
		if t.isShort() {
			words, short = words+t.Len(), short+1
		}
	}
	return words*(short-1) <= smallBatchWork
}

// findByRuns finds the texts that share a run of so many words.
func findByRuns(texts []*Text, words int, found [][]pointer) {
	runs := func(t *Text) []Feature {
		hashes := winnow.Hashes[Feature](t.forms, min(words, t.Len()))
		slices.Sort(hashes)
		return slices.Compact(hashes)
	}
	index := postings.New(eachAlone(len(texts)), func(i int) []Feature { return runs(texts[i]) })
	cores.Share(len(texts), func() func(int) {
		lastSeenBy := slices.Repeat([]int{-1}, len(texts))
		return func(i int) {
			for _, list := range index.Lookup(nil, runs(texts[i])) {
				for _, place := range list {
					if lastSeenBy[place] != i && int(place) != i {
						lastSeenBy[place], found[i] = i, append(found[i], pointer{int32(i), int32(place), []extent{texts[i].whole()}})
					}
				}
			}
		}
	})
}
