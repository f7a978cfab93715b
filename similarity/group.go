package similarity

import (
	"cmp"
	"slices"
)

const (
	// maxGap is the longest stretch without a link inside a passage, in words.
	maxGap = 24
	// groupEvidence is what a group needs to be looked at more closely.
	groupEvidence = 16
	// blockWords is the length from which an exact run was pasted rather than retyped.
	blockWords = 15
	// asideWords is the length from which what lies between two blocks is the writer's own.
	asideWords = 8

	// A summary draws on several places of at most summaryWords of the source. No place
	// gives more than summaryShare of the evidence, and at most one gives more than
	// sentenceEvidence, that of a long sentence.
	summaryWords     = 2500
	summaryShare     = 0.8
	sentenceEvidence = 140
)

// group is the links of one possible passage, in the suspect's order.
type group struct {
	links   []link
	summary bool
}

// groupLinks returns the groups of links that are close together in both texts, or that
// are close in the suspect and summarize a stretch of the source.
func groupLinks(suspect, source *Text, links []link) []group {
	var groups []group
	for _, region := range splitRegions(suspect, source, links) {
		if !isPromising(region) {
			continue
		}
		cluster, evidence := clusterBySource(region)
		if isSummary(region, evidence) {
			groups = append(groups, group{links: region, summary: true})
		} else {
			groups = append(groups, splitClusters(region, cluster, evidence)...)
		}
	}
	return groups
}

// splitRegions cuts links wherever the suspect stops following the source.
func splitRegions(suspect, source *Text, links []link) [][]link {
	var regions [][]link
	from, block := 0, -1
	for n, l := range links {
		if n > 0 && areApart(suspect, source, links[n-1], l) ||
			l.words >= blockWords && block >= from && areSeparateBlocks(suspect, links[block:n+1]) {
			regions, from = append(regions, links[from:n]), n
		}
		if l.words >= blockWords {
			block = n
		}
	}
	return append(regions, links[from:])
}

// areApart reports whether too many words lie between two consecutive links, or a whole
// sentence that owes nothing to the source.
func areApart(suspect, source *Text, a, b link) bool {
	between := extent{a.inSuspect().end, b.suspect}
	if between.len() < asideWords || between.len() > maxGap {
		return between.len() > maxGap
	}
	if skipped := b.source - a.inSource().end; between.len() <= 2*skipped && skipped <= 2*between.len() {
		return false // what the source has there may have been reworded beyond recognition
	}
	sentences := suspect.sentencesWithin(between)
	if sentences.len() < asideWords {
		return false
	}
	other, around := source.concordance(), a.inSource().union(b.inSource()).widened(maxJump)
	content, shared := 0, 0
	for _, stem := range suspect.stems[sentences.start:sentences.end] {
		if stem != 0 {
			content++
			shared += min(len(other.placesIn(other.find(stem), around)), 1)
		}
	}
	return 4*shared < content
}

// areSeparateBlocks reports whether the first and last of links, both pasted, are two
// passages: the same words pasted again, or with the writer's own words between them.
func areSeparateBlocks(suspect *Text, links []link) bool {
	first, last := links[0], links[len(links)-1]
	if 2*first.inSource().within(last.inSource()).len() > max(first.words, last.words) {
		return true
	}
	between := extent{first.inSuspect().end, last.suspect}
	if between.len() < asideWords || 4*wordsOf(links[1:len(links)-1]) > between.len() {
		return false
	}
	return min(first.words, last.words) >= certainWords || suspect.boundary(between.start) > 0 && suspect.boundary(between.end) > 0
}

// clusterBySource gives one number to the links that are close together in the source,
// and sums the evidence under each number.
func clusterBySource(links []link) (cluster []int, evidence []float64) {
	order := make([]int, len(links))
	for n := range order {
		order[n] = n
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(links[a].source, links[b].source), a-b) })
	cluster = make([]int, len(links))
	reached := int32(-maxGap - 1)
	for _, n := range order {
		if links[n].source-reached > maxGap {
			evidence = append(evidence, 0)
		}
		cluster[n] = len(evidence) - 1
		evidence[cluster[n]] += links[n].evidence
		reached = max(reached, links[n].inSource().end)
	}
	return cluster, evidence
}

func isSummary(region []link, clusterEvidence []float64) bool {
	var first, second float64
	for _, e := range clusterEvidence {
		first, second = max(first, e), max(second, min(first, e))
	}
	total := evidenceOf(region)
	return total >= groupEvidence && first < summaryShare*total && second < sentenceEvidence &&
		hull(region, link.inSource).len() <= summaryWords
}

// splitClusters leaves out the links of weak clusters, and groups the consecutive links of
// each of the others.
func splitClusters(region []link, cluster []int, evidence []float64) []group {
	var groups []group
	last := -1
	for n, l := range region {
		if evidence[cluster[n]] < groupEvidence && !l.certain {
			continue
		}
		if last < 0 || cluster[n] != cluster[last] || l.suspect-region[last].inSuspect().end > maxGap {
			groups = append(groups, group{})
		}
		g := &groups[len(groups)-1]
		g.links, last = append(g.links, l), n
	}
	return slices.DeleteFunc(groups, func(g group) bool { return !isPromising(g.links) })
}

func isPromising(links []link) bool { return isCertain(links) || evidenceOf(links) >= groupEvidence }

func isCertain(links []link) bool {
	return slices.ContainsFunc(links, func(l link) bool { return l.certain })
}

func evidenceOf(links []link) (sum float64) {
	for _, l := range links {
		sum += l.evidence
	}
	return sum
}

func wordsOf(links []link) (sum int32) {
	for _, l := range links {
		sum += l.words
	}
	return sum
}

// hull returns the shortest range that holds one side of all the links.
func hull(links []link, side func(link) extent) extent {
	all := side(links[0])
	for _, l := range links[1:] {
		all = all.union(side(l))
	}
	return all
}
