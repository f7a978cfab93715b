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
	// fragmentReach is how near a passage must be, in words of the suspect.
	fragmentReach = 40
	// A mosaic's fragments have mosaicWords in all, and are mosaicShare of the suspect.
	mosaicWords = 40
	mosaicShare = 0.03
)

func isFragment(links []link, words extent, evidence float64) bool {
	var linked int32
	for _, l := range links {
		linked += max(l.inSuspect().within(words).len(), 0)
	}
	return evidence >= fragmentEvidence && linked >= exactWords && float64(linked) >= fragmentShare*float64(words.len())
}

// withPhrases adds, as fragments, the exact runs that lie outside matches.
func withPhrases(matches []match, runs []link) []match {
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
		if run.words >= phraseWords {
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
	if words >= mosaicWords && float64(words) >= mosaicShare*float64(suspect.Len()) {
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
