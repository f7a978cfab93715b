package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// CheckRequest says what to check, and against what.
type CheckRequest struct {
	Paths     []string // files, folders and zips
	Name      string   // for the history; by default taken from the paths
	Templates []string // files with the assignment's own text
	Search    result.Search
	Rules     result.Rules
	// AddTo names a stored check that the submissions join as late ones. Its own name,
	// templates, rules and algorithm then apply.
	AddTo string
}

// Check reads the submissions, searches each origin and stores the result.
//
// When ctx ends before the class and the library have been searched, nothing is stored and
// the error is ctx's. Later, what was found is stored and returned, and the stages say what
// was left undone.
func (e *Engine) Check(ctx context.Context, req CheckRequest, watcher Watcher) (*result.Check, error) {
	defer e.markBusy()()
	run, err := e.startCheck(ctx, req, watcher)
	if err != nil {
		return nil, err
	}
	defer run.close()
	run.publish()
	run.finish(result.Batch, run.searchBatch(ctx))
	run.finish(result.Library, run.searchLibrary(ctx))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// The network may take minutes, so what is known is stored first if they do.
	var early error
	saved := make(chan struct{})
	timer := time.AfterFunc(time.Second, func() {
		defer close(saved)
		early = run.save(context.WithoutCancel(ctx))
	})
	run.finish(result.Community, run.searchCommunity(ctx))
	run.finish(result.Web, run.searchWeb(ctx))
	if !timer.Stop() {
		<-saved
	}
	if err := run.save(context.WithoutCancel(ctx)); err != nil {
		return run.snapshot(), fmt.Errorf("the check could not be stored: %w", cmp.Or(early, err))
	}
	return run.snapshot(), nil
}

// startCheck reads a request's files and prepares them for the stages. It stores nothing and
// uses no network. The caller closes the run.
func (e *Engine) startCheck(ctx context.Context, req CheckRequest, watcher Watcher) (*checkRun, error) {
	settings, err := e.home.Settings()
	if err != nil {
		return nil, err
	}
	req.Search.Algorithm = cmp.Or(req.Search.Algorithm, settings.Algorithm)
	req.Search.MinWords = cmp.Or(req.Search.MinWords, settings.MinWords)
	req.Search.HapaxCandidates = req.Search.HapaxCandidates || settings.HapaxCandidates
	req.Search.Web = req.Search.Web || req.Search.Decentralized
	check, err := e.checkFor(ctx, req)
	if err != nil {
		return nil, err
	}
	run := &checkRun{
		Engine: e, search: req.Search, settings: settings, watcher: watcher, lexicon: similarity.NewLexicon(),
		check: check, earlier: check.Stages, files: map[string]extract.File{},
	}
	if run.options, err = optionsOf(check.Search); err != nil {
		return nil, err
	}
	check.Stages = nil
	for _, origin := range []result.Origin{result.Batch, result.Library, result.Community, result.Web} {
		check.Stages = append(check.Stages, result.Stage{Name: origin, Status: result.Running})
	}
	if run.batch, err = extract.Collect(ctx, req.Paths); err != nil {
		return nil, err
	}
	if rest := slices.DeleteFunc(slices.Clone(run.batch.Submissions), isOneOf(req.Templates)); len(rest) > 0 {
		run.batch.Submissions = rest
	}
	if err := run.read(ctx); err != nil {
		run.close()
		return nil, err
	}
	return run, nil
}

// isOneOf tells the assignment's own files, which often lie in the class's folder, from a
// student's unchanged copy of them.
func isOneOf(paths []string) func(extract.Submission) bool {
	return func(s extract.Submission) bool {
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
		return nil, errors.New("choose the files to check")
	}
	if req.AddTo != "" {
		return e.PastCheck(ctx, req.AddTo)
	}
	check := &result.Check{
		ID: strings.ToLower(rand.Text()[:10]), Name: cmp.Or(req.Name, nameFor(req.Paths)), Created: e.now(),
		Version: Version(), Search: req.Search, Rules: req.Rules, Sources: map[string]*result.Source{},
	}
	for _, path := range req.Templates {
		template, err := e.sourceAt(ctx, path)
		if err != nil {
			return nil, err
		}
		check.Templates = append(check.Templates, template)
	}
	return check, nil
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

// read adds the batch's submissions to the check and makes its works.
func (r *checkRun) read(ctx context.Context) error {
	incoming := r.batch.Submissions
	if len(incoming) == 0 {
		return errors.New("there are no documents to check there")
	}
	read := make([]result.Submission, len(incoming))
	done := r.watcher.counter(Reading, len(incoming))
	if err := inParallel(ctx, len(incoming), func(i int) error {
		read[i] = r.readSubmission(ctx, incoming[i])
		done()
		return nil
	}); err != nil {
		return err
	}
	r.reader.Rest() // so that the parsers' memory and the class's index do not add up
	for i, s := range read {
		for f, file := range s.Files {
			r.files[file.ID] = incoming[i].Files[f]
		}
	}
	fresh := admit(r.check, read)
	if len(fresh) == 0 {
		return errors.New("this check already holds all of those submissions")
	}
	return r.makeWorks(ctx, fresh)
}

// skipped is the outcome of a stage that the user turned off.
func skipped() result.Stage {
	return result.Stage{Status: result.Skipped, Detail: i18n.English("not asked for")}
}

// failed is the outcome of a stage that an error or the user stopped.
func failed(err error) result.Stage {
	if errors.Is(err, context.Canceled) {
		return result.Stage{Status: result.Failed, Detail: i18n.English("the check was stopped before this search ended")}
	}
	return result.Stage{Status: result.Failed, Detail: err.Error()}
}
