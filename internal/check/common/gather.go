package common

import (
	"cmp"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	// variantWords is how much a copy may have beyond a finding's text and still be that finding.
	variantWords = 25
	// endWords is how many words at each end tell the copies of a stretch.
	endWords = 3
)

// A place is where a finding's text has a run, or a sentence.
type place struct {
	finding *Finding
	result.Span
}

// gatherer gives each run to the first finding that has it.
type gatherer struct {
	texts    []Text
	findings []*Finding
	places   map[uint64]place
	words    map[word]bool
}

// A word is one that a finding's text has.
type word struct {
	finding *Finding
	form    uint32
}

// gather makes findings of stretches. The stretch that covers the most words of the class comes
// first, in its fullest copy, and so is the one that a finding shows. Copies of a stretch are known
// by their ends, since edited ones all differ inside.
func gather(texts []Text, stretches []stretch, known []*Finding) []*Finding {
	g := gatherer{texts: texts, places: map[uint64]place{}, words: map[word]bool{}}
	for _, f := range known {
		g.add(f)
	}
	type weighed struct {
		stretch
		ends  uint64
		words int
	}
	all, weights := make([]weighed, len(stretches)), map[uint64]int{}
	for i, s := range stretches {
		t, first, end := texts[s.text], s.sentences[0].first, s.sentences[len(s.sentences)-1].end
		all[i] = weighed{stretch: s, words: wordsIn(s.sentences)}
		for _, sentence := range s.sentences {
			all[i].words -= len(sentence.gaps)
		}
		for w := range min(endWords, end-first) {
			all[i].ends = (all[i].ends*31+spread(t.Words.Form(first+w)))*31 + spread(t.Words.Form(end-1-w))
		}
		weights[all[i].ends] += all[i].words * t.Students
	}
	slices.SortStableFunc(all, func(a, b weighed) int {
		return cmp.Or(cmp.Compare(weights[b.ends], weights[a.ends]), cmp.Compare(a.ends, b.ends), cmp.Compare(b.words, a.words))
	})
	for _, slight := range []bool{false, true} {
		for _, s := range all {
			if s.slight == slight {
				g.place(s.stretch)
			}
		}
	}
	for _, f := range g.findings {
		for _, passages := range f.Passages {
			slices.SortFunc(passages, func(a, b similarity.Passage) int { return a.Start - b.Start })
		}
	}
	return g.findings
}

func (g *gatherer) add(f *Finding) {
	f.Passages, g.findings = map[int][]similarity.Passage{}, append(g.findings, f)
	words := similarity.NewLexicon().Parse(f.Text)
	for i := range words.Len() {
		g.words[word{f, words.Form(i)}] = true
	}
	eachRun(words, 0, words.Len(), func(at int, run uint64) {
		if g.places[run].finding == nil {
			g.places[run] = place{f, result.Span{Start: words.Word(at).Start, End: words.Word(at + runWords - 1).End}}
		}
	})
}

// place gives each sentence of a stretch to the finding that has it, and makes new findings of
// what is left.
func (g *gatherer) place(s stretch) {
	t, places := g.texts[s.text], g.lookUp(s)
	for first := 0; first < len(places) && !s.slight; first++ {
		end := first
		for end < len(places) && places[end].finding == nil {
			end++
		}
		switch left := s.sentences[first:end]; {
		case len(left) == 0:
		case len(left) < len(places) && (wordsIn(left) <= variantWords || g.isVariant(t, left, beside(places, first, end).finding)):
			at := beside(places, first, end)
			for i := range left {
				places[first+i] = at
			}
		default:
			g.found(t, s.kind, left, places[first:end])
		}
		first = end
	}
	if !s.slight {
		g.learn(t, s.sentences, places)
	}
	for i := 0; i < len(places); {
		at, first, changed := places[i], s.sentences[i].first, len(s.sentences[i].gaps)
		for i++; i < len(places) && places[i].finding == at.finding && t.followsOn(s.sentences[i-1], s.sentences[i]); i++ {
			at.Span = hull(at.Span, places[i].Span)
			changed += len(s.sentences[i].gaps) + s.sentences[i].first - s.sentences[i-1].end
		}
		if end := s.sentences[i-1].end; at.finding != nil && (end-first >= runWords || t.Students >= Many) {
			span := t.span(first, end)
			at.finding.Passages[s.text] = append(at.finding.Passages[s.text], similarity.Passage{
				Start: span.Start, End: span.End, SourceStart: at.Start, SourceEnd: at.End, Reworded: 30*changed > end-first,
			})
		}
	}
}

