package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/internal/check"
	"github.com/peerdetect/peerdetect/internal/check/finder"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/submission"
	"github.com/peerdetect/peerdetect/similarity"
)

// CheckRequest says what to check, and against what.
type CheckRequest struct {
	Paths     []string // files, folders and zips
	Name      string   // for the history; by default taken from the paths
	Templates []string // files with the assignment's own text
	Search    result.Search
	// AddTo names a stored check that the submissions join as late ones. Its own name,
	// templates, rules and algorithm then apply.
	AddTo string
}

// Check reads the submissions, searches each origin and stores the result.
//
// When ctx ends before the class and the library have been searched, nothing is stored and
// the error is ctx's. Later, what was found is stored and returned, and the stages say what
// was left undone. A result that could not be stored is returned with the error.
func (e *Engine) Check(ctx context.Context, req CheckRequest, watcher progress.Watcher) (*result.Check, error) {
	defer e.markBusy()()
	started, err := e.startCheck(ctx, req, watcher)
	if err != nil {
		return nil, err
	}
	defer started.close()
	if err := started.run.SearchHome(ctx); err != nil {
		return nil, err
	}
	// The network and the encoder may take minutes, so what is known of a new check is stored first if it does.
	lasting, saved := context.WithoutCancel(ctx), make(chan struct{})
	timer := time.AfterFunc(time.Second, func() {
		defer close(saved)
		if req.AddTo == "" {
			_, _ = started.save(lasting) // the last save reports what fails
		}
	})
	started.run.SearchNetwork(ctx)
	started.run.SearchMeaning(ctx)
	if !timer.Stop() {
		<-saved
	}
	stored, err := started.save(lasting)
	switch {
	case errors.Is(err, library.ErrNotFound):
		return nil, message.New("check-removed-meanwhile")
	case err != nil:
		return started.run.Result(), message.Wrap(err, "check-not-stored")
	}
	return stored, nil
}

// startCheck reads a request's files and prepares them for the stages. It stores nothing and
// uses no network. The caller closes what it returns.
func (e *Engine) startCheck(ctx context.Context, req CheckRequest, watcher progress.Watcher) (*startedCheck, error) {
	settings, err := e.home.Settings()
	if err != nil {
		return nil, err
	}
	req.Search.Algorithm = cmp.Or(req.Search.Algorithm, settings.Algorithm)
	req.Search.MinWords = cmp.Or(req.Search.MinWords, settings.MinWords)
	req.Search.HapaxCandidates = req.Search.HapaxCandidates || settings.HapaxCandidates
	req.Search.Web = req.Search.Web || req.Search.Decentralized
	started := &startedCheck{library: e.library, web: e.webFinder(req.Search, settings)}
	if started.base, err = e.checkFor(ctx, req); err != nil {
		return nil, err
	}
	started.base.Search.NoBatch = started.base.Search.NoBatch && req.Search.NoBatch
	options, err := optionsOf(started.base.Search)
	if err != nil {
		return nil, err
	}
	pipeline := check.Pipeline{Options: options, Finders: e.finders(req.Search, started.web), Matcher: check.ByWords{}, Watcher: watcher}
	if !req.Search.NoLibrary {
		pipeline.Background = finder.Library{Library: e.library}.Background
	}
	if started.batch, err = submission.Collect(ctx, req.Paths); err != nil {
		return nil, err
	}
	if rest := slices.DeleteFunc(slices.Clone(started.batch.Submissions), isOneOf(req.Templates)); len(rest) > 0 {
		started.batch.Submissions = rest
	}
	if started.meaning = openMeaning(settings, options); started.meaning != nil {
		started.meaning.Recall, pipeline.Meaning = e.library.Memos, started.meaning
	}
	var incoming []result.Submission
	if incoming, started.files, err = e.readSubmissions(ctx, started.batch.Submissions, watcher); err == nil {
		started.run, err = pipeline.Start(ctx, started.base, incoming)
	}
	if err != nil {
		started.close()
		return nil, err
	}
	return started, nil
}

// isOneOf tells the assignment's own files, which often lie in the class's folder, from a
// student's unchanged copy of them.
func isOneOf(paths []string) func(submission.Submission) bool {
	return func(s submission.Submission) bool {
		return len(s.Files) == 1 && slices.ContainsFunc(paths, func(path string) bool {
			named, err1 := os.Stat(path)
			found, err2 := os.Stat(s.Files[0].Path)
			return err1 == nil && err2 == nil && os.SameFile(named, found)
		})
	}
}

func optionsOf(search result.Search) (similarity.Options, error) {
	algorithm, err := similarity.ParseAlgorithm(search.Algorithm)
	return similarity.Options{Algorithm: algorithm, MinWords: search.MinWords, HapaxCandidates: search.HapaxCandidates}, err
}

// checkFor returns the check that a request adds to, or a new one.
func (e *Engine) checkFor(ctx context.Context, req CheckRequest) (*result.Check, error) {
	if len(req.Paths) == 0 {
		return nil, message.New("no-files-chosen")
	}
	if req.AddTo != "" {
		return e.PastCheck(ctx, req.AddTo)
	}
	c := &result.Check{
		ID: strings.ToLower(rand.Text()[:10]), Name: cmp.Or(req.Name, nameFor(req.Paths)), Created: e.now(),
		Version: Version(), Search: req.Search, Sources: map[string]*result.Source{},
	}
	for _, path := range req.Templates {
		template, err := e.sourceAt(ctx, path)
		if err != nil {
			return nil, err
		}
		c.Templates = append(c.Templates, template)
	}
	return c, nil
}

// nameFor names a check after its one path, or after the folder of its several.
func nameFor(paths []string) string {
	path := slices.Min(paths)
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	if len(paths) > 1 {
		return filepath.Base(filepath.Dir(path))
	}
	return withoutExtension(filepath.Base(path))
}
