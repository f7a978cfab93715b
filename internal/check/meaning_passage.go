package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/meaning"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
)

const (
	bylineBytes = 200 // how much of a document without a cover may name its authors
	// fewestByMeaning is the shortest passage, in words. Less is a phrase beside a word match.
	fewestByMeaning = 10
)

// recordMeaning adds a pair's passages to those that its words gave.
func (r *Run) recordMeaning(pair screened) {
	found := pair.Passages()
	if len(found) == 0 {
		return
	}
	w := pair.works[0]
	if pair.mirror == nil {
		other := newDocument(r.Lexicon, pair.sources[0].Text)
		r.addMeaning(pair.works, pair.sources, w.attributed(found, other, pair.sources))
		return
	}
	var own []*result.Source
	for _, w := range pair.works {
		for _, s := range w.submissions {
			own = append(own, batchSource(s))
		}
	}
	here, there := w.attributed(found, pair.mirror.document, pair.sources), pair.mirror.attributed(pair.Mirrored(), w.document, own)
	r.addMeaning(pair.works, pair.sources, withoutLent(here, there))
	r.addMeaning(pair.mirror.works, own, withoutLent(there, here))
}

// withoutLent drops the passages that the classmate has with due credit to this student.
func withoutLent(passages, theirs []result.Passage) []result.Passage {
	var lent []result.Span
	for _, p := range theirs {
		if p.Meaning.Attribution == result.CitesSource {
			lent = append(lent, p.Span)
		}
	}
	return slices.DeleteFunc(slices.Clone(passages), func(p result.Passage) bool {
		return !p.Meaning.Attribution.Proper() && 2*p.Source.Inside(lent) > p.Source.End-p.Source.Start
	})
}

// attributed divides what was found in a source where its attribution changes.
func (w *Work) attributed(found []meaning.Passage, other *document, sources []*result.Source) (passages []result.Passage) {
	who := other.identity(sources)
	who.Citations = w.citationsOf(sources)
	for _, f := range found {
		pairs := make([]result.SentencePair, len(f.Pairs))
		for i, p := range f.Pairs {
			pairs[i] = result.SentencePair{Span: result.Span(p.Suspect), Source: result.Span(p.Source)}
		}
		first, end := credit.WordsIn(w.Words, result.Span(f.Suspect))
		attributions := w.markup.Attributions(pairs, f.Translated(), other.markup, who)
		for from, to := 0, 1; from < len(pairs); to++ {
			if f.Pairs[from].Known {
				from = to
				continue
			}
			if to < len(pairs) && !f.Pairs[to].Known && attributions[to] == attributions[from] && pairs[to].Start-pairs[to-1].End <= meaning.MaxGapBytes {
				continue
			}
			p := result.Passage{Span: result.Span{Start: pairs[from].Start, End: pairs[to-1].End}, Whole: end - first, Meaning: &result.Meaning{
				Language: f.Language.Code(), SourceLanguage: f.SourceLanguage.Code(), Pairs: pairs[from:to], Attribution: attributions[from],
			}}
			p.Source = sourceOf(p.Meaning.Pairs)
			passages, from = append(passages, p), to
		}
	}
	return passages
}

func sourceOf(pairs []result.SentencePair) result.Span {
	whole := pairs[0].Source
	for _, p := range pairs {
		whole = result.Span{Start: min(whole.Start, p.Source.Start), End: max(whole.End, p.Source.End)}
	}
	return whole
}

// identity gathers what a citation may know a document by.
func (d *document) identity(sources []*result.Source) credit.Identity {
	opening := strings.TrimSpace(d.Text.Content[:min(len(d.Text.Content), bylineBytes)])
	heading, _, _ := strings.Cut(opening, "\n")
	who := credit.Identity{Authors: d.cover(), Titles: []string{heading}}
	for line := range strings.Lines(opening) {
		if len(strings.Fields(line)) <= 8 { // not yet its prose
			who.Authors += line
		}
	}
	for _, s := range sources {
		who.Authors, who.Titles = strings.Join([]string{who.Authors, s.Author, s.Title}, "\n"), append(who.Titles, s.Title)
		if address, isWeb := strings.CutPrefix(s.Location, "http"); isWeb {
			address = strings.TrimLeft(address, "s:/")
			site, _, _ := strings.Cut(address, "/")
			who.Authors, who.Titles = who.Authors+"\n"+site, append(who.Titles, address)
		}
	}
	var rest strings.Builder
	for line := range strings.Lines(who.Authors) {
		if person.ReadsAsName(strings.TrimSpace(line)) {
			who.People = append(who.People, line)
		} else {
			rest.WriteString(line)
		}
	}
	who.Authors = rest.String()
	return who
}