// beside returns the place before a range of them, or else the one after.
func beside(places []place, first, end int) place {
	if first == 0 {
		return places[end]
	}
	return places[first-1]
}

// isVariant reports whether a finding has most of the words of some sentences. Two copies that are
// both edited may have few runs in common.
func (g *gatherer) isVariant(t Text, sentences []sentence, f *Finding) bool {
	terms, known := 0, 0
	for _, s := range sentences {
		for w := s.first; w < s.end; w++ {
			if t.Words.Stem(w) == 0 {
				continue
			}
			if terms++; g.words[word{f, t.Words.Form(w)}] {
				known++
			}
		}
	}
	return 3*known >= 2*terms
}

// learn gives a finding the runs that this copy has where the finding's own text has a gap.
func (g *gatherer) learn(t Text, sentences []sentence, places []place) {
	for i, s := range sentences {
		eachRun(t.Words, s.first, s.end, func(at int, run uint64) {
			if g.places[run].finding == nil && !slices.ContainsFunc(s.gaps, func(gap int) bool { return at <= gap && gap < at+runWords }) {
				g.places[run] = places[i]
			}
		})
	}
}

func (t Text) followsOn(a, b sentence) bool {
	_, end := t.Words.Piece(a.first)
	return b.first < end && (b.first == a.end || b.first-a.end <= bridgedWords && !b.opens)
}

// lookUp returns for each sentence its place in the finding that has the most of it, if findings
// have most of its words.
func (g *gatherer) lookUp(s stretch) []place {
	words, last := g.texts[s.text].Words, s.sentences[len(s.sentences)-1].end
	places := make([]place, len(s.sentences))
	for i, sentence := range s.sentences {
		type share struct {
			place
			words int
			exact bool // the place is that of runs inside the sentence, not of one that leads into it
		}
		var shares []share
		reached, covered := sentence.first, 0
		eachRun(words, max(sentence.first-runWords+1, s.sentences[0].first), min(sentence.end+runWords-1, last), func(at int, run uint64) {
			found := g.places[run]
			if found.finding == nil {
				return
			}
			n := slices.IndexFunc(shares, func(s share) bool { return s.finding == found.finding })
			if n < 0 {
				n, shares = len(shares), append(shares, share{place: found})
			}
			end := min(at+runWords, sentence.end)
			if inside := at >= sentence.first && end == at+runWords; inside && shares[n].exact {
				shares[n].Span = hull(shares[n].Span, found.Span)
			} else if inside {
				shares[n].Span, shares[n].exact = found.Span, true
			}
			shares[n].words += end - max(at, reached)
			covered, reached = covered+end-max(at, reached), end
		})
		if 2*covered > sentence.words() {
			places[i] = slices.MaxFunc(shares, func(a, b share) int { return a.words - b.words }).place
		}
	}
	return places
}

func hull(a, b result.Span) result.Span {
	return result.Span{Start: min(a.Start, b.Start), End: max(a.End, b.End)}
}

// found makes a finding of some sentences, and gives each its place there.
func (g *gatherer) found(t Text, kind result.FindingKind, sentences []sentence, places []place) {
	f, names := &Finding{Kind: kind}, folded(strings.Join(t.Names, " "))
	var text strings.Builder
	for i, s := range sentences {
		places[i] = place{f, result.Span{Start: text.Len()}}
		for w := s.first; w < s.end; w++ {
			span := t.Words.Word(w)
			spelling := t.Content[span.Start:span.End]
			if slices.Contains(s.gaps, w) || len(spelling) > 2 && startsUpper(spelling) && strings.Contains(names, " "+similarity.Fold(spelling)+" ") {
				spelling = "…"
			}
			text.WriteString(spelling)
			places[i].End = text.Len()
			gap := t.after(w)
			switch last := w+1 == s.end; {
			case last && i+1 == len(sentences):
				gap = t.slice(w, w+1)[span.End-span.Start:]
			case last && sentences[i+1].first > s.end || len(similarity.Words(gap)) > 0:
				gap = " … "
			}
			text.WriteString(gap)
		}
	}
	f.Text = text.String()
	g.add(f)
}
