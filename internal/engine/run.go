package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// checkRun is a check under way. A stage finds candidates for its works, obtains them, and
// hands each to compare or estimate, which may be called from any goroutine.
type checkRun struct {
	*Engine
	search   result.Search
	settings config.Settings
	options  similarity.Options
	lexicon  *similarity.Lexicon
	watcher  Watcher

	works []*work // the texts to search for
	past  []*work // those that a check held before late submissions joined it

	batch   *extract.Batch
	files   map[string]extract.File // by id
	earlier []result.Stage          // how the stages ended before late submissions joined

	mu        sync.Mutex
	check     *result.Check
	published time.Time
}

func (r *checkRun) close() { _ = r.batch.Close() } // the archives were only read

// compare aligns works with a source that has its Text, and records what they share.
func (r *checkRun) compare(ctx context.Context, source result.Source, works []*work) error {
	words := r.lexicon.Parse(source.Text.Content)
	return inParallel(ctx, len(works), func(i int) error {
		r.record(works[i], &source, works[i].passages(works[i].align(words, r.options), source.Text))
		return nil
	})
}

// estimate records where a work matches the fingerprint of a source whose text is not at hand.
func (r *checkRun) estimate(source result.Source, w *work, spans []similarity.Span) {
	source.Estimated, source.Text = true, nil
	found := make([]similarity.Passage, len(spans))
	for i, span := range spans {
		found[i] = similarity.Passage{Start: span.Start, End: span.End}
	}
	r.record(w, &source, w.markup.Passages(found, nil))
}

// record gives passages from one source to each submission with the work's text. A source
// recorded twice for a submission keeps the later passages.
func (r *checkRun) record(w *work, source *result.Source, passages []result.Passage) {
	if len(passages) == 0 {
		return
	}
	r.mu.Lock()
	// Late submissions may meet another version of a source, whose offsets must not mix.
	for known := r.check.Sources[source.ID]; known != nil && textID(known.Text) != textID(source.Text); known = r.check.Sources[source.ID] {
		version := *source
		version.ID += "+"
		source = &version
	}
	for _, s := range w.submissions {
		if source.Origin != result.Batch || source.Title != s.Name {
			r.check.Sources[source.ID] = source
			s.Matches = append(s.Matches, result.Match{Source: source.ID, Passages: passages})
		}
	}
	due := source.Origin != result.Batch && time.Since(r.published) > time.Second
	r.mu.Unlock()
	if due {
		r.publish()
	}
}

func textID(text *result.Text) string {
	if text == nil {
		return ""
	}
	return text.ID
}

// finish records how a stage ended. With late submissions, the stage is only as complete as
// it was for both them and the earlier ones.
func (r *checkRun) finish(origin result.Origin, stage result.Stage) {
	stage.Name = origin
	r.mu.Lock()
	i := slices.IndexFunc(r.check.Stages, func(s result.Stage) bool { return s.Name == origin })
	if i < len(r.earlier) {
		stage = combine(r.earlier[i], stage)
	}
	r.check.Stages[i] = stage
	r.mu.Unlock()
	r.publish()
}

// publish shows the watcher the check as it stands.
func (r *checkRun) publish() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.published = time.Now(); r.watcher.Result != nil {
		r.watcher.Result(r.copyOfCheck())
	}
}

func (r *checkRun) snapshot() *result.Check {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.copyOfCheck()
}

// copyOfCheck copies all that the run still changes, and puts matches in an order that does
// not depend on which goroutine came first.
func (r *checkRun) copyOfCheck() *result.Check {
	c := *r.check
	c.Stages, c.Sources, c.Submissions = slices.Clone(c.Stages), maps.Clone(c.Sources), slices.Clone(c.Submissions)
	for i := range c.Submissions {
		matches := slices.Clone(c.Submissions[i].Matches)
		slices.Reverse(matches)
		slices.SortStableFunc(matches, func(a, b result.Match) int { return cmp.Compare(a.Source, b.Source) })
		c.Submissions[i].Matches = slices.CompactFunc(matches, func(a, b result.Match) bool { return a.Source == b.Source })
	}
	return &c
}

// save stores the check. A stage that is still running is stored as stopped, which is the
// truth if this process does not live to store it again.
func (r *checkRun) save(ctx context.Context) error {
	c := r.snapshot()
	for i, stage := range c.Stages {
		if stage.Status == result.Running {
			c.Stages[i] = failed(context.Canceled)
			c.Stages[i].Name = stage.Name
		}
	}
	return r.library.SaveCheck(ctx, c, r.original)
}

// original reads a submitted file again, so that a class's files are never all in memory. It
// returns nil when the file has changed or gone; the check still holds its text.
func (r *checkRun) original(id string) []byte {
	file, known := r.files[id]
	if !known {
		return nil
	}
	if data, err := file.Bytes(); err == nil && result.Hash(data) == id {
		return data
	}
	return nil
}
