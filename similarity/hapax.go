package similarity

import "slices"

const (
	// hapaxOverlap is the share of one document's hapaxes that the other must also have
	// as hapaxes. Honest essays on one prompt stay below it.
	hapaxOverlap = 0.4
	// minSharedHapaxes keeps very short texts from matching by chance.
	minSharedHapaxes = 12
)

// alignHapaxes is the whole-document test of Mussini's thesis: two documents match when
// they share many of the stems that occur once in each. The one passage is the stretch of
// each in which most such stems are shared.
func alignHapaxes(suspect, source *Text, minWords int) []match {
	own, other := suspect.concordance(), source.concordance()
	here, shared, hapaxes := own.sharedStretch(other, suspect.whole())
	if shared < minSharedHapaxes {
		return nil
	}
	there, _, sourceHapaxes := other.sharedStretch(own, source.whole())
	if float64(shared) < hapaxOverlap*float64(min(hapaxes, sourceHapaxes)) || int(here.len()) < minWords {
		return nil
	}
	same := slices.Equal(suspect.forms[here.start:here.end], source.forms[there.start:there.end])
	// Nothing says which piece matches which, so each is given the source's longest.
	there = slices.MaxFunc(source.piecesOf(there), func(a, b extent) int { return int(a.len() - b.len()) })
	var matches []match
	for _, piece := range suspect.piecesOf(here) {
		if int(piece.len()) >= minWords {
			matches = append(matches, match{suspect: piece, source: there, reworded: !same})
		}
	}
	return matches
}

// sharedStretch counts c's hapaxes and those that other shares, and returns the range of
// words in which the shared ones lead the rest by most. Before the first hapax and after
// the last there is nothing to tell, so a range that reaches either takes in that end.
func (c *concordance) sharedStretch(other *concordance, whole extent) (best extent, shared, hapaxes int) {
	var lead, bestLead int
	var start, last int32
	for _, entry := range c.entries { // in order of first occurrence
		if entry.places.len() != 1 {
			continue
		}
		hapaxes++
		last = c.places[entry.places.start]
		if twin := other.find(entry.stem); twin == nil || twin.places.len() != 1 {
			lead = max(lead-1, 0)
			continue
		}
		shared++
		if lead == 0 && hapaxes > 1 {
			start = last
		}
		if lead++; lead > bestLead {
			best, bestLead = extent{start, last + 1}, lead
		}
	}
	if best.end == last+1 {
		best.end = whole.end
	}
	return best, shared, hapaxes
}
