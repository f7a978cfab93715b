package check

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/peerdetect/peerdetect/internal/meaning"
	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// ByMeaning has a pipeline look for rewritten and translated text too.
type ByMeaning struct {
	Encoder *encoder.Encoder
	// Without is how the stage ends if there is no Encoder.
	Without result.Stage
	// Recall returns what earlier runs kept of some texts, by their ids; see Run.Memos.
	Recall func(ctx context.Context, texts []string) ([][]byte, error)
}

// Encoder returns the open model, or nil if the run does not compare by meaning.
func (r *Run) Encoder() *encoder.Encoder {
	if r.Meaning == nil {
		return nil
	}
	return r.Meaning.Encoder
}

// meaningSearch is a run's search by meaning. Sources are screened as the finders bring them, which
// is cheap, and what passes waits for the encoder until all word matches have been shown.
type meaningSearch struct {
	matcher *meaning.Matcher
	given   func() []*meaning.Text // the findings that do not count

	mu      sync.Mutex
	waiting []screened

	aligning sync.Mutex
	encoded  map[string]*meaning.Text // the texts that went to the encoder, by id
}

// screened is a work and a text that passed the screen.
type screened struct {
	*meaning.Lead
	works   []*Work // they have one text
	prose   *meaning.Text
	sources []*result.Source // and so have these
	mirror  *member          // the classmate that the sources are, if they are one
}

// prepareMeaning notes what of each member is compared. The parsing waits until it is needed.
func (r *Run) prepareMeaning() {
	if r.byMeaning == nil {
		return
	}
	for _, m := range r.members {
		rest := m.rest()
		prose := sync.OnceValue(func() *meaning.Text { return r.byMeaning.matcher.Parse(m.Text.Content, rest) })
		for _, w := range m.works {
			w.prose = prose
		}
	}
	r.byMeaning.given = sync.OnceValue(func() (given []*meaning.Text) {
		for _, f := range r.findingsThat(false) {
			given = append(given, r.byMeaning.matcher.Parse(f.source.Text.Content, f.words))
		}
		return given
	})
}

// findingsThat returns the class's findings that count, or those that do not, in order.
func (r *Run) findingsThat(count bool) []*finding {
	found := map[*finding]bool{}
	for _, m := range r.members {
		for f := range m.findings {
			if f.counts() == count {
				found[f] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b *finding) int { return cmp.Compare(a.source.ID, b.source.ID) })
}

// proseOf returns the function that parses a source for the screen, once.
func (r *Run) proseOf(d *document) func() *meaning.Text {
	return sync.OnceValue(func() *meaning.Text { return r.byMeaning.matcher.Parse(d.Text.Content, d.body) })
}

// screen looks first where a lead points. A text that shares anything is screened whole, as it
// will be when late submissions come.
func (w *Work) screen(source *meaning.Text, among int, within []similarity.Span, byWords []result.Passage) *meaning.Lead {
	if len(byWords) > 0 {
		within = nil
	}
	var known []similarity.Span
	for _, span := range w.taken(byWords) {
		known = append(known, similarity.Span(span))
	}
	if among > 0 && !meaning.StandsOut(w.prose(), source, within, known, among) ||
		within != nil && meaning.Screen(w.prose(), source, within, known) == nil {
		return nil
	}
	return meaning.Screen(w.prose(), source, nil, known)
}

// taken returns what is not for the search by meaning to find: the asides, and some passages.
func (w *Work) taken(passages []result.Passage) []result.Span {
	spans := slices.Clone(w.aside)
	for _, p := range passages {
		spans = append(spans, p.Span)
	}
	return result.Union(spans)
}

func (s *meaningSearch) await(pair screened) {
	if pair.Lead != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.waiting = append(s.waiting, pair)
	}
}

// SearchMeaning is the last stage. It adds rewritten and translated passages to the word matches,
// in the class and in every source that the other stages brought. If it does not end, the word
// matches stay, and so does what a stored check had found by meaning.
func (r *Run) SearchMeaning(ctx context.Context) {
	if r.Meaning == nil {
		r.carryMeaning(true)
		return
	}
	stage := r.Meaning.Without
	if r.byMeaning != nil {
		switch err := r.searchMeaning(ctx); {
		case errors.Is(err, context.Canceled):
			stage = result.Stage{Status: result.Failed, Detail: message.New("meaning-stopped")}
		case err != nil:
			stage = Failed(err)
		default:
			stage = result.Stage{Status: result.Complete, Detail: message.New("meaning-searched")}
		}
	}
	r.carryMeaning(stage.Status != result.Complete)
	if stage.Status == result.Complete && !r.Result().Compared() {
		stage = result.Stage{Status: result.Skipped, Detail: message.New("meaning-had-nothing")}
	}
	r.finish(result.ByMeaning, stage)
}

