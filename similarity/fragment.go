package similarity

import "slices"

// A fragment is a short close copy that might be a stock phrase. It is reported only in
// company: near a passage, or as a piece of a mosaic.
const (
	// A fragment is an exact run of phraseWords, or has fragmentEvidence with
	// fragmentShare of its words linked.
	phraseWords      = 10
	fragmentEvidence = 32
	fragmentShare    = 0.7
	// phraseOriginality is what such a run needs not to be one of the class's stock phrases.
	phraseOriginality = 0.75
	// fragmentReach is how near a passage must be, in words of the suspect.
	fragmentReach = 40
	// A mosaic's fragments have mosaicWords in all, and are mosaicShare of the suspect or
	// have largeMosaic words.
	mosaicWords = 40
	mosaicShare = 0.03
	largeMosaic = 150
)

func isFragment(links []link, words extent, evidence float64) bool {
	var linked int32
	for _, l := range links {
		linked += max(l.inSuspect().within(words).len(), 0)
	}
	return evidence >= fragmentEvidence && linked >= exactWords && float64(linked) >= fragmentShare*float64(words.len())
}

// withPhrases adds, as fragments, the exact runs that lie outside matches and are not stock phrases.
func withPhrases(matches []match, runs []link, isStock func(link) bool) []match {
	var all []match
	for _, run := range runs {
		for len(matches) > 0 && matches[0].suspect.start <= run.suspect {
			all, matches = append(all, matches[0]), matches[1:]
		}
		if len(all) > 0 {
			run = run.from(all[len(all)-1].suspect.end)
		}
		if len(matches) > 0 {
			run.words = min(run.words, matches[0].suspect.start-run.suspect)
		}
		if run.words >= phraseWords && !isStock(run) {
			all = append(all, match{suspect: run.inSuspect(), source: run.inSource(), fragment: true})
		}
	}
	return append(all, matches...)
}

func withoutLoneFragments(matches []match, suspect *Text) []match {
	words := 0
	for _, m := range matches {
		if m.fragment {
			words += int(m.suspect.len())
		}
	}
	if words >= mosaicWords && float64(words) >= min(mosaicShare*float64(suspect.Len()), largeMosaic) {
		return matches
	}
	accompany := func(m, neighbour *match) {
		if !neighbour.fragment && -m.suspect.within(neighbour.suspect).len() < fragmentReach {
			m.fragment = false
		}
	}
	for n := 1; n < len(matches); n++ {
		accompany(&matches[n], &matches[n-1])
	}
	for n := len(matches) - 1; n > 0; n-- {
		accompany(&matches[n-1], &matches[n])
	}
	return slices.DeleteFunc(matches, func(m match) bool { return m.fragment })
}

// withoutScraps leaves no match of fewer than exactWords. One that only finishes a run that began
// in the match before it joins that one.
func withoutScraps(suspect *Text, matches []match) []match {
	kept := matches[:0]
	for _, m := range matches {
		if m.suspect.len() >= exactWords {
			kept = append(kept, m)
		} else if n := len(kept) - 1; n >= 0 && kept[n].suspect.end == m.suspect.start && suspect.isUnbroken(kept[n].suspect.union(m.suspect)) {
			last := &kept[n]
			last.reworded = last.reworded || float64(last.suspect.len()) < verbatimShare*float64(last.suspect.len()+m.suspect.len())
			last.suspect.end = m.suspect.end
		}
	}
	return kept
}
