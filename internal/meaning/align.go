package meaning

import (
	"cmp"
	"math"
	"slices"
)

const (
	usualEncoded = 0.35 // the encoder's background between texts on one subject
	skipCost     = 0.1  // of a word that a chain passes over
	leastGain    = 0.55 // of a chain, which may be one sentence that was moved
	touching     = 1    // the most sentences between two chains that are one
	// A chain that reaches the edge of its box is worth a larger one with this evidence, or if it
	// is one step with this gain.
	promisingEvidence, promisingGain = -4, 4
)

// A chain is steps that lie together in both texts, nearly always in one order.
type chain struct {
	box
	steps []step
	gain  float32
}

// shapes are how many sentences a step takes from either text.
func shapes() [6][2]int { return [...][2]int{{1, 1}, {1, 2}, {2, 1}, {2, 2}, {1, 3}, {3, 1}} }

// side is one text's part in an alignment. Its slices and table number the stretch's sentences.
type side struct {
	*Text
	stretch
	among       table // their cosines to each other
	backgrounds []float32
	taken       []bool
}

func newSide(t *Text, s stretch, encoded []vector, others int, cosine func(own, other int) float32) side {
	backgrounds := make([]float32, s.len())
	for i := range backgrounds {
		var n nearest
		for j := range others {
			n.add(cosine(i, j), j)
		}
		backgrounds[i] = n.background(usualEncoded)
	}
	return side{t, s, columnsOf(encoded).cosines(encoded), backgrounds, make([]bool, s.len())}
}

// alignment is the search for chains in one box.
type alignment struct {
	a, b    side
	cosines table
	wording *wording
	steps   [][6]step // by the sentences that they end with, and by shape
}

func (m *Matcher) newAlignment(l *Lead, x box) *alignment {
	inA, inB := m.vectors(l.a, x.a), m.vectors(l.b, x.b)
	cosines := columnsOf(inB).cosines(inA)
	al := &alignment{
		a:       newSide(l.a, x.a, inA, len(inB), cosines.at),
		b:       newSide(l.b, x.b, inB, len(inA), func(j, i int) float32 { return cosines.at(i, j) }),
		cosines: cosines, wording: m.wording(l, x), steps: make([][6]step, len(inA)*len(inB)),
	}
	for i := range inA {
		for j := range inB {
			for k, shape := range shapes() {
				if shape[0] <= i+1 && shape[1] <= j+1 {
					al.steps[i*len(inB)+j][k] = al.step(stretch{i + 1 - shape[0], i + 1}, stretch{j + 1 - shape[1], j + 1})
				}
			}
		}
	}
	return al
}

func (s *side) weight(i int) float32 { return float32(s.sentences[s.first+i].Words) }

// joined describes some sentences as one, in which each weighs as much as its words.
func (s *side) joined(part stretch) (words, length, background float32) {
	for i := part.first; i < part.end; i++ {
		w := s.weight(i)
		words, background = words+w, background+w*s.backgrounds[i]
		for k := part.first; k < part.end; k++ {
			length += w * s.weight(k) * s.among.at(i, k)
		}
	}
	return words, float32(math.Sqrt(float64(length))), background / words
}

func (s *side) placed(part stretch) stretch { return stretch{s.first + part.first, s.first + part.end} }

func (al *alignment) step(a, b stretch) step {
	var product float32
	for i := a.first; i < a.end; i++ {
		for j := b.first; j < b.end; j++ {
			product += al.a.weight(i) * al.b.weight(j) * al.cosines.at(i, j)
		}
	}
	wordsA, lengthA, backgroundA := al.a.joined(a)
	wordsB, lengthB, backgroundB := al.b.joined(b)
	x, w := box{al.a.placed(a), al.b.placed(b)}, al.wording
	s := step{
		box: x, words: min(wordsA, wordsB), unequal: 1 - min(wordsA, wordsB)/max(wordsA, wordsB),
		cosine: product / (lengthA * lengthB), background: (backgroundA + backgroundB) / 2,
		terms:      float32(w.a.of(x.a).len()+w.b.of(x.b).len()) / 2,
		translated: al.a.sentences[x.a.first].Language != al.b.sentences[x.b.first].Language,
	}
	if s.cosine > s.background { // most steps are not worth the time
		s.rareInOrder = w.inOrder(x, true)
	}
	return s
}

