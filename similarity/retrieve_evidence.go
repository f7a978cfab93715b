package similarity

import (
	"math"
	"slices"

	"github.com/peerdetect/peerdetect/similarity/internal/winnow"
)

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

// A weight is evidence in fixed point, which adds up several times faster than a float.
type weight int32

const weightUnit = 4096

func weightOf(evidence float64) weight { return weight(evidence * weightUnit) }

// odds says what a kind of feature is worth before any document has been counted.
type odds struct {
	copied float64 // the chance that a reworded passage shares it with its source's fingerprint
	chance float64 // the chance that an unrelated essay has it
	trust  float64 // how many sightings that guess counts for
	// floor is what it weighs however many essays have it. Chance makes words common, but
	// not one phrase after another: that is a source which much of a class has copied.
	floor float64
}

func (k probeKind) odds() odds {
	switch k {
	case stemProbe:
		return odds{copied: 0.3, chance: 0.08, trust: 1}
	case pairProbe:
		return odds{copied: 0.3, chance: 0.003, trust: 0.2, floor: 3}
	default:
		return odds{copied: 0.1, chance: 0.0002, trust: 0.1, floor: 6}
	}
}

// A collection holds the weights for searching a set of documents.
type collection struct {
	documents int
	handicaps []handicap // for each place
	// firsts holds, for each place, the first place of the same text. It differs only where texts
	// are indexed by sections.
	firsts []uint32
	// rarity is the weight of a feature in a document of the mean size, by kind and by the
	// number of documents that have it. It ends where the weight is too small to count.
	rarity [probeKinds][]weight
}

// newCollection weighs features by how many documents have them, not counting the first
// expected: the source and, in a batch, the text itself.
func newCollection(documents []Indexed, expected int) *collection {
	c := &collection{handicaps: make([]handicap, len(documents)), firsts: eachAlone(len(documents))}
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
		c.handicaps[place].bulk = weightOf(max(leastBulk, math.Log(size/mean)))
		c.handicaps[place].drift = weightOf(essayDrift / math.Cbrt(max(1, size/essayFeatures)))
	}
	for kind := range probeKinds {
		o := kind.odds()
		imagined := o.trust / (o.chance * math.Sqrt(mean/essayFeatures)) // documents behind the guess
		floor := o.floor - math.Log(max(1, mean/essayFeatures))/3
		for n := 0; n <= c.documents; n++ {
			chance := (float64(max(n-expected, 0)) + o.trust) / (float64(c.documents) + imagined)
			if evidence := max(floor, math.Log(o.copied/chance)); evidence > leastWeight {
				c.rarity[kind] = append(c.rarity[kind], weightOf(evidence))
			}
		}
	}
	return c
}

// eachAlone returns the numbers below n.
func eachAlone(n int) []uint32 {
	places := make([]uint32, n)
	for i := range places {
		places[i] = uint32(i)
	}
	return places
}

// weight returns what a feature adds for a document of the mean size. One that the text
// uses many times belongs to its subject, and says less about any one passage.
func (c *collection) weight(kind probeKind, documents int, uses int32) weight {
	if documents >= len(c.rarity[kind]) {
		return 0
	}
	if uses > 1 {
		return c.rarity[kind][documents] - weightOf(math.Log(float64(uses))/2)
	}
	return c.rarity[kind][documents]
}

// A handicap is what a document's size takes from each feature's weight, and for each word.
type handicap struct{ bulk, drift weight }

// A tally is the running evidence for one document.
type tally struct {
	handicap
	cut weight

	// level is the score of the best stretch that ends at the last shared feature, as if it
	// were carried back to word 0, and best is the score of any stretch so far.
	level, best int64
	windows     int32 // how many consecutive windows it shares
	window      int32 // the window after those
	from        int32 // the word at which the stretch of level starts
	sighting    int32 // its latest in weigher.sightings, plus one
}

// A lead is a document with its evidence.
type lead struct {
	place     uint32
	evidence  float64
	stretches []extent // the words that have reached the cut
}

// A sighting is a stretch of the text that has enough evidence for one document.
type sighting struct {
	words    extent
	previous int32 // the one before it for that document, plus one
}

const (
	// shortWords is the length up to which a text is aligned whole if it is aligned at all.
	shortWords = 3000
	// leadMargin is how many words around a stretch with evidence are aligned too.
	leadMargin = 64
)

func (t *Text) isShort() bool { return t.Len() <= shortWords }

func areLong(a, b *Text) bool { return !a.isShort() && !b.isShort() }

