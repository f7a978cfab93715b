package sketch

import (
	"math/bits"
	"slices"

	"github.com/peerdetect/peerdetect/internal/meaning/sentence"
)

// probesAtOnce have their tables in a core's nearest cache, beside a block.
const probesAtOnce = 16

// A searcher offers the windows of one language to some probes. Its slices have a place for each.
type searcher struct {
	probes   []*probe
	rankings []*ranking
	sieves   []sieve
	passed   []plane
	blocks   []block
	laid     *slice // on the heap, where its planes do not straddle cache lines
}

func newSearcher(probes []*probe, language sentence.Language) *searcher {
	s := &searcher{probes: probes, laid: new(slice), passed: make([]plane, len(probes)), sieves: make([]sieve, len(probes)), rankings: make([]*ranking, len(probes))}
	for n, p := range probes {
		if s.sieves[n], s.rankings[n] = p.sieve, &p.other; p.language == language {
			s.rankings[n] = &p.same
		}
	}
	return s
}

// scan offers every window.
func (s *searcher) scan(windows [][WindowBytes]byte, places []place) {
	s.blocks = s.blocks[:0]
	for some := range slices.Chunk(windows, blockWindows) {
		var padded [blockWindows][WindowBytes]byte
		copy(padded[:], some)
		s.blocks = append(s.blocks, block{})
		s.blocks[len(s.blocks)-1].fill(&padded)
	}
	var found distances
	for first := 0; first < len(s.probes); first += probesAtOnce {
		for b := range s.blocks {
			places := places[b*blockWindows : min((b+1)*blockWindows, len(places))]
			for n := first; n < min(first+probesAtOnce, len(s.probes)); n++ {
				r := s.rankings[n]
				if !scan(&found, &s.probes[n].tables, &s.blocks[b], r.limit) {
					continue
				}
				for i, distance := range found[:len(places)] {
					if distance <= r.limit {
						r.offer(hit{places[i], distance})
					}
				}
			}
		}
	}
}

// aim sets the sieves, when a part of the windows that are known have been searched.
func (s *searcher) aim(part, whole int) {
	for n, p := range s.probes {
		s.sieves[n].ask(p.weights.agreements(p.cosine(s.rankings[n].foreseen(part, whole))))
	}
}

// sift offers the windows that pass the sieves.
func (s *searcher) sift(windows [][WindowBytes]byte, places []place) {
	for first := 0; first < len(windows); first += sliceWindows {
		s.laid.fill(windows[first:])
		sift(s.passed, s.sieves, s.laid)
		for n := range s.passed {
			if p := &s.passed[n]; p[0]|p[1]|p[2]|p[3] == 0 {
				continue
			}
			for word, set := range &s.passed[n] {
				for ; set != 0; set &= set - 1 {
					i := first + 64*word + bits.TrailingZeros64(set)
					if r, distance := s.rankings[n], s.probes[n].weights.distance(&windows[i]); distance <= int(r.limit) {
						r.offer(hit{places[i], uint8(distance)})
					}
				}
			}
		}
	}
}
