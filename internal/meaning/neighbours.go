package meaning

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/peerdetect/peerdetect/internal/meaning/static"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	windowSentences = 3
	// A class with no more texts and sentences than these is screened whole.
	fewTexts, fewSentences = 12, 3000
	// A window is compared with those of its nearest cells, so that the work stays linear.
	cellWindows, probedCells = 128, 64
	crowd                    = 16 // the nearest windows that say how ordinary one is
	// A neighbour is a lead if it differs in so many signs fewer than the crowd, or in so few at all.
	standsOut, veryNear = 9, 60
	leadsPerWindow      = 3
)

// A Candidate is a pair of a class that is worth screening.
type Candidate struct {
	A, B   int               // A < B
	Within []similarity.Span // where in A; nil for anywhere
}

// A window is a few sentences, as the signs of their static vector.
type window struct {
	signs       [static.Width / 64]uint64
	text, first int32
}

func (w *window) distance(o *window) int {
	return bits.OnesCount64(w.signs[0]^o.signs[0]) + bits.OnesCount64(w.signs[1]^o.signs[1]) +
		bits.OnesCount64(w.signs[2]^o.signs[2]) + bits.OnesCount64(w.signs[3]^o.signs[3])
}

func (t *Text) windowAt(first int) stretch {
	return stretch{first, min(first+windowSentences, len(t.sentences))}
}

func (t *Text) windows(text int) []window {
	windows := make([]window, max(len(t.sentences)-windowSentences+1, min(len(t.sentences), 1)))
	for first := range windows {
		var sum static.Vector
		for _, i := range t.windowAt(first).places() {
			weight := t.static[i].scale * float32(math.Sqrt(float64(t.sentences[i].Words)))
			for k, x := range t.static[i].values {
				sum[k] += float32(weight * float32(x))
			}
		}
		w := &windows[first]
		w.text, w.first = int32(text), int32(first)
		for k, x := range sum {
			w.signs[k/64] |= uint64(math.Float32bits(x)>>31) << (k % 64)
		}
	}
	return windows
}

// Neighbours returns the pairs of a class that are worth screening, in order. Each window of
// sentences leads to a few others at most, so their number grows only as the class does.
func Neighbours(ctx context.Context, texts []*Text) ([]Candidate, error) {
	sentences := 0
	for _, t := range texts {
		sentences += len(t.sentences)
	}
	if len(texts) <= fewTexts && sentences <= fewSentences {
		return allPairs(len(texts)), nil
	}
	windows := make([][]window, len(texts))
	if err := parallel.Each(ctx, len(texts), func(i int) error {
		windows[i] = texts[i].windows(i)
		return nil
	}); err != nil {
		return nil, err
	}
	cells, leads := cellsOf(windows), make([][][2]*window, len(texts))
	if err := parallel.Each(ctx, len(texts), func(i int) error {
		for k := range windows[i] {
			for _, other := range cells.leads(&windows[i][k]) {
				leads[i] = append(leads[i], [2]*window{&windows[i][k], other})
			}
		}
		return nil
	}); err != nil {
		return nil, err
	}
	within := map[[2]int][]similarity.Span{}
	for _, lead := range slices.Concat(leads...) {
		a, b := lead[0], lead[1]
		if a.text > b.text {
			a, b = b, a
		}
		pair, t := [2]int{int(a.text), int(b.text)}, texts[a.text]
		within[pair] = append(within[pair], t.span(t.windowAt(int(a.first))))
	}
	var candidates []Candidate
	for _, pair := range slices.SortedFunc(maps.Keys(within), func(x, y [2]int) int { return slices.Compare(x[:], y[:]) }) {
		candidates = append(candidates, Candidate{pair[0], pair[1], within[pair]})
	}
	return candidates, nil
}

func allPairs(texts int) (pairs []Candidate) {
	for a := range texts {
		for b := a + 1; b < texts; b++ {
			pairs = append(pairs, Candidate{A: a, B: b})
		}
	}
	return pairs
}

// cells hold every second window of a class, each with the centre that is nearest to it.
type cells struct {
	centres []window
	members [][]window
}

func cellsOf(windows [][]window) *cells {
	var stored []window
	for _, ofText := range windows {
		for k := 0; k < len(ofText); k += 2 {
			stored = append(stored, ofText[k])
		}
	}
	if len(stored) <= cellWindows*probedCells {
		return &cells{members: [][]window{stored}}
	}
	c := &cells{}
	for k := 0; k < len(stored); k += cellWindows {
		c.centres = append(c.centres, stored[k])
	}
	// Lloyd's rounds, in which a centre takes the signs that most of its cell has.
	for round := 0; ; round++ {
		c.members = make([][]window, len(c.centres))
		for k := range stored {
			cell := c.nearest(&stored[k], 1)[0]
			c.members[cell] = append(c.members[cell], stored[k])
		}
		if round == 2 {
			return c
		}
		for cell, members := range c.members {
			c.centres[cell] = majority(members)
		}
	}
}

func majority(windows []window) (centre window) {
	for k := range static.Width {
		set := 0
		for i := range windows {
			set += int(windows[i].signs[k/64] >> (k % 64) & 1)
		}
		if 2*set > len(windows) {
			centre.signs[k/64] |= 1 << (k % 64)
		}
	}
	return centre
}

// nearest returns the n cells whose centres are nearest to a window.
func (c *cells) nearest(w *window, n int) []int {
	if len(c.centres) == 0 {
		return []int{0}
	}
	var counts [static.Width + 1]int
	distances := make([]uint16, len(c.centres))
	for cell := range c.centres {
		distances[cell] = uint16(w.distance(&c.centres[cell]))
		counts[distances[cell]]++
	}
	limit, atLimit := 0, n
	for ; counts[limit] < atLimit; limit++ {
		atLimit -= counts[limit]
	}
	found := make([]int, 0, n)
	for cell, distance := range distances {
		if int(distance) == limit {
			atLimit--
		}
		if int(distance) < limit || int(distance) == limit && atLimit >= 0 {
			found = append(found, cell)
		}
	}
	return found
}

// leads returns the windows of other texts that stand out as near to w.
func (c *cells) leads(w *window) (leads []*window) {
	type neighbour struct {
		*window
		distance int
	}
	near, limit := make([]neighbour, 0, crowd+1), static.Width/2
	for _, cell := range c.nearest(w, probedCells) {
		members := c.members[cell]
		for k := range members {
			distance := w.distance(&members[k])
			if distance >= limit || members[k].text == w.text {
				continue
			}
			at, _ := slices.BinarySearchFunc(near, distance+1, func(n neighbour, d int) int { return cmp.Compare(n.distance, d) })
			if near = slices.Insert(near, at, neighbour{&members[k], distance}); len(near) > crowd {
				near, limit = near[:crowd], near[crowd-1].distance
			}
		}
	}
	for _, n := range near[:min(len(near), leadsPerWindow)] {
		if n.distance <= max(limit-standsOut, veryNear) {
			leads = append(leads, n.window)
		}
	}
	return leads
}