// worthAligning returns the ranges of t to align, given those that have evidence.
func (t *Text) worthAligning(stretches []extent) []extent {
	if t.isShort() {
		return []extent{t.whole()}
	}
	for n, words := range stretches {
		stretches[n] = words.widened(leadMargin).within(t.whole())
	}
	return merged(stretches)
}

// A weigher scores one text after another against a collection.
type weigher struct {
	*collection
	tallies   []tally
	sightings []sighting
	sighted   []uint32 // the places that have any
}

func newWeigher(c *collection) *weigher {
	return &weigher{collection: c, tallies: make([]tally, len(c.handicaps))}
}

// weigh returns the documents that reach their cut, the least evidence of being a source of t.
// lists holds the documents that have each of p's features.
func (w *weigher) weigh(t *Text, p *probes, lists [][]uint32, cuts []weight) []lead {
	w.reset(cuts)
	return w.score(t, p, lists, lists)
}

func (w *weigher) reset(cuts []weight) {
	for place, cut := range cuts {
		w.tallies[place] = tally{handicap: w.handicaps[place], cut: max(cut, 1)}
	}
}

// forget is reset to the same cuts, after score has weighed these lists. In an encyclopedia they hold
// few of the documents.
func (w *weigher) forget(lists [][]uint32, cuts []weight) {
	postings := 0
	for _, list := range lists {
		postings += len(list)
	}
	if postings > len(cuts)/2 {
		w.reset(cuts)
		return
	}
	for _, list := range lists {
		for _, place := range list {
			t := &w.tallies[place]
			*t = tally{handicap: t.handicap, cut: t.cut}
		}
	}
}

// score is weigh with tallies that have been reset, for the part of each list that is to be weighed.
func (w *weigher) score(t *Text, p *probes, lists, weighed [][]uint32) []lead {
	w.sightings, w.sighted = w.sightings[:0], w.sighted[:0]
	var window int32
	for _, at := range p.inOrder {
		list := weighed[at.feature]
		if len(list) > 0 && !at.repeat {
			if worth := w.weight(at.kind, len(lists[at.feature]), p.counts[at.feature]); worth > leastWeight*weightUnit {
				w.credit(list, at.word, worth)
			}
		}
		if at.kind == shingleProbe {
			w.shareWindows(list, at.word, window, int32(at.windows), windowsForCertainty(t))
			window += int32(at.windows)
		}
	}
	var leads []lead
	slices.Sort(w.sighted)
	for _, place := range w.sighted {
		l := lead{place: place, evidence: float64(w.tallies[place].best) / weightUnit}
		for n := w.tallies[place].sighting; n > 0; n = w.sightings[n-1].previous {
			l.stretches = append(l.stretches, w.sightings[n-1].words)
		}
		leads = append(leads, l)
	}
	return leads
}

func (w *weigher) credit(list []uint32, word int32, worth weight) {
	tallies := w.tallies
	for _, place := range list {
		t := &tallies[place]
		drifted, from := int64(t.drift)*int64(word), t.from
		if t.level <= drifted {
			from = word
		}
		t.from = from
		t.level = max(t.level, drifted) + int64(max(0, worth-t.bulk))
		if score := t.level - drifted; score >= int64(t.cut) {
			t.best = max(t.best, score)
			w.sight(place, extent{from, word + 1})
		}
	}
}

func (w *weigher) sight(place uint32, words extent) {
	t := &w.tallies[place]
	if t.sighting == 0 {
		w.sighted = append(w.sighted, place)
	} else if last := &w.sightings[t.sighting-1].words; words.start <= last.end+leadMargin {
		*last = last.union(words)
		return
	}
	w.sightings = append(w.sightings, sighting{words, t.sighting})
	t.sighting = int32(len(w.sightings))
}

// shareWindows keeps the promise about verbatim runs, which no weight may override: it holds
// for common words, and for text that every document has.
func (w *weigher) shareWindows(list []uint32, word, first, windows, certain int32) {
	for _, place := range list {
		t := &w.tallies[w.firsts[place]]
		if t.window == first+windows { // another section of the text has the shingle too
			continue
		}
		if t.window != first {
			t.windows = 0
		}
		t.windows, t.window = t.windows+windows, first+windows
		if t.windows >= certain {
			t.best = max(t.best, StrongEvidence*weightUnit)
			w.sight(w.firsts[place], extent{word, word + 1})
		}
	}
}

// windowsForCertainty returns how many consecutive windows of t a document must share to be
// retrieved whatever the other evidence. A shorter text must share all it has.
func windowsForCertainty(t *Text) int32 {
	return int32(max(1, winnow.CertainWindows-max(0, winnow.CertainWords-t.Len())))
}
