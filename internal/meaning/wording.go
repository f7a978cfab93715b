package meaning

import (
	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/static"
	"github.com/peerdetect/peerdetect/similarity"
)

// A sentence's vector says what it is about, and two honest answers are about the same. What tells a
// rewriting from those is its details: most have a synonym in the original, in the same order. So the
// sentences of a step are also compared term by term.

const (
	termContext = 6    // the sentences around a box that say which terms are its subject's
	leastTerm   = 0.35 // a word whose tokens weigh less is an article or the like
	// Two terms' cosine means nothing up to unrelatedTerms, and that they are synonyms from there.
	unrelatedTerms, synonyms = 0.15, 0.45
	sameTerm                 = 0.6
)

// terms are the words of a stretch that carry meaning, each with its static vector.
type terms struct {
	vectors []vector
	first   int   // the stretch's first sentence
	starts  []int // where each sentence's terms begin, and then their number
}

// of returns the terms of some sentences.
func (t terms) of(s stretch) stretch {
	return stretch{t.starts[s.first-t.first], t.starts[s.end-t.first]}
}

func (m *Matcher) terms(t *Text, s stretch) terms {
	tokenizer := m.tokenizers.Get().(*encoder.Tokenizer)
	defer m.tokenizers.Put(tokenizer)
	found := terms{first: s.first}
	var words [][]encoder.Token
	for i := s.first; i < s.end; i++ {
		found.starts = append(found.starts, len(words))
		plain := t.plain(i)
		for _, w := range similarity.Words(plain) {
			var weight float32
			tokens := tokenizer.Append(nil, plain[w.Start:w.End])
			for _, token := range tokens {
				weight += static.Weight(m.encoder, token)
			}
			if weight >= leastTerm {
				words = append(words, tokens)
			}
		}
	}
	found.starts = append(found.starts, len(words))
	for _, v := range m.space.Vectors(words) {
		found.vectors = append(found.vectors, quantized(v[:]))
	}
	return found
}

// wording compares the terms in and around a box.
type wording struct {
	a, b         terms
	alike        table     // from 0 for unrelated terms to 1 for synonyms
	rareA, rareB []float32 // 1 for a term that each text has once, and less for those of the subject
}

func (m *Matcher) wording(l *Lead, x box) *wording {
	w := &wording{a: m.terms(l.a, l.a.widened(x.a, termContext)), b: m.terms(l.b, l.b.widened(x.b, termContext))}
	if len(w.a.vectors) == 0 || len(w.b.vectors) == 0 {
		return w
	}
	inB := columnsOf(w.b.vectors)
	w.alike = inB.cosines(w.a.vectors)
	w.rareA, w.rareB = repeats(columnsOf(w.a.vectors), w.a.vectors), repeats(inB, w.b.vectors)
	for i := range w.rareA {
		row := w.alike.values[i*w.alike.stride:][:len(w.rareB)]
		for j, cosine := range row {
			if cosine > sameTerm {
				w.rareA[i]++
				w.rareB[j]++
			}
			row[j] = min(1, max(0, cosine-unrelatedTerms)/(synonyms-unrelatedTerms))
		}
	}
	for _, counts := range [][]float32{w.rareA, w.rareB} {
		for i, count := range counts {
			counts[i] = 1 / max(1, count-1)
		}
	}
	return w
}

// repeats counts how often each of some terms is among them.
func repeats(c columns, vectors []vector) []float32 {
	counts, table := make([]float32, len(vectors)), c.cosines(vectors)
	for i := range counts {
		for _, cosine := range table.values[i*table.stride:][:len(counts)] {
			if cosine > sameTerm {
				counts[i]++
			}
		}
	}
	return counts
}

// inOrder returns how many of a step's terms have a synonym on the other side, in one order: the
// longest common subsequence. With rare set, a term of the subject counts less.
func (w *wording) inOrder(x box, rare bool) float32 {
	a, b := w.a.of(x.a), w.b.of(x.b)
	if a.len() == 0 || b.len() == 0 {
		return 0
	}
	sums := make([]float32, b.len()+1)
	for i := a.first; i < a.end; i++ {
		var diagonal float32
		for k, alike := range w.alike.values[i*w.alike.stride:][b.first:b.end] {
			if rare {
				alike = float32(alike * (w.rareA[i] + w.rareB[b.first+k]) / 2)
			}
			sum := diagonal + alike
			if diagonal = sums[k+1]; sum < diagonal {
				sum = diagonal
			}
			if sum < sums[k] {
				sum = sums[k]
			}
			sums[k+1] = sum
		}
	}
	return sums[b.len()]
}
