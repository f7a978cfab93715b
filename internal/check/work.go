package check

import (
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/meaning"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// Work is one distinct text of a check. Submissions with identical text share a work, so
// they are searched for and aligned once.
type Work struct {
	submissions []*result.Submission // they change under Run.mu
	*document
	earlier []result.Match // what a stored check had found for them

	// Own is the student's own words: what is compared, and searched for. It lacks the asides and
	// the findings that do not count, so they can neither match nor sweep the words between them
	// into a passage. It shrinks between the comparisons of one stage and those of the next.
	Own   *similarity.Text
	aside []result.Span // where the other words are
	held  []result.Span // what it has of the counted findings outside the class

	prose func() *meaning.Text // what is compared by meaning
}

// makeWorks groups the check's readable submissions by text, and parses each text.
func (r *Run) makeWorks(ctx context.Context, fresh map[string]bool) error {
	type identity struct {
		text    string
		fresh   bool
		sources string // submissions that came at different times may have met different ones
	}
	byText := map[identity]*Work{}
	for i := range r.check.Submissions {
		s := &r.check.Submissions[i]
		if !s.Checked() {
			continue
		}
		id := identity{text: s.Text.ID, fresh: fresh[s.ID]}
		s.Matches = slices.DeleteFunc(s.Matches, func(m result.Match) bool { return isOfClass(r.known[m.Source]) })
		for _, match := range s.Matches {
			id.sources += match.Source + "\n"
		}
		if byText[id] == nil {
			byText[id] = &Work{}
			if id.fresh {
				r.Works = append(r.Works, byText[id])
			} else {
				r.Past = append(r.Past, byText[id])
			}
		} else if id.fresh {
			s.Text.Content = byText[id].submissions[0].Text.Content // one copy in memory
		}
		byText[id].earlier, s.Matches, s.Shared = s.Matches, nil, nil
		byText[id].submissions = append(byText[id].submissions, s)
	}
	all := r.All()
	return parallel.Each(ctx, len(all), func(i int) error {
		w := all[i]
		w.document = newDocument(r.Lexicon, w.submissions[0].Text)
		w.Own, w.aside = w.body, spansOf(w.asides)
		quoted := w.markup.QuotedWords(w.body)
		for _, s := range w.submissions {
			s.Words, s.Asides, s.Quoted = w.Words.Len(), w.asides, quoted
		}
		return nil
	})
}

// isOfClass reports whether a source comes of comparing the class, which every run does anew.
func isOfClass(source *result.Source) bool {
	return source.Submission != "" || source.Finding != nil && source.Origin == result.Batch
}

// Submissions returns the ids of the submissions that have the text.
func (w *Work) Submissions() []string {
	ids := make([]string, len(w.submissions))
	for i, s := range w.submissions {
		ids[i] = s.ID
	}
	return ids
}

// Sought returns the words to look for in a collection once Retrieve has run: Own, less the findings
// that count, whose many holders are not compared one by one.
func (w *Work) Sought() *similarity.Text { return without(w.Own, w.held) }

// Aside returns where the words lie that are not the student's own.
func (w *Work) Aside() []result.Span { return w.aside }

func (w *Work) setAside(spans []result.Span) {
	if len(spans) > 0 {
		w.Own, w.aside = without(w.Own, spans), result.Union(slices.Concat(w.aside, spans))
	}
}

// passages cuts what was found in a source by credit, and drops the scraps that cutting leaves.
// The source is nil for an estimate.
func (r *Run) passages(w *Work, found []similarity.Passage, source *result.Text) []result.Passage {
	least := min(result.ScrapWords, w.Words.Len())
	if r.Options.MinWords > 0 {
		least = min(least, r.Options.MinWords)
	}
	return slices.DeleteFunc(w.markup.Passages(found, source), func(p result.Passage) bool { return p.Words < least })
}

// estimate returns the passages for spans that a fingerprint matches, less what is set aside.
func (r *Run) estimate(w *Work, spans []result.Span) []result.Passage {
	var found []similarity.Passage
	for _, span := range result.Without(spans, w.aside) {
		if first, end := credit.WordsIn(w.Words, span); first < end {
			found = append(found, similarity.Passage{Start: w.Words.Word(first).Start, End: w.Words.Word(end - 1).End})
		}
	}
	return r.passages(w, found, nil)
}
