package similarity

import "slices"

const (
	// heldShare is how much of a stretch's features a document has if it holds the stretch, and
	// how many of the holders have a feature that belongs to it.
	heldShare = 0.75
	// heldSlack is how far the edge of a stretch moves to reach that of a sentence. Features are
	// a sample, so the first and last fall a few words short.
	heldSlack = 6
)

// Held is a stretch of a text that many documents have word for word.
type Held struct {
	Span
	Documents []uint32 // their Indexed.Number, rising
}

// HeldByMany returns, for each of texts, the stretches that at least so many documents of index
// hold, in order. It reads only the index, so edges are good to a few words. The key is as for
// [Retrieve].
func HeldByMany(texts []*Text, index Index, key func(Feature) Feature, least int) ([][]Held, error) {
	held, documents := make([][]Held, len(texts)), index.Documents()
	if least = max(least, 1); len(documents) < least {
		return held, nil
	}
	s := search{index: index, set: fingerprintFeatures, key: key}
	err := s.run(texts, func() visitor {
		h := holding{documents: documents, least: least, counts: make([]int32, len(documents))}
		return func(i int, p *probes, lists [][]uint32) { held[i] = h.stretches(texts[i], p, lists) }
	})
	return held, err
}

type holding struct {
	documents []Indexed
	least     int
	counts    []int32 // for each place; zero between uses
}

func (h holding) stretches(t *Text, p *probes, lists [][]uint32) (all []Held) {
	var run []probe
	finish := func() {
		if held, ok := h.judge(t, run, lists); ok {
			if len(all) > 0 {
				held.Start = max(held.Start, all[len(all)-1].End)
			}
			all = append(all, held)
		}
		run = run[:0]
	}
	for _, at := range p.inOrder {
		switch {
		case at.kind == stemProbe:
		case len(lists[at.feature]) < h.least:
			finish()
		default:
			if len(run) > 0 && !t.isUnbroken(extent{run[0].word, at.word + 1}) {
				finish()
			}
			run = append(run, at)
		}
	}
	finish()
	return all
}

// judge tells a run of common features that the same documents have from one of stock phrases.
func (h holding) judge(t *Text, run []probe, lists [][]uint32) (Held, bool) {
	isShingle := func(at probe) bool { return at.kind == shingleProbe }
	first, last := slices.IndexFunc(run, isShingle), len(run)-1
	if first < 0 || run[last].end(t)-run[0].word < phraseWords {
		return Held{}, false
	}
	for !isShingle(run[last]) {
		last--
	}
	holders := h.holders(run[first:last+1], lists)
	if len(holders) < h.least {
		return Held{}, false
	}
	belongs := func(at probe) bool {
		n := 0
		for _, place := range lists[at.feature] {
			if _, ok := slices.BinarySearch(holders, place); ok {
				n++
			}
		}
		return float64(n) >= heldShare*float64(len(holders))
	}
	for first > 0 && belongs(run[first-1]) {
		first--
	}
	for last+1 < len(run) && belongs(run[last+1]) {
		last++
	}
	words := extent{run[first].word, run[first].word}
	for _, at := range run[first : last+1] {
		words.end = max(words.end, at.end(t))
	}
	if words.len() < blockWords {
		return Held{}, false
	}
	for n, place := range holders {
		holders[n] = h.documents[place].Number
	}
	slices.Sort(holders)
	return Held{t.span(t.sentencesAround(words, heldSlack)), holders}, true
}

// holders returns the places that have most of a run's features, rising.
func (h holding) holders(run []probe, lists [][]uint32) []uint32 {
	var places []uint32
	for _, at := range run {
		for _, place := range lists[at.feature] {
			if h.counts[place]++; h.counts[place] == 1 {
				places = append(places, place)
			}
		}
	}
	holders := places[:0]
	for _, place := range places {
		if float64(h.counts[place]) >= heldShare*float64(len(run)) {
			holders = append(holders, place)
		}
		h.counts[place] = 0
	}
	slices.Sort(holders)
	return holders
}
