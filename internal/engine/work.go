package engine

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// templateRun is the shortest run of words taken as the assignment's own text. Shorter runs
// also occur by chance in what students write about it.
const templateRun = 6

// work is one distinct text of a check. Submissions with identical text share a work, so
// they are searched for and aligned once.
type work struct {
	submissions []*result.Submission // only their names may be read outside checkRun.mu
	text        *result.Text
	words       *similarity.Text
	// own is words with the template blanked out, at the same offsets. Aligning it keeps two
	// students' honest answers from being swept into a passage by the questions around them.
	own    *similarity.Text
	markup *result.Markup
}

// makeWorks groups the check's readable submissions by text, and parses each text.
func (r *checkRun) makeWorks(ctx context.Context, fresh map[string]bool) error {
	type identity struct {
		text  string
		fresh bool
	}
	byText := map[identity]*work{}
	for i := range r.check.Submissions {
		s := &r.check.Submissions[i]
		if !s.Checked() {
			continue
		}
		id := identity{s.Text.ID, fresh[s.Name]}
		if byText[id] == nil {
			byText[id] = &work{text: s.Text}
			if id.fresh {
				r.works = append(r.works, byText[id])
			} else {
				r.past = append(r.past, byText[id])
			}
		}
		s.Text.Content = byText[id].text.Content // one copy in memory
		byText[id].submissions = append(byText[id].submissions, s)
	}
	var templates []*similarity.Text
	for _, template := range r.check.Templates {
		templates = append(templates, r.lexicon.Parse(template.Text.Content))
	}
	all := slices.Concat(r.works, r.past)
	return inParallel(ctx, len(all), func(i int) error {
		all[i].parse(r.lexicon, templates)
		return nil
	})
}

func (w *work) parse(lexicon *similarity.Lexicon, templates []*similarity.Text) {
	w.words = lexicon.Parse(w.text.Content)
	w.own, w.markup = w.words, result.NewMarkup(w.text, w.words)
	for _, s := range w.submissions {
		s.Words, w.markup.Shared = w.words.Len(), s.Shared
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
		blanked := []byte(w.text.Content)
		for _, span := range w.markup.Template {
			copy(blanked[span.Start:], bytes.Repeat([]byte{' '}, span.End-span.Start))
		}
		w.own = lexicon.Parse(string(blanked))
	}
}

func wordsOf(works []*work) []*similarity.Text {
	texts := make([]*similarity.Text, len(works))
	for i, w := range works {
		texts[i] = w.words
	}
	return texts
}

// alignment is what an aligner found in a work: in the student's own text and, where there is
// a template, in the whole text.
type alignment struct{ own, whole []similarity.Passage }

func (w *work) hasTemplate() bool { return w.own != w.words }

func (w *work) align(source *similarity.Text, o similarity.Options) alignment {
	found := alignment{own: similarity.Align(w.own, source, o)}
	if w.hasTemplate() {
		found.whole = similarity.Align(w.words, source, o)
	}
	return found
}

func alignWorks(a, b *work, o similarity.Options) (inA, inB alignment) {
	inA.own, inB.own = similarity.Align(a.own, b.own, o), similarity.Align(b.own, a.own, o)
	if a.hasTemplate() || b.hasTemplate() {
		inA.whole, inB.whole = similarity.Align(a.words, b.words, o), similarity.Align(b.words, a.words, o)
	}
	return inA, inB
}

// passages cuts an alignment by role. The whole text's alignment supplies only the template's
// passages, which are shown but by default do not count.
func (w *work) passages(found alignment, source *result.Text) []result.Passage {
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