func (r *Run) searchMeaning(ctx context.Context) error {
	r.Watcher.Tell(progress.Report{Step: progress.Step(result.ByMeaning)})
	if !r.check.Search.NoBatch {
		if err := r.screenClass(ctx); err != nil {
			return err
		}
	}
	pairs := r.byMeaning.waiting
	r.byMeaning.waiting = nil
	if err := r.alignScreened(ctx, pairs, func(done, total int) {
		r.Watcher.Tell(progress.Report{Step: progress.Step(result.ByMeaning), Done: done, Total: total})
	}); err != nil {
		return err
	}
	// What remains is quick, and half of it would be no result.
	return parallel.Each(context.WithoutCancel(ctx), len(pairs), func(i int) error {
		r.recordMeaning(pairs[i])
		return nil
	})
}

func (r *Run) classProse(ctx context.Context) ([]*meaning.Text, error) {
	texts := make([]*meaning.Text, len(r.members))
	return texts, parallel.Each(ctx, len(texts), func(i int) error {
		texts[i] = r.members[i].prose()
		return nil
	})
}

// screenClass screens the members that are neighbours. As with words, the findings that count take
// part as texts of their own.
func (r *Run) screenClass(ctx context.Context) error {
	texts, err := r.classProse(ctx)
	if err != nil {
		return err
	}
	counted := r.findingsThat(true)
	for _, f := range counted {
		texts = append(texts, r.byMeaning.matcher.Parse(f.source.Text.Content, f.words))
	}
	candidates, err := meaning.Neighbours(ctx, texts)
	if err != nil {
		return err
	}
	return parallel.Each(ctx, len(candidates), func(i int) error {
		c, n := candidates[i], len(r.members)
		if c.A >= n {
			return nil
		}
		m := r.members[c.A]
		pair := screened{works: m.works, prose: texts[c.B]}
		if c.B < n {
			pair.mirror, pair.sources = r.members[c.B], r.members[c.B].sources
		} else {
			pair.sources = []*result.Source{counted[c.B-n].source}
		}
		pair.Lead = c.Screen(texts, meaning.SpansOf(m.classmates[c.B]))
		r.byMeaning.await(pair)
		return nil
	})
}

// alignScreened encodes what passed the screen, and keeps the passages that the class does not
// show to be ordinary.
func (r *Run) alignScreened(ctx context.Context, pairs []screened, progress func(done, total int)) error {
	if len(pairs) == 0 {
		return ctx.Err()
	}
	s := r.byMeaning
	s.aligning.Lock()
	defer s.aligning.Unlock()
	leads := make([]*meaning.Lead, len(pairs))
	var unseen []string
	for i, pair := range pairs {
		leads[i] = pair.Lead
		for id, prose := range map[string]*meaning.Text{pair.sources[0].Text.ID: pair.prose, pair.works[0].Text.ID: pair.works[0].prose()} {
			if s.encoded[id] == nil {
				s.encoded[id], unseen = prose, append(unseen, id)
			}
		}
	}
	memos, err := r.Meaning.Recall(ctx, unseen)
	if err != nil {
		return err
	}
	for _, memo := range memos {
		s.matcher.Recall(memo)
	}
	if err := s.matcher.Align(ctx, leads, progress); err != nil {
		return err
	}
	class, err := r.classProse(ctx)
	if err != nil {
		return err
	}
	return meaning.Crowd{Class: class, Given: s.given()}.Discount(ctx, leads)
}

// Memos returns the sentences that the run has encoded, by the ids of their texts, so that no
// later run pays for them again.
func (r *Run) Memos() map[string][]byte {
	// Whoever is encoding will be asked again when that has ended.
	if r.byMeaning == nil || !r.byMeaning.aligning.TryLock() {
		return nil
	}
	defer r.byMeaning.aligning.Unlock()
	memos := map[string][]byte{}
	for id, text := range r.byMeaning.encoded {
		if memo := r.byMeaning.matcher.Memo(text); memo != nil {
			memos[id] = memo
		}
	}
	return memos
}
