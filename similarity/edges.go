package similarity

import (
	"cmp"
	"math"
	"slices"
)

// A passage takes in the stretch around its strongest link in which matching words, worth
// up to 1 each, best pay for the others. Ending where a sentence ends earns a bonus.
const (
	// The cost of a content word. It is lower in the source, since a copier leaves words
	// out, and lowest in the source of a summary. A stop word costs stopShare of it.
	suspectWordCost = 0.3
	sourceWordCost  = 0.18
	summaryWordCost = 0.012
	stopShare       = 0.25
	// How far past its links a passage may grow, in words.
	edgeReach    = 30
	summaryReach = 200

	// verbatimShare is how much of a verbatim passage lies in exact runs, in order.
	verbatimShare = 0.95
)

// side is one text's half of a passage whose edges are being found.
type side struct {
	text     *Text
	of       func(link) extent
	words    extent // the edges so far
	room     extent // how far they may move
	wordCost float64
	linked   []bool // for each word of the room
}

// outline finds the edges of g in both texts, staying within room in the suspect.
func outline(suspect, source *Text, g group, room extent) match {
	links := withoutStrays(g.links)
	room = room.within(suspect.pieceAt(links[0].suspect))
	here := side{suspect, link.inSuspect, hull(links, link.inSuspect), room, suspectWordCost, nil}
	there := side{source, link.inSource, hull(links, link.inSource), source.pieceAt(links[0].source), sourceWordCost, nil}
	if len(links) == 1 && (links[0].certain || links[0].words >= exactWords) {
		return match{suspect: here.words, source: there.words}
	}
	reach := int32(edgeReach)
	if g.summary {
		reach, there.wordCost = summaryReach, summaryWordCost
	}
	here.room = here.room.within(here.words.widened(edgeReach))
	there.room = there.room.within(there.words.widened(reach))

	// A block was pasted as it is, so its edge is exact even in the middle of a sentence.
	first, last := links[0], links[len(links)-1]
	if isBlock(first) {
		here.room.start = here.words.start
		if !g.summary {
			there.room.start = there.words.start
		}
	}
	if isBlock(last) {
		here.room.end = here.words.end
		if !g.summary {
			there.room.end = there.words.end
		}
	}

	// Each side is fitted to the other, starting from a generous view of the source.
	there.words = there.room.within(there.words.widened(maxGap))
	here.linked, there.linked = here.linkedWords(links), there.linkedWords(links)
	for range 2 {
		here.fit(&there, links)
		there.fit(&here, links)
	}
	return match{suspect: here.words, source: there.words, reworded: !isVerbatim(links, here.words)}
}

func isBlock(l link) bool { return l.certain || l.words >= blockWords }

// fit moves s's edges to where its words stop matching those of other.
func (s *side) fit(other *side, links []link) {
	values := s.wordValues(other)
	core := s.of(slices.MaxFunc(links, func(a, b link) int { return cmp.Compare(a.evidence, b.evidence) }))
	for _, l := range links {
		if l.certain {
			core = core.union(s.of(l))
		}
	}
	sum, best := 0.0, math.Inf(-1)
	for i := core.start; i >= s.room.start; i-- {
		if i < core.start {
			sum += values[i-s.room.start]
		}
		if score := sum + s.text.boundary(i); score > best {
			best, s.words.start = score, i
		}
	}
	sum, best = 0, math.Inf(-1)
	for i := core.end; i <= s.room.end; i++ {
		if i > core.end {
			sum += values[i-1-s.room.start]
		}
		if score := sum + s.text.boundary(i); score > best {
			best, s.words.end = score, i
		}
	}
}

// wordValues says what each word of s's room would add to the passage. A word without a
// link still matches if the other side has its stem to spare, which is how a shuffled
// clause joins the passage while a word merely said again does not.
func (s *side) wordValues(other *side) []float64 {
	own, others := s.text.concordance(), other.text.concordance()
	isSpare := func(place int32) bool { return !other.linked[place-other.room.start] }
	values := make([]float64, s.room.len())
	for n := range values {
		stem := s.text.stems[int(s.room.start)+n]
		switch {
		case stem == 0:
			values[n] = -s.wordCost * stopShare
		case s.linked[n]:
			values[n] = 1 - s.wordCost
		default:
			values[n] = -s.wordCost
			places := others.placesIn(others.find(stem), other.words)
			if slices.ContainsFunc(places[:min(len(places), maxPlaces)], isSpare) {
				values[n] += float64(own.surprises[int(s.room.start)+n]) / maxSurprise
			}
		}
	}
	return values
}

// linkedWords marks the words of s's room that are in a link.
func (s *side) linkedWords(links []link) []bool {
	linked := make([]bool, s.room.len())
	for _, l := range links {
		words := s.of(l)
		for i := words.start; i < words.end; i++ {
			linked[i-s.room.start] = true
		}
	}
	return linked
}

// isVerbatim reports whether words of the suspect are the source's own, in its order, but
// for the odd slip or omission.
func isVerbatim(links []link, words extent) bool {
	var exact, runs, reached int32
	for _, l := range links {
		if inside := l.inSuspect().within(words).len(); inside > 1 && l.source >= reached {
			exact, runs, reached = exact+inside, runs+1, l.inSource().end
		}
	}
	return float64(exact) >= verbatimShare*float64(words.len()) && runs <= 1+words.len()/blockWords
}
