package meaning

import (
	"cmp"
	"slices"

	"github.com/peerdetect/peerdetect/internal/meaning/sentence"
	"github.com/peerdetect/peerdetect/similarity"
)

// MaxGapBytes is the most that lies between two pairs of a passage and is still a part of it: a
// sentence or so. More is a table, or something else that was not compared.
const MaxGapBytes = 300

// A Pair is a few sentences of the suspect, and those of the source that say the same.
type Pair struct {
	Suspect, Source similarity.Span
	// Known is set where what the screen was told explains the likeness, as with a quotation and
	// the words that lead into it, or where the sentences are signposts.
	Known bool
}

// A Passage is a stretch of the suspect that was rewritten or translated from one of the source.
type Passage struct {
	Suspect, Source          similarity.Span
	Language, SourceLanguage sentence.Language
	Pairs                    []Pair // in the suspect's order
}

// Translated reports whether the two sides are in different languages.
func (p Passage) Translated() bool { return p.Language != p.SourceLanguage }

// Passages returns what Align found in the suspect, in order and never overlapping there. A nil
// Lead has none.
func (l *Lead) Passages() []Passage {
	if l == nil {
		return nil
	}
	return l.passages(l.a, l.b, func(x box) box { return x })
}

// Mirrored returns the same with the source as the suspect.
func (l *Lead) Mirrored() []Passage {
	return l.passages(l.b, l.a, func(x box) box { return box{x.b, x.a} })
}

// passages gives each sentence to its strongest chain, and joins the chains that touch.
func (l *Lead) passages(a, b *Text, turned func(box) box) []Passage {
	type pair struct {
		box
		known bool
	}
	type found struct {
		box
		pairs []pair
	}
	chains := slices.Clone(l.chains)
	slices.SortStableFunc(chains, func(x, y chain) int { return cmp.Compare(y.gain, x.gain) })
	var all []found
	for _, c := range chains {
		f, whole := found{}, turned(c.box)
		for _, s := range c.steps {
			if x := turned(s.box); !slices.ContainsFunc(all, func(o found) bool { return o.a.distance(x.a) < 0 }) {
				if f.pairs = append(f.pairs, pair{x, s.signpost || l.explains(s.a)}); len(f.pairs) == 1 {
					f.box = x
				}
				f.box = f.union(x)
			}
		}
		touches := slices.ContainsFunc(all, func(o found) bool { return o.distance(whole) <= 1 })
		surrounds := slices.ContainsFunc(all, func(o found) bool { return o.a.distance(f.a) < 0 })
		if len(f.pairs) > 0 && !surrounds && (touches || 2*len(f.pairs) > len(c.steps)) {
			all = append(all, f)
		}
	}
	slices.SortFunc(all, func(x, y found) int { return cmp.Compare(x.a.first, y.a.first) })
	var passages []Passage
	for i := 0; i < len(all); {
		f := all[i]
		for i++; i < len(all) && f.distance(all[i].box) <= touching; i++ {
			f = found{f.union(all[i].box), append(f.pairs, all[i].pairs...)}
		}
		p := Passage{Suspect: a.span(f.a), Source: b.span(f.b), Language: a.language(f.a), SourceLanguage: b.language(f.b)}
		slices.SortFunc(f.pairs, func(x, y pair) int { return cmp.Compare(x.a.first, y.a.first) })
		for _, x := range f.pairs {
			p.Pairs = append(p.Pairs, Pair{a.span(x.a), b.span(x.b), x.known})
		}
		passages = append(passages, p)
	}
	return passages
}
