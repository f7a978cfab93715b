package similarity

import (
	"math"
	"slices"
)

// The default algorithm finds where to look (screen.go), links words to their originals
// (links.go), groups the links (group.go, aside.go), finds each group's edges (edges.go),
// and keeps the groups with enough evidence (this file) or in good company (fragment.go).
//
// Evidence is a log-likelihood ratio in nats: how much better copying explains the words
// than an honest text on the same subject does. The constants in these files were tuned
// on half of the PAN 2013 training corpus, half of a set of Portuguese rewrites, and
// honest essays written to one prompt.
const (
	// passageEvidence is what a passage needs, between two texts of about 500 words. It is
	// more than two students earn by stating the same fact in one sentence.
	passageEvidence = 64
	// unsharedCost is the evidence against a passage of each stem that its source lacks.
	unsharedCost = 0.4
)

// alignReworded reports an exact run of blockWords, or of minWords if that is fewer,
// whatever its evidence.
func alignReworded(suspect, source *Text, minWords int) []match {
	phrase, certain := phraseWords, blockWords
	if minWords > 0 {
		phrase, certain = min(phrase, minWords), min(certain, minWords)
	}
	var runs []link
	index := source.gramIndex(phrase)
	phrases := commonRuns(suspect, source, index, phrase, 0)
	if len(phrases) > 0 {
		runs = commonRuns(suspect, source, index, certain, certain-1)
	}
	matches := weighGroups(suspect, source, groupLinks(suspect, findLinks(suspect, source, runs)))
	var joined []match
	for _, m := range withoutLoneFragments(withPhrases(matches, phrases), suspect) {
		joined = appendOrJoin(joined, m)
	}
	return slices.DeleteFunc(joined, func(m match) bool { return int(m.suspect.len()) < minWords })
}

// weighGroups returns the passages and the fragments that groups amount to.
func weighGroups(suspect, source *Text, groups []group) []match {
	// Longer texts have more places to resemble each other by chance.
	chance := math.Log(float64(suspect.Len()+priorWords) * float64(source.Len()+priorWords) / (4 * priorWords * priorWords))
	var matches []match
	limits := limitsOf(groups, suspect.whole().end)
	room := suspect.whole()
	for n, g := range groups {
		room.end = limits[n]
		g.links = slices.DeleteFunc(g.links, func(l link) bool { return l.suspect < room.start })
		if len(g.links) == 0 {
			continue
		}
		m := outline(suspect, source, g, room)
		if !isCertain(g.links) {
			evidence := evidenceOf(g.links) + vocabularyEvidence(suspect, source, m) - chance
			m.fragment = evidence < passageEvidence
			if m.fragment && !isFragment(g.links, m.suspect, evidence) {
				continue
			}
		}
		matches, room.start = append(matches, m), m.suspect.end
	}
	return matches
}

// limitsOf returns how far each group may spread: up to the next one that is likely to
// stand by itself.
func limitsOf(groups []group, end int32) []int32 {
	limits := make([]int32, len(groups))
	for n, g := range slices.Backward(groups) {
		limits[n] = end
		if isCertain(g.links) || evidenceOf(g.links) >= passageEvidence/2 {
			end = g.links[0].suspect
		}
	}
	return limits
}

// vocabularyEvidence weighs the stems that the two sides of m share, in any order. It
// tells a thoroughly shuffled copy from one familiar phrase in unrelated sentences.
func vocabularyEvidence(suspect, source *Text, m match) float64 {
	own, other := suspect.concordance(), source.concordance()
	choice := math.Log(float64(m.source.len() + maxGap)) // the cost of picking one word of the source
	evidence := 0.0
	for i := m.suspect.start; i < m.suspect.end; i++ {
		stem := suspect.stems[i]
		if stem == 0 {
			continue
		}
		here, there := own.find(stem), other.find(stem)
		switch {
		case own.placesIn(here, m.suspect)[0] < i: // counted already
		case len(other.placesIn(there, m.source)) == 0:
			evidence -= unsharedCost
		default:
			surprise := float64(min(here.surprise, there.surprise))
			if suspect.continuesName(i) {
				surprise -= nameDiscount
			}
			evidence += max(surprise-choice, unsharedCost)
		}
	}
	return evidence
}

// appendOrJoin makes one passage of two that have grown together in both texts.
func appendOrJoin(matches []match, m match) []match {
	if len(matches) > 0 {
		last := &matches[len(matches)-1]
		shared := last.source.within(m.source).len()
		repeated := 2*shared > max(last.source.len(), m.source.len())
		if (last.reworded || m.reworded) && !repeated && m.suspect.start-last.suspect.end < asideWords && -shared < asideWords {
			*last = match{suspect: last.suspect.union(m.suspect), source: last.source.union(m.source), reworded: true}
			return matches
		}
	}
	return append(matches, m)
}
