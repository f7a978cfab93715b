package similarity

import (
	"math"
	"slices"
	"sync"
)

// The model is a hidden Markov alignment, as in Vogel, Ney and Tillmann (1996). A copier
// starts somewhere in the source and mostly takes the next word, but may skip, insert or
// move a few. Each word taken earns its surprise, and each choice costs.
const (
	startCost   = 5    // of starting to copy, beside the choice of a place in the source
	nextCost    = 1.5  // of going straight on
	jumpCost    = 2    // of not doing so
	jumpLogCost = 1.3  // for each e-fold of the distance jumped
	backCost    = 1    // of jumping backwards
	ownWordCost = 0.35 // of each word that is not from the source
	stopGain    = 1    // for each stop word kept in its place
	// nameDiscount is taken from the later words of a name, which follow from its first.
	nameDiscount = 3
	// runGain is the evidence of each word of a certain run.
	runGain = 3.5
)

// These limits keep the search linear.
const (
	beamWidth = 24  // trails followed at once
	maxPlaces = 16  // a stem with more places in the source continues trails, but starts none
	maxJump   = 128 // in words
)

// jumpCosts holds the cost of a jump of each distance.
var jumpCosts = sync.OnceValue(func() *[maxJump]float64 {
	var costs [maxJump]float64
	for jump := range costs {
		costs[jump] = jumpCost + jumpLogCost*math.Log(float64(1+jump))
	}
	return &costs
})

// link ties a run of the suspect's words to the same words in the source. A link of one
// word may have only the stem in common.
type link struct {
	suspect, source int32
	words           int32
	certain         bool // part of an exact run that is reported whatever its evidence
	evidence        float64
}

func (l link) inSuspect() extent { return extent{l.suspect, l.suspect + l.words} }
func (l link) inSource() extent  { return extent{l.source, l.source + l.words} }

// from returns l without its words before the given one of the suspect.
func (l link) from(word int32) link {
	cut := max(word-l.suspect, 0)
	l.suspect, l.source, l.words = l.suspect+cut, l.source+cut, l.words-cut
	return l
}

// step is a link, and the index in linker.steps of the one before it, or -1.
type step struct {
	link
	previous int32
}

// trail is a way to explain the suspect so far that ends in the middle of copying.
type trail struct {
	step
	index int32 // in linker.steps, or -1 until another step needs it
	// base is the trail's score as if it were carried back to word 0, so that trails
	// that end at different words compare directly.
	base float64
}

func (t *trail) scoreAt(word int32) float64 { return t.base - ownWordCost*float64(word) }

// linker is a Viterbi beam search over the words that two texts share.
type linker struct {
	suspect, source *Text
	startCost       float64
	beam, proposed  []trail
	steps           []step
	best            float64 // the score of the best explanation that has stopped copying
	bestStep        int32
}

// findLinks returns the likeliest links from stretches of suspect to source, in the suspect's order.
// They include the given certain runs.
func findLinks(suspect, source *Text, stretches []extent, runs []link) []link {
	if len(stretches) == 0 {
		return nil
	}
	var trails [2 * beamWidth]trail
	k := linker{
		suspect: suspect, source: source, bestStep: -1,
		startCost: startCost + math.Log(float64(source.Len()+priorWords)),
		beam:      trails[:0:beamWidth], proposed: trails[beamWidth:beamWidth],
	}
	free, waiting := int32(0), runs
	for _, stretch := range stretches {
		free = max(free, stretch.start)
		for ; len(waiting) > 0 && waiting[0].suspect < stretch.end; waiting = waiting[1:] {
			k.linkWords(extent{free, waiting[0].suspect})
			k.linkRun(waiting[0])
			free = waiting[0].inSuspect().end
		}
		k.linkWords(extent{free, stretch.end})
		free = max(free, stretch.end)
	}

	var links []link
	for s := k.bestStep; s >= 0; s = k.steps[s].previous {
		links = append(links, k.steps[s].link)
	}
	slices.Reverse(links)
	return fuseLinks(suspect, source, links, runs)
}

func (k *linker) linkWords(words extent) {
	own, other := k.suspect.concordance(), k.source.concordance()
	var buffer [beamWidth]int32
	for i := words.start; i < words.end; i++ {
		stem := k.suspect.stems[i]
		if stem == 0 {
			continue
		}
		entry := other.find(stem)
		if entry == nil {
			continue
		}
		k.prune(i)
		places := other.placesOf(entry)
		if j, ok := k.straightOn(i); ok {
			places = append(buffer[:0], j)
		} else if len(places) > maxPlaces {
			places = k.justAhead(buffer[:0], places)
		}
		surprise := float64(min(entry.surprise, own.surprises[i]))
		inName := k.suspect.continuesName(i)
		for _, j := range places {
			gain := surprise
			if inName && k.source.continuesName(j) {
				gain -= nameDiscount
			}
			k.propose(link{suspect: i, source: j, words: 1}, gain)
		}
		k.advance()
	}
}

