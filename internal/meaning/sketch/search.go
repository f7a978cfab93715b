package sketch

import (
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/meaning/sentence"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	// leastCosine is about the most that unrelated windows have. A probe keeps none below it.
	leastCosine = 0.28
	// searchWords is how many words are searched for in one reading of a collection: about 50 MB.
	searchWords = 400_000
)

// A Text is something to search for.
type Text struct {
	Content string
	Words   *similarity.Text // those of Content that count
}

// A Collection calls visit with the sketch of each of its documents, until that fails. The sketch
// need not outlive the call.
type Collection func(visit func(document uint32, s Sketch) error) error

// Search returns each text's candidates among documents that were sketched under a rotation. They
// do not depend on the other texts nor, below exactWindows, on the order of the documents. It holds
// little of the collection in memory.
func (s *Sketcher) Search(ctx context.Context, texts []Text, documents Collection, r *Rotation, worth Worth) ([][]Candidate, error) {
	candidates := make([][]Candidate, len(texts))
	for first, end := 0, 0; first < len(texts); first = end {
		for words := 0; end < len(texts) && words < searchWords; end++ {
			words += texts[end].Words.Len()
		}
		probes := make([][]*probe, end-first)
		if err := parallel.Each(ctx, len(probes), func(i int) error {
			s.eachWindow(texts[first+i].Content, texts[first+i].Words, queryStep, func(w *window) {
				r.turn(&w.vector)
				probes[i] = append(probes[i], newProbe(w))
			})
			return nil
		}); err != nil {
			return nil, err
		}
		found, err := candidatesOfAll(ctx, probes, documents, worth)
		if err != nil {
			return nil, err
		}
		copy(candidates[first:], found)
	}
	return candidates, nil
}

// candidatesOfAll reads a collection once, for the probes of several texts.
func candidatesOfAll(ctx context.Context, probes [][]*probe, documents Collection, worth Worth) ([][]Candidate, error) {
	if err := rank(ctx, slices.Concat(probes...), documents); err != nil {
		return nil, err
	}
	candidates := make([][]Candidate, len(probes))
	for i := range probes {
		candidates[i] = candidatesOf(probes[i], worth)
	}
	return candidates, nil
}

// A probe is a window of a text that is searched for.
type probe struct {
	similarity.Span
	language sentence.Language
	tables   tables
	total    float32 // the weight of all axes
	sieve    sieve
	weights  weights
	// Windows in one language are nearer to each other than to their translations, so the two
	// kinds are ranked apart.
	same, other ranking
}

// weightOfSame is the weight by which a vector agrees with its own signs: unitWeight times the root
// of 2/π times the width.
const weightOfSame = unitWeight * 12.72

func newProbe(w *window) *probe {
	clear(w.vector[signedAxes:])
	w.vector.Normalize()
	p := &probe{Span: w.Span, language: w.language}
	p.total = p.tables.fill(&w.vector)
	p.sieve, p.weights = sieveOf(&w.vector)
	p.same.limit = uint8(max(0, p.total-leastCosine*weightOfSame) / 2)
	p.other.limit = p.same.limit
	return p
}

func (p *probe) cosine(distance uint8) float32 { return (p.total - 2*float32(distance)) / weightOfSame }