// best takes the chain with the greatest gain from the sentences that are left (Smith and Waterman).
func (al *alignment) best() (c chain) {
	const skipA, skipB = -1, -2
	rows, columns := al.a.len()+1, al.b.len()+1
	sums, moves, last := make([]float32, rows*columns), make([]int8, rows*columns), 0
	for i := 1; i < rows; i++ {
		for j := 1; j < columns; j++ {
			if al.a.taken[i-1] || al.b.taken[j-1] {
				continue
			}
			at := i*columns + j
			try := func(sum float32, move int) {
				if sum > sums[at] {
					sums[at], moves[at] = sum, int8(move)
				}
			}
			try(sums[at-columns]-float32(skipCost*al.a.weight(i-1)), skipA)
			try(sums[at-1]-float32(skipCost*al.b.weight(j-1)), skipB)
			for k, shape := range shapes() {
				if shape[0] <= i && shape[1] <= j && !slices.Contains(al.a.taken[i-shape[0]:i], true) && !slices.Contains(al.b.taken[j-shape[1]:j], true) {
					try(sums[at-shape[0]*columns-shape[1]]+al.steps[(i-1)*(columns-1)+j-1][k].gain(), k)
				}
			}
			if sums[at] > sums[last] {
				last = at
			}
		}
	}
	for c.gain = sums[last]; sums[last] > 0; {
		switch move := moves[last]; move {
		case skipA:
			last -= columns
		case skipB:
			last--
		default:
			c.steps = append(c.steps, al.steps[(last/columns-1)*(columns-1)+last%columns-1][move])
			last -= shapes()[move][0]*columns + shapes()[move][1]
		}
	}
	for i, s := range c.steps {
		if i == 0 {
			c.box = s.box
		}
		c.box, c.steps[i].inOrder = c.union(s.box), al.wording.inOrder(s.box, false)
		c.steps[i].signpost = slices.ContainsFunc(s.a.places(), func(i int) bool { return isSignpost(al.a.plain(i)) })
		al.a.take(s.a)
		al.b.take(s.b)
	}
	return c
}

func (s *side) take(part stretch) {
	for i := part.first; i < part.end; i++ {
		s.taken[i-s.first] = true
	}
}

// chains returns the box's chains. Those that touch in both texts are one, with its sentences
// in another order.
func (al *alignment) chains() (chains []chain) {
	for c := al.best(); c.gain > leastGain; c = al.best() {
		for {
			i := slices.IndexFunc(chains, func(o chain) bool { return c.distance(o.box) <= touching })
			if i < 0 {
				break
			}
			c = chain{c.union(chains[i].box), append(c.steps, chains[i].steps...), c.gain + chains[i].gain}
			chains = slices.Delete(chains, i, i+1)
		}
		slices.SortFunc(c.steps, func(x, y step) int { return cmp.Compare(x.a.first, y.a.first) })
		chains = append(chains, c)
	}
	for i := range chains {
		chains[i].trim()
		al.narrowBackground(chains[i])
	}
	return chains
}

// trim drops the steps at either end that lie apart from the rest and gain under half as much a
// word: those are on the passage's subject, but no part of it.
func (c *chain) trim() {
	for len(c.steps) > 2 {
		var gain, words float32
		for _, s := range c.steps {
			gain, words = gain+s.gain(), words+s.words
		}
		strays := func(s, neighbour step) bool { return s.distance(neighbour.box) > 0 && 2*s.gain()*words < gain*s.words }
		if last := len(c.steps) - 1; strays(c.steps[last], c.steps[last-1]) {
			c.steps = c.steps[:last]
		} else if strays(c.steps[0], c.steps[1]) {
			c.steps = c.steps[1:]
		} else {
			break
		}
	}
	c.box = c.steps[0].box
	for _, s := range c.steps {
		c.box = c.union(s.box)
	}
}

// narrowBackground measures a chain's steps against the sentences just around it, so that its
// evidence does not depend on how large a box the screen gave.
func (al *alignment) narrowBackground(c chain) {
	for k, s := range c.steps {
		inA := al.a.background(s.a, &al.b, c.b, al.cosines.at)
		inB := al.b.background(s.b, &al.a, c.a, func(j, i int) float32 { return al.cosines.at(i, j) })
		c.steps[k].background = (inA + inB) / 2
	}
}

// background returns what some sentences score, by words, in and around a stretch of the other side.
func (s *side) background(part stretch, other *side, around stretch, cosine func(own, other int) float32) (sum float32) {
	around = stretch{max(around.first-margin, other.first), min(around.end+margin, other.end)}
	for i := part.first; i < part.end; i++ {
		var n nearest
		for j := around.first; j < around.end; j++ {
			n.add(cosine(i-s.first, j-other.first), j)
		}
		sum += s.weight(i-s.first) * n.background(usualEncoded)
	}
	return sum / float32(s.words(part))
}

// align finds the chains of a box. If a likely one reaches an edge, it returns a larger box instead.
func (m *Matcher) align(l *Lead, x box) (larger box, again bool) {
	chains, larger := m.newAlignment(l, x).chains(), x
	for _, c := range chains {
		if l.evidence(c) < promisingEvidence && (len(c.steps) > 1 || c.gain < promisingGain) {
			continue
		}
		for _, s := range c.steps {
			reach := box{l.a.widened(s.a, 1), l.b.widened(s.b, 1)}
			if x.union(reach) != x && !l.isKnown(s.a.first) {
				larger = larger.union(l.widened(reach))
			}
		}
	}
	if larger != x && larger.isSmall() {
		return larger, true
	}
	l.chains = append(l.chains, slices.DeleteFunc(chains, func(c chain) bool { return l.evidence(c) < 0 })...)
	return x, false
}