// addMeaning records some passages that were found by meaning beside a source's others.
func (r *Run) addMeaning(works []*Work, sources []*result.Source, found []result.Passage) {
	for _, w := range works {
		for _, source := range sources {
			byWords := r.recorded(w, source)
			if all := w.filled(byWords, found); len(all) > len(byWords) {
				r.record(w, source, all)
			}
		}
	}
}

// filled returns a work's passages from a source, with what was found by meaning outside them and
// outside the asides. So the search by meaning never takes anything from a score.
func (w *Work) filled(byWords, byMeaning []result.Passage) []result.Passage {
	all, taken := slices.Clone(byWords), w.taken(byWords)
	pasted := PastedFrom(byWords)
	for _, p := range byMeaning {
		if pasted.Echoed(p.Source) {
			continue
		}
		for _, span := range result.Without(result.Without([]result.Span{p.Span}, taken), w.leadIns(p.Meaning.Pairs)) {
			pieces := w.markup.Cut(span)
			if p.Meaning.Attribution.Proper() {
				pieces = citedWhole(pieces)
			}
			for _, piece := range pieces {
				evidence := *p.Meaning
				evidence.Pairs = slices.DeleteFunc(slices.Clone(evidence.Pairs), func(s result.SentencePair) bool {
					return s.End <= piece.Start || s.Start >= piece.End
				})
				if piece.Words >= fewestByMeaning && len(evidence.Pairs) > 0 {
					piece.Source, piece.Whole, piece.Reworded, piece.Meaning = sourceOf(evidence.Pairs), p.Whole, true, &evidence
					all = append(all, piece)
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b result.Passage) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

// citedWhole joins the pieces of a credited paraphrase. Its citation covers all of it, and not
// only the sentences beside it.
func citedWhole(pieces []result.Passage) (joined []result.Passage) {
	for _, p := range pieces {
		if p.Credit == result.CreditNone {
			p.Credit = result.CreditCited
		}
		if last := len(joined) - 1; last >= 0 && joined[last].Credit == p.Credit && joined[last].Shared == p.Shared {
			joined[last].End, joined[last].Words = p.End, joined[last].Words+p.Words
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

// leadIns returns the rest of the sentences that hold a cited quotation. They match for its sake.
func (w *Work) leadIns(pairs []result.SentencePair) (spans []result.Span) {
	for _, pair := range pairs {
		var quoted []result.Span
		for _, piece := range w.markup.Cut(pair.Span) {
			if piece.Credit == result.CreditQuotedCited {
				quoted = append(quoted, piece.Span)
			}
		}
		if quoted != nil {
			spans = append(spans, result.Without([]result.Span{pair.Span}, quoted)...)
		}
	}
	return spans
}

// addFromPage compares a page by meaning at once, since the web's search keeps only the pages that
// have a passage. It adds to each work's passages.
func (r *Run) addFromPage(ctx context.Context, works []*Work, page *document, found [][]result.Passage) error {
	address := page.Text.Parts[0].File
	sources, prose := []*result.Source{{Location: address, Text: page.Text}}, r.proseOf(page)()
	var pairs []screened
	var places []int
	for i, w := range works {
		if lead := w.screen(prose, 0, nil, found[i]); lead != nil {
			pairs, places = append(pairs, screened{Lead: lead, works: []*Work{w}, prose: prose, sources: sources}), append(places, i)
		}
	}
	if err := r.alignScreened(ctx, pairs, nil); err != nil {
		return err
	}
	for n, i := range places {
		found[i] = works[i].filled(found[i], works[i].attributed(pairs[n].Passages(), page, sources))
	}
	return nil
}

// carried is what a stored check had found by meaning in one source.
type carried struct {
	submission string
	source     *result.Source
	passages   []result.Passage
}

// carriedBy returns what a check has found by meaning.
func carriedBy(c *result.Check) (all []carried) {
	for _, s := range c.Submissions {
		for _, match := range s.Matches {
			passages := slices.DeleteFunc(slices.Clone(match.Passages), func(p result.Passage) bool { return p.Meaning == nil })
			if len(passages) > 0 {
				all = append(all, carried{s.ID, c.Sources[match.Source], passages})
			}
		}
	}
	return all
}

// carryMeaning gives the earlier submissions what they had by meaning, from every source or just
// from those that cannot be compared again.
func (r *Run) carryMeaning(all bool) {
	works := map[string]*Work{}
	for _, w := range r.All() {
		for _, s := range w.submissions {
			works[s.ID] = w
		}
	}
	for _, c := range r.carried {
		r.mu.Lock()
		isGone := c.source.Finding != nil && r.check.Sources[c.source.ID] == nil
		r.mu.Unlock()
		if w := works[c.submission]; w != nil && !isGone && (all || c.source.Estimated) {
			r.addMeaning([]*Work{w}, []*result.Source{c.source}, c.passages)
		}
	}
}
