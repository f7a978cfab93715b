package check

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// A Run is a check under way. Its methods may be called from any goroutine.
type Run struct {
	Pipeline
	Lexicon *similarity.Lexicon
	Works   []*Work // the texts to search for
	Past    []*Work // those that the check held before late submissions joined it

	members    []*member // the distinct texts of All
	retrieving sync.Mutex

	known   map[string]*result.Source // the sources that it held then
	earlier []result.Stage            // and how its stages had ended
	carried []carried                 // and what it had found by meaning

	byMeaning *meaningSearch // nil without a model

	mu        sync.Mutex
	check     *result.Check
	outcomes  map[result.Origin]result.Stage // for Works alone
	published time.Time
}

// All returns Works and then Past.
func (r *Run) All() []*Work { return slices.Concat(r.Works, r.Past) }

// A Lead is a work that may have text from a source.
type Lead struct {
	Work      *Work
	Stretches []similarity.Span // where in the work; nil for anywhere
}

// Whole returns the leads for comparing works in full.
func Whole(works []*Work) []Lead {
	leads := make([]Lead, len(works))
	for i, w := range works {
		leads[i].Work = w
	}
	return leads
}

// Compare aligns works with a text, and records what they share under each of the sources that
// have that text. What they may share by meaning waits for SearchMeaning.
func (r *Run) Compare(ctx context.Context, leads []Lead, sources ...result.Source) error {
	text := newDocument(r.Lexicon, sources[0].Text)
	prose, each := r.proseOf(text), make([]*result.Source, len(sources))
	for s := range sources {
		each[s] = &sources[s]
	}
	return parallel.Each(ctx, len(leads), func(i int) error {
		w, passages := leads[i].Work, r.align(leads[i], text)
		for _, source := range each {
			r.record(w, source, w.disputed(passages, source, text))
		}
		if r.byMeaning != nil {
			r.byMeaning.await(screened{Lead: w.screen(prose(), sources[0].Among, leads[i].Stretches, passages), works: []*Work{w}, prose: prose(), sources: each})
		}
		return nil
	})
}

// Align is Compare without the recording, for a text that is no student's. It returns each work's
// passages.
func (r *Run) Align(ctx context.Context, works []*Work, text *result.Text) ([][]result.Passage, error) {
	source, found := newDocument(r.Lexicon, text), make([][]result.Passage, len(works))
	err := parallel.Each(ctx, len(works), func(i int) error {
		found[i] = r.align(Lead{Work: works[i]}, source)
		return nil
	})
	if err == nil && r.byMeaning != nil {
		err = r.addFromPage(ctx, works, source, found)
	}
	return found, err
}

func (r *Run) align(lead Lead, source *document) []result.Passage {
	w := lead.Work
	return w.withReferences(r.passages(w, r.Matcher.Match(w.Own, source.body, lead.Stretches, r.Options), source.Text), source)
}

// Keep records what Align found.
func (r *Run) Keep(works []*Work, source result.Source, found [][]result.Passage) {
	for i, w := range works {
		r.record(w, &source, found[i])
	}
}

// Estimate records where a work matches the fingerprint of a source whose text is not at hand.
func (r *Run) Estimate(w *Work, source result.Source, spans []similarity.Span) {
	source.Estimated, source.Text = true, nil
	matched := make([]result.Span, len(spans))
	for i, span := range spans {
		matched[i] = result.Span(span)
	}
	r.record(w, &source, r.estimate(w, matched))
}

// record gives passages from one source to each submission with the work's text. A source
// recorded twice for a submission keeps the later passages.
func (r *Run) record(w *Work, source *result.Source, passages []result.Passage) {
	if len(passages) == 0 {
		return
	}
	r.mu.Lock()
	source = r.version(source)
	for _, s := range w.submissions {
		if source.Submission != s.ID {
			r.check.Sources[source.ID] = source
			s.Matches = append(s.Matches, result.Match{Source: source.ID, Passages: passages, Cover: result.CoverOf(s.Text, source)})
		}
	}
	due := source.Origin != result.Batch && time.Since(r.published) > time.Second
	r.mu.Unlock()
	if due {
		r.publish()
	}
}

// recorded returns a work's passages from a source so far.
func (r *Run) recorded(w *Work, source *result.Source) []result.Passage {
	r.mu.Lock()
	defer r.mu.Unlock()
	id := r.version(source).ID
	for _, match := range slices.Backward(w.submissions[0].Matches) {
		if match.Source == id {
			return match.Passages
		}
	}
	return nil
}

// version returns a source under the id that it has in the check. Late submissions may meet another
// version of one, whose offsets must not mix.
func (r *Run) version(source *result.Source) *result.Source {
	for known := r.check.Sources[source.ID]; known != nil && isOtherVersion(known, source); known = r.check.Sources[source.ID] {
		version := *source
		version.ID += "+"
		source = &version
	}
	return source
}

func isOtherVersion(known, source *result.Source) bool {
	onlyHolds := known.Text == nil && !known.Estimated
	return !onlyHolds && textID(known.Text) != textID(source.Text)
}

func textID(text *result.Text) string {
	if text == nil {
		return ""
	}
	return text.ID
}

// finish records how a stage ended.
func (r *Run) finish(origin result.Origin, stage result.Stage) {
	stage.Name = origin
	r.mu.Lock()
	r.outcomes[origin] = stage
	if i := slices.IndexFunc(r.check.Stages, func(s result.Stage) bool { return s.Name == origin }); i >= 0 {
		r.check.Stages[i] = combine(r.earlier, stage)
	}
	r.mu.Unlock()
	r.publish()
}

// publish shows the watcher the check as it stands.
func (r *Run) publish() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.published = time.Now(); r.Watcher.Result != nil {
		r.Watcher.Result(clone(r.check))
	}
}

// Result returns the check as it stands. A stage that is still running is given as stopped,
// which is the truth if this process does not live to end it.
func (r *Run) Result() *result.Check {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := clone(r.check)
	for i, stage := range c.Stages {
		if stage.Status == result.Running {
			c.Stages[i] = Failed(context.Canceled)
			c.Stages[i].Name = stage.Name
		}
	}
	return c
}

// clone copies all that a run changes, and puts matches in an order that does not depend on
// which goroutine came first.
func clone(check *result.Check) *result.Check {
	c := *check
	c.Stages, c.Sources, c.Submissions = slices.Clone(c.Stages), maps.Clone(c.Sources), slices.Clone(c.Submissions)
	for i := range c.Submissions {
		matches := slices.Clone(c.Submissions[i].Matches)
		slices.Reverse(matches)
		slices.SortStableFunc(matches, func(a, b result.Match) int { return cmp.Compare(a.Source, b.Source) })
		c.Submissions[i].Matches = slices.CompactFunc(matches, func(a, b result.Match) bool { return a.Source == b.Source })
	}
	return &c
}
