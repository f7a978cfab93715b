package similarity

import (
	"cmp"
	"slices"
)

// The screen is a rough and much cheaper form of the search in links.go. In place of trails
// it keeps one score, in half nats, for each cell of the source. Its constants are about
// the strictest that leave plagdet on the tuning sets as it is without a screen.
const (
	cellWords = 16
	// A shared word earns its surprise less cellCost, and orderGain if the word before it is
	// shared too. Every word of the suspect costs 1.
	cellCost  = 4
	orderGain = 6
	// The words within screenMargin of a score of screenPeak are searched.
	screenPeak   = 66
	screenMargin = 64
	// longScreenPeak takes its place where a passage needs more evidence: between long texts.
	longScreenPeak = 95
	// The places tried for a stem grow with the source, between these bounds.
	fewScreenPlaces  = 12
	mostScreenPlaces = 128
)

// screen returns the stretches of the suspect that are worth searching, in order of
// their starts. They may overlap, and they take in the given runs.
func screen(suspect, source *Text, within []extent, runs []link, enough int32) []extent {
	own, other := suspect.concordance(), source.concordance()
	mostPlaces := int32(min(fewScreenPlaces+source.Len()/priorWords, mostScreenPlaces))
	// A score is stored plus the number of its word, so that it decays without being touched.
	cells := make([]int32, source.Len()/cellWords+3)
	var scores [mostScreenPlaces]int32
	var stretches []extent
	for _, i := range other.likelyShared(suspect.stems, within, runs) {
		entry := other.find(suspect.stems[i])
		if entry == nil || i == 0 || entry.places.len() > mostPlaces {
			continue
		}
		gain := int32(2*min(entry.surprise, own.surprises[i])) - cellCost
		places, before, peak := other.placesOf(entry), suspect.forms[i-1], i+enough
		for n, j := range places {
			near := cells[uint32(j)/cellWords:][:3]
			scores[n] = max(near[0], near[1], near[2], i) + gain
			if j > 0 && source.forms[j-1] == before {
				scores[n] += orderGain
			}
		}
		reached := false
		for n, j := range places {
			cell := &cells[uint32(j)/cellWords+1]
			*cell, reached = max(*cell, min(scores[n], peak)), reached || scores[n] >= peak
		}
		if reached {
			stretches = appendAround(stretches, extent{i, i + 1}, suspect.whole())
		}
	}
	for _, run := range runs {
		stretches = append(stretches, run.inSuspect().widened(screenMargin).within(suspect.whole()))
	}
	slices.SortFunc(stretches, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	return stretches
}

// likelyShared returns the numbers of the stems within ranges, and outside runs, that c may have. It takes no
// branch on a stem, since the processor could not predict one.
func (c *concordance) likelyShared(stems []uint32, within []extent, runs []link) []int32 {
	words, n, from := make([]int32, lengthOf(within)+1), 0, int32(0)
	gather := func(end int32) {
		for i, stem := range stems[from:max(from, end)] {
			words[n] = from + int32(i)
			n += int(c.marks[stem>>c.shift] >> (stem & 7) & uint8(min(stem, 1)))
		}
	}
	for _, r := range within {
		from = max(from, r.start)
		for ; len(runs) > 0 && runs[0].suspect < r.end; runs = runs[1:] {
			gather(runs[0].suspect)
			from = runs[0].inSuspect().end
		}
		gather(r.end)
	}
	return words[:n]
}

// appendAround adds the margins of words, to the last stretch if they reach it.
func appendAround(stretches []extent, words, whole extent) []extent {
	words = words.widened(screenMargin).within(whole)
	if last := len(stretches) - 1; last >= 0 && stretches[last].end >= words.start {
		stretches[last].end = words.end
		return stretches
	}
	return append(stretches, words)
}
