package sketch

// nearest is how many stored windows a probe keeps in each ranking.
const nearest = 64

// A place is a window of a document.
type place struct{ document, window uint32 }

type hit struct {
	place
	distance uint8
}

func (h hit) isBefore(o hit) bool {
	if h.distance != o.distance {
		return h.distance < o.distance
	}
	return h.document < o.document || h.document == o.document && h.window < o.window
}

// A ranking is the nearest hits so far, in order.
type ranking struct {
	hits  []hit
	limit uint8 // the greatest distance that can still enter
}

func (r *ranking) offer(h hit) {
	if len(r.hits) < nearest {
		r.hits = append(r.hits, h)
	} else if !h.isBefore(r.hits[nearest-1]) {
		return
	}
	hits, at := r.hits, len(r.hits)-1
	for ; at > 0 && h.isBefore(hits[at-1]); at-- {
		hits[at] = hits[at-1]
	}
	if hits[at] = h; len(hits) == nearest {
		r.limit = hits[nearest-1].distance
	}
}

// foreseen returns about where the limit will stand once a whole has been searched, of which the
// ranking has seen a part. Sifting by the present limit would pass many windows only to drop them.
func (r *ranking) foreseen(part, whole int) uint8 {
	const (
		fewest = 8 // hits that tell it
		// The first hits may be copies of one text, which say nothing of the rest. This is 0.05 in cosine.
		mostAhead = 15
	)
	if n := fewest + int(nearest*int64(part)/int64(whole)); n < len(r.hits) {
		return max(r.hits[n].distance, r.limit-min(r.limit, mostAhead))
	}
	return r.limit
}
