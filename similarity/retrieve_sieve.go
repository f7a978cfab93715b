package similarity

import "slices"

// A name or a stock phrase brings several rare features at once: its stems and their pairs. Among
// very many documents, some reach the cut with one such phrase and the common words around it. A
// source shares one phrase after another.
const (
	manyDocuments = 1 << 15
	// A feature is rare if at most one document in so many has it.
	rareAmong = 256
	// The features that start within so many words are one phrase, which weighs as its rarest.
	onePhrase = 4
	// sieveShare of the cut must come from phrases. No single one weighs that much.
	sieveShare = 0.6
)

// A sieve picks the few documents of a large collection that are worth weighing in full.
type sieve struct {
	*collection
	least  weight
	runs   []phraseRun // for each place; zero between texts
	passed []bool      // likewise false
}

// A phraseRun is the running evidence of the phrases that a document shares.
type phraseRun struct {
	level, phrase weight // of all, and of the latest
	word          int32  // where that one starts
}

func newSieve(c *collection, cut float64) *sieve {
	return &sieve{c, weightOf(sieveShare * cut), make([]phraseRun, len(c.handicaps)), make([]bool, len(c.handicaps))}
}

// narrow returns lists with only the documents that pass. Those of shingles stay whole, since they
// keep the promise about verbatim runs.
func (s *sieve) narrow(p *probes, lists [][]uint32) [][]uint32 {
	passed, narrowed := s.sift(p, lists), make([][]uint32, len(lists))
	for i, list := range lists {
		if p.kinds[i]&(1<<shingleProbe) != 0 {
			narrowed[i] = list
		} else if len(passed) > 0 {
			narrowed[i] = s.passedOf(list)
		}
	}
	for _, place := range passed {
		s.passed[place] = false
	}
	return narrowed
}

func (s *sieve) passedOf(list []uint32) (places []uint32) {
	for _, place := range list {
		if s.passed[place] {
			places = append(places, place)
		}
	}
	return places
}

// sift marks the places that pass, and returns them.
func (s *sieve) sift(p *probes, lists [][]uint32) (passed []uint32) {
	rare := slices.DeleteFunc(slices.Clone(p.inOrder), func(at probe) bool { return at.repeat || len(lists[at.feature]) > s.documents/rareAmong })
	drift := int64(weightOf(essayDrift))
	for _, at := range rare {
		worth := s.weight(at.kind, len(lists[at.feature]), p.counts[at.feature])
		for _, place := range lists[at.feature] {
			r := &s.runs[place]
			if r.phrase == 0 || at.word-r.word >= onePhrase {
				*r = phraseRun{level: weight(max(0, int64(r.level)-drift*int64(at.word-r.word))), word: at.word}
			}
			r.level, r.phrase = min(r.level+max(0, worth-r.phrase), s.least), max(r.phrase, worth)
			if r.level == s.least && !s.passed[place] {
				s.passed[place], passed = true, append(passed, place)
			}
		}
	}
	for _, at := range rare {
		for _, place := range lists[at.feature] {
			s.runs[place] = phraseRun{}
		}
	}
	return passed
}