// linkRun takes a run as the only explanation of its words.
func (k *linker) linkRun(run link) {
	k.prune(run.suspect)
	k.propose(run, runGain*float64(run.words))
	k.beam, k.best = k.beam[:0], math.Inf(-1)
	k.advance()
}

// prune drops the trails that explain the words before i no better than a new start.
func (k *linker) prune(i int32) {
	for n := len(k.beam) - 1; n >= 0; n-- {
		if k.beam[n].scoreAt(i) <= k.best-k.startCost {
			k.beam[n] = k.beam[len(k.beam)-1]
			k.beam = k.beam[:len(k.beam)-1]
		}
	}
}

// straightOn returns the place of word i if it is the next of an exact run that the best
// explanation is following. No other place is then worth trying.
func (k *linker) straightOn(i int32) (j int32, ok bool) {
	const exact = 4
	if k.bestStep < 0 {
		return 0, false
	}
	last := &k.steps[k.bestStep]
	j = last.source + i - last.suspect
	return j, i-last.suspect < exact && min(i, j) >= exact-1 && int(j) < k.source.Len() &&
		slices.Equal(k.suspect.forms[i+1-exact:i+1], k.source.forms[j+1-exact:j+1])
}

// justAhead appends to near those of places that a trail is about to reach.
func (k *linker) justAhead(near, places []int32) []int32 {
	for _, t := range k.beam {
		end := t.inSource().end
		n, _ := slices.BinarySearch(places, end)
		if n < len(places) && places[n] < end+maxPlaces && !slices.Contains(near, places[n]) {
			near = append(near, places[n])
		}
	}
	return near
}

// propose finds the best way to arrive at l: a new start, or one of the trails.
func (k *linker) propose(l link, gain float64) {
	stops := k.stopsBefore(l)
	score, from, costs := k.best-k.startCost, -1, jumpCosts()
	for n := range k.beam {
		t := &k.beam[n]
		skipped, ahead := l.suspect-t.inSuspect().end, l.source-t.inSource().end
		jump := max(ahead-skipped, skipped-ahead)
		if jump >= maxJump || ahead == -1 {
			continue
		}
		s := t.scoreAt(l.suspect-min(stops, skipped)) - nextCost
		if s > score && (jump > 0 || skipped > stops) {
			s -= costs[jump] - nextCost
			if ahead < 0 {
				s -= backCost
			}
		}
		if s > score {
			score, from = s, n
		}
	}
	score += gain + stopGain*float64(stops)
	next := step{l, k.bestStep}
	next.evidence = score - k.best
	if from >= 0 {
		t := &k.beam[from]
		next.previous, next.evidence = k.save(t), score-t.scoreAt(t.inSuspect().end)
	}
	k.proposed = append(k.proposed, trail{next, -1, score + ownWordCost*float64(l.inSuspect().end)})
}

// stopsBefore counts the stop words that come just before l in both texts.
func (k *linker) stopsBefore(l link) int32 {
	const most = 8
	n := int32(0)
	for n < min(l.suspect, l.source, most) && k.suspect.stems[l.suspect-n-1] == 0 &&
		k.suspect.forms[l.suspect-n-1] == k.source.forms[l.source-n-1] {
		n++
	}
	return n
}

func (k *linker) save(t *trail) int32 {
	if t.index < 0 {
		t.index = int32(len(k.steps))
		k.steps = append(k.steps, t.step)
	}
	return t.index
}

// advance moves the proposed trails into the beam, in place of worse ones if it is full.
func (k *linker) advance() {
	for _, t := range k.proposed {
		if score := t.scoreAt(t.inSuspect().end); score > k.best {
			k.best, k.bestStep = score, k.save(&t)
		}
		if len(k.beam) < beamWidth {
			k.beam = append(k.beam, t)
			continue
		}
		worst := 0
		for n := range k.beam {
			if k.beam[n].base < k.beam[worst].base {
				worst = n
			}
		}
		if t.base > k.beam[worst].base {
			k.beam[worst] = t
		}
	}
	k.proposed = k.proposed[:0]
}

// fuseLinks grows each link into the whole exact run that it is part of, but not into a
// certain run, which must stay whole even if the link is dropped later.
func fuseLinks(suspect, source *Text, links, runs []link) []link {
	fused, reached := links[:0], int32(0)
	for _, l := range links {
		if l.inSuspect().end <= reached {
			fused[len(fused)-1].evidence += l.evidence
			continue
		}
		if l.certain {
			runs = runs[1:]
		}
		l = l.from(reached)
		here, there := suspect.pieceAt(l.suspect), source.pieceAt(l.source)
		limit := here.end
		if len(runs) > 0 {
			limit = min(limit, runs[0].suspect)
		}
		if exact := commonPrefix(suspect.forms[l.suspect:limit], source.forms[l.source:there.end]); exact > 0 {
			l.words = int32(exact)
			for l.suspect > max(reached, here.start) && l.source > there.start && suspect.forms[l.suspect-1] == source.forms[l.source-1] {
				l.suspect, l.source, l.words = l.suspect-1, l.source-1, l.words+1
			}
		}
		fused, reached = append(fused, l), l.inSuspect().end
	}
	return fused
}
