package sketch

import (
	"context"
	"runtime"
	"slices"

	"github.com/peerdetect/peerdetect/internal/meaning/sentence"
	"github.com/peerdetect/peerdetect/internal/parallel"
)

const (
	// exactWindows is the size from which a collection is sifted, and how many windows are held:
	// 10 MB for each of its languages.
	exactWindows = 1 << 18
	// runWindows are searched between two looks at the rankings' limits. The first run is never sifted.
	runWindows = 1 << 12
	// probesPerCore make it worth a core's laying the windows out for itself.
	probesPerCore = 32
)

// A chunk is stored windows of one language.
type chunk struct {
	windows [][WindowBytes]byte
	places  []place
	before  int // how many of that language have been searched
}

func (c *chunk) add(at place, window *[WindowBytes]byte) {
	if n := len(c.places); n == cap(c.places) { // append would copy them five times over
		more := min(max(runWindows, 7*n), exactWindows-n)
		c.windows, c.places = slices.Grow(c.windows, more), slices.Grow(c.places, more)
	}
	c.windows, c.places = append(c.windows, *window), append(c.places, at)
}

// rank fills the probes' rankings.
func rank(ctx context.Context, probes []*probe, documents Collection) error {
	var chunks [sentence.Languages]chunk
	groups := slices.Collect(slices.Chunk(probes, max(probesPerCore, 1+len(probes)/runtime.GOMAXPROCS(0))))
	seen := 0
	search := func() error {
		err := parallel.Each(ctx, len(groups), func(g int) error {
			for language := range sentence.Language(len(chunks)) {
				if err := chunks[language].offerTo(ctx, groups[g], language, seen >= exactWindows); err != nil {
					return err
				}
			}
			return nil
		})
		for i, c := range chunks {
			chunks[i] = chunk{c.windows[:0], c.places[:0], c.before + len(c.places)}
		}
		return err
	}
	err := documents(func(document uint32, s Sketch) error {
		for window := range len(s) / WindowBytes {
			bits := (*[WindowBytes]byte)(s[window*WindowBytes:])
			language := sentence.Language(bits[WindowBytes-1] >> languageShift)
			chunks[language].add(place{document, uint32(window)}, bits)
			if seen++; seen%exactWindows == 0 {
				if err := search(); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return search()
}

func (c *chunk) offerTo(ctx context.Context, probes []*probe, language sentence.Language, sifted bool) error {
	if len(c.places) == 0 {
		return nil
	}
	s := newSearcher(probes, language)
	for first := 0; first < len(c.places) && ctx.Err() == nil; first += runWindows {
		end := min(first+runWindows, len(c.places))
		if searched := c.before + first; sifted && searched >= runWindows {
			s.aim(searched, c.before+len(c.places))
			s.sift(c.windows[first:end], c.places[first:end])
		} else {
			s.scan(c.windows[first:end], c.places[first:end])
		}
	}
	return ctx.Err()
}
