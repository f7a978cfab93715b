package check

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// templateRun is the shortest run of words taken as the assignment's own text. Shorter runs
// also occur by chance in what students write about it.
const templateRun = 6

// Work is one distinct text of a check. Submissions with identical text share a work, so
// they are searched for and aligned once.
type Work struct {
	submissions []*result.Submission // their Matches and Shared change under Run.mu
	Text        *result.Text
	Words       *similarity.Text
	earlier     []result.Match // what a stored check had found for them
	// own is Words with the template blanked out, at the same offsets. Aligning it keeps two
	// students' honest answers from being swept into a passage by the questions around them.
	own    *similarity.Text
	markup *credit.Markup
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
		s.Matches = slices.DeleteFunc(s.Matches, func(m result.Match) bool { return r.known[m.Source].Submission != "" })
		for _, match := range s.Matches {
			id.sources += match.Source + "\n"
		}
		if byText[id] == nil {
			byText[id] = &Work{Text: s.Text}
			if id.fresh {
				r.Works = append(r.Works, byText[id])
			} else {
				r.Past = append(r.Past, byText[id])
			}
		}
		if id.fresh {
			s.Text.Content = byText[id].Text.Content // one copy in memory
		}
		byText[id].earlier, s.Matches, s.Shared = s.Matches, nil, nil
		byText[id].submissions = append(byText[id].submissions, s)
	}
	var templates []*similarity.Text
	for _, template := range r.check.Templates {
		templates = append(templates, r.Lexicon.Parse(template.Text.Content))
	}
	all := r.All()
	return parallel.Each(ctx, len(all), func(i int) error {
		all[i].parse(r.Lexicon, templates)
		return nil
	})
}

func (w *Work) parse(lexicon *similarity.Lexicon, templates []*similarity.Text) {
	w.Words = lexicon.Parse(w.Text.Content)
	w.own, w.markup = w.Words, credit.NewMarkup(w.Text, w.Words)
	for _, s := range w.submissions {
		s.Words = w.Words.Len()
	}
	// A round uses each word of a template once, and a student may repeat the question.
	for range 3 {
		before := result.Length(w.markup.Template)
		for _, template := range templates {
			for _, p := range similarity.Align(w.own, template, similarity.Options{Algorithm: similarity.Sim, MinWords: templateRun}) {
				w.markup.Template = append(w.markup.Template, result.Span{Start: p.Start, End: p.End})
			}
		}
		if w.markup.Template = result.Union(w.markup.Template); result.Length(w.markup.Template) == before {
			return
		}
		blanked := []byte(w.Text.Content)
		for _, span := range w.markup.Template {
			copy(blanked[span.Start:], bytes.Repeat([]byte{' '}, span.End-span.Start))
		}
		w.own = lexicon.Parse(string(blanked))
	}
}

// Submissions returns the ids of the submissions that have the text.
func (w *Work) Submissions() []string {
	ids := make([]string, len(w.submissions))
	for i, s := range w.submissions {
		ids[i] = s.ID
	}
	return ids
}

// Template returns where the assignment's own text lies.
func (w *Work) Template() []result.Span { return w.markup.Template }

// WordsOf returns each work's words.
func WordsOf(works []*Work) []*similarity.Text {
	texts := make([]*similarity.Text, len(works))
	for i, w := range works {
		texts[i] = w.Words
	}
	return texts
}

// alignment is what an aligner found in a work: in the student's own text and, where there is
// a template, in the whole text.
type alignment struct{ own, whole []similarity.Passage }

func (w *Work) hasTemplate() bool { return w.own != w.Words }

func (w *Work) align(m Matcher, source *similarity.Text) alignment {
	found := alignment{own: m.Match(w.own, source)}
	if w.hasTemplate() {
		found.whole = m.Match(w.Words, source)
	}
	return found
}

func alignWorks(m Matcher, a, b *Work) (inA, inB alignment) {
	inA.own, inB.own = m.Match(a.own, b.own), m.Match(b.own, a.own)
	if a.hasTemplate() || b.hasTemplate() {
		inA.whole, inB.whole = m.Match(a.Words, b.Words), m.Match(b.Words, a.Words)
	}
	return inA, inB
}

// passages cuts an alignment by role. The whole text's alignment supplies only the template's
// passages, which are shown but by default do not count.
func (w *Work) passages(found alignment, source *result.Text) []result.Passage {
	passages := w.markup.Passages(found.own, source)
	if !w.hasTemplate() {
		return passages
	}
	passages = slices.DeleteFunc(passages, func(p result.Passage) bool { return p.Template })
	for _, p := range w.markup.Passages(found.whole, source) {
		if p.Template {
			passages = append(passages, p)
		}
	}
	slices.SortFunc(passages, func(a, b result.Passage) int { return cmp.Compare(a.Start, b.Start) })
	return passages
}
