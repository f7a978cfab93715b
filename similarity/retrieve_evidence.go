package similarity

import "math"

// Evidence is the best score of any stretch of a text. Each feature of the stretch that a
// document has adds the logarithm of how much likelier that is by copying than by chance,
// and each word takes a little away, so that only features close together add up.
//
// The constants were tuned on the reworded passages of PAN 2013 and of Portuguese essays,
// for the fewest candidates at a recall of 95 to 99%. None of them is critical.
const (
	essayFeatures = 250  // the size of document that the odds and the drift are given for
	essayDrift    = 0.15 // what each word takes away
	leastWeight   = 0.5  // a feature that weighs less is not worth walking its documents
	leastBulk     = -1.5 // what long documents lack says only so much about a short one
)

// odds says what a kind of feature is worth before any document has been counted.
type odds struct {
	copied float64 // the chance that a reworded passage shares it with its source's fingerprint
	chance float64 // the chance that an unrelated essay has it
	trust  float64 // how many sightings that guess counts for
}

func (k probeKind) odds() odds {
	switch k {
	case stemProbe:
		return odds{copied: 0.3, chance: 0.08, trust: 1}
	case pairProbe:
		return odds{copied: 0.3, chance: 0.003, trust: 0.2}
	default:
		return odds{copied: 0.1, chance: 0.0002, trust: 0.1}
	}
}

// A collection holds the weights for searching a set of documents.
type collection struct {
	documents int
	blank     []tally // for each place, its tally before a text is read
	// rarity is the weight of a feature in a document of the mean size, by kind and by the
	// number of documents that have it. It ends where the weight is too small to count.
	rarity [probeKinds][]float32
}

// newCollection weighs features by how many documents have them, not counting the first
// expected: the source and, in a batch, the text itself.
func newCollection(documents []Indexed, expected int) *collection {
	c := &collection{blank: make([]tally, len(documents))}
	total := 0.0
	for _, d := range documents {
		if d.Features > 0 {
			c.documents, total = c.documents+1, total+float64(d.Features)
		}
	}
	mean := total / float64(max(c.documents, 1))
	for place, d := range documents {
		// A long document has more features by chance, and fewer of its words are hapaxes:
		// each feature says less, so more words are needed to say as much.
		size := float64(max(d.Features, 1))
		c.blank[place].bulk = float32(max(leastBulk, math.Log(size/mean)))
		c.blank[place].drift = float32(essayDrift / math.Cbrt(max(1, size/essayFeatures)))
	}
	for kind := range probeKinds {
		o := kind.odds()
		imagined := o.trust / (o.chance * math.Sqrt(mean/essayFeatures)) // documents behind the guess
		for n := 0; n <= c.documents; n++ {
			chance := (float64(max(n-expected, 0)) + o.trust) / (float64(c.documents) + imagined)
			if weight := math.Log(o.copied / chance); weight > leastWeight {
				c.rarity[kind] = append(c.rarity[kind], float32(weight))
			}
		}
	}
	return c
}

// weight returns what a feature adds for a document of the mean size. One that the text
// uses many times belongs to its subject, and says less about any one passage.
func (c *collection) weight(kind probeKind, documents int, uses int32) float32 {
	if documents >= len(c.rarity[kind]) {
		return 0
	}
	if uses > 1 {
		return c.rarity[kind][documents] - float32(math.Log(float64(uses))/2)
	}
	return c.rarity[kind][documents]
}

// A tally is the running evidence for one document.
type tally struct {
	bulk, drift float32 // taken from each feature's weight, and for each word

	level, best float32 // the score of the best stretch that ends at word, and of any so far
	word        int32
	windows     int32 // how many consecutive windows it shares
	window      int32 // the window after those
	seen        bool
}

// A weigher scores one text after another against a collection.
type weigher struct {
	*collection
	tallies []tally
	seen    []uint32
}

func newWeigher(c *collection) *weigher {
	return &weigher{collection: c, tallies: append([]tally(nil), c.blank...)}
}

// weigh reports the evidence for each document that shares a feature with t. lists holds
// the documents that have each of p's features.
func (w *weigher) weigh(t *Text, p *probes, lists [][]uint32, report func(place uint32, evidence float32)) {
	var window int32
	for _, at := range p.inOrder {
		list := lists[at.feature]
		if len(list) > 0 && !at.repeat {
			if weight := w.weight(at.kind, len(list), p.counts[at.feature]); weight > leastWeight {
				w.credit(list, at.word, weight)
			}
		}
		if at.kind == shingleProbe {
			w.shareWindows(list, window, int32(at.windows), windowsForCertainty(t))
			window += int32(at.windows)
		}
	}
	for _, place := range w.seen {
		report(place, w.tallies[place].best)
		w.tallies[place] = w.blank[place]
	}
	w.seen = w.seen[:0]
}

func (w *weigher) tally(place uint32) *tally {
	t := &w.tallies[place]
	if !t.seen {
		t.seen, w.seen = true, append(w.seen, place)
	}
	return t
}

func (w *weigher) credit(list []uint32, word int32, weight float32) {
	for _, place := range list {
		t := w.tally(place)
		t.level = max(0, t.level-t.drift*float32(word-t.word)) + max(0, weight-t.bulk)
		t.best, t.word = max(t.best, t.level), word
	}
}

// shareWindows keeps the promise about verbatim runs, which no weight may override: it holds
// for common words, and for text that every document has.
func (w *weigher) shareWindows(list []uint32, first, windows, certain int32) {
	for _, place := range list {
		t := w.tally(place)
		if t.window != first {
			t.windows = 0
		}
		t.windows, t.window = t.windows+windows, first+windows
		if t.windows >= certain {
			t.best = max(t.best, StrongEvidence)
		}
	}
}
