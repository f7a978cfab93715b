package similarity

import "math"

// A collection is what weighing needs to know about the documents searched.
type collection struct {
	documents int
	features  int       // of all documents together
	bulk      []float32 // for each place, the logarithm of its size over the mean size
	selfish   bool
}

func newCollection(documents []Indexed) *collection {
	c := &collection{bulk: make([]float32, len(documents))}
	for _, d := range documents {
		if d.Features > 0 {
			c.documents, c.features = c.documents+1, c.features+d.Features
		}
	}
	for place, d := range documents {
		if d.Features > 0 {
			c.bulk[place] = float32(tune.size * math.Log(float64(d.Features)/c.meanFeatures()))
		}
	}
	return c
}

func (c *collection) meanFeatures() float64 { return float64(c.features) / float64(c.documents) }

// rarity returns the log-likelihood ratio, copied against chance, of finding a feature in a
// document of the mean size, when so many others have it too.
func (c *collection) rarity(kind probeKind, others int) float64 {
	rate := (float64(others) + tune.alpha[kind]) / (float64(c.features) + tune.alpha[kind]/tune.prior[kind])
	return math.Log(tune.p[kind] / (rate * c.meanFeatures()))
}

// A tally is the running evidence for one document.
type tally struct {
	level   float32 // the score at word, which then sinks by drift a word
	best    float32
	word    int32
	windows int32 // how many consecutive windows it shares
	window  int32 // the window after those
	seen    bool
}

// A weigher scores one text after another against a collection.
type weigher struct {
	*collection
	tallies []tally
	seen    []uint32
}

func newWeigher(c *collection) *weigher {
	return &weigher{collection: c, tallies: make([]tally, len(c.bulk))}
}

func (w *weigher) weigh(t *Text, p *probes, lists [][]uint32, report func(place uint32, evidence float32)) {
	var window int32
	certain := windowsForCertainty(t)
	for _, at := range p.inOrder {
		list := lists[at.feature]
		if len(list) > 0 && !at.repeat {
			others := len(list) - 1
			if w.selfish {
				others--
			}
			rarity := w.rarity(at.kind, others) - tune.own*math.Log(float64(p.counts[at.feature]))
			if rarity > tune.floor {
				w.credit(list, at.word, float32(rarity), float32(tune.scale[at.kind]))
			}
		}
		if at.kind == shingleProbe {
			w.shareWindows(list, window, int32(at.windows), certain)
			window += int32(at.windows)
		}
	}
	for _, place := range w.seen {
		report(place, w.tallies[place].best)
		w.tallies[place] = tally{}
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

func (w *weigher) credit(list []uint32, word int32, rarity, scale float32) {
	for _, place := range list {
		t := w.tally(place)
		t.level = max(0, t.level-tune.drift*float32(word-t.word)) + scale*max(0, rarity-w.bulk[place])
		t.best, t.word = max(t.best, t.level), word
	}
}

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
