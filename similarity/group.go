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
	for _, region := range splitRegions(suspect, links) {
		if !isPromising(region) {
			continue
		}
		cluster, evidence := clusterBySource(source, region)
		// Two long texts on one subject have enough words in common for any page to look like a summary.
		if !areLong(suspect, source) && isSummary(region, evidence) && source.isUnbroken(hull(region, link.inSource)) {
			groups = append(groups, group{links: region, summary: true})
		} else {
			groups = append(groups, splitClusters(region, cluster, evidence)...)
		}
	}
	return groups
}

// splitRegions cuts links wherever the suspect stops following the source, or pastes the
// same words again.
func splitRegions(suspect *Text, links []link) [][]link {
	var regions [][]link
	from, block := 0, -1
	for n, l := range links {
		if n > 0 && areApart(suspect, links[n-1], l) || block >= from && repeats(links[block], l) {
			regions, from = append(regions, withoutAsides(suspect, links[from:n])...), n
		}
		if l.words >= blockWords {
			block = n
		}
	}
	return append(regions, withoutAsides(suspect, links[from:])...)
}

func repeats(block, l link) bool {
	return l.words >= blockWords && 2*block.inSource().within(l.inSource()).len() > max(block.words, l.words)
}

// clusterBySource gives one number to the links that are close together in the source,
// and sums the evidence under each number.
func clusterBySource(source *Text, links []link) (cluster []int, evidence []float64) {
	order := make([]int, len(links))
	for n := range order {
		order[n] = n
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(links[a].source, links[b].source), a-b) })
	cluster = make([]int, len(links))
	reached := int32(-maxGap - 1)
	for _, n := range order {
		if links[n].source-reached > maxGap || reached <= source.pieceAt(links[n].source).start {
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

func certainWordsOf(links []link) (sum int32) {
	for _, l := range links {
		if l.certain {
			sum += l.words
		}
	}
	return sum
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
