package engine

import (
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/web"
)

// PlanWebAgain is PlanWeb for a recheck: all that searching the web for a stored check's
// submissions could send. It sends and stores nothing.
func (e *Engine) PlanWebAgain(ctx context.Context, req RecheckRequest, watcher progress.Watcher) (*web.Plan, error) {
	stored, err := e.PastCheck(ctx, req.ID)
	if err != nil {
		return nil, err
	}
	settings, err := e.home.Settings()
	if err != nil {
		return nil, err
	}
	templates, err := e.templatesAt(ctx, req.Templates)
	if err != nil {
		return nil, err
	}
	req.Search.Web = true
	search := withDefaults(req.Search, settings)
	options, err := optionsOf(search)
	if err != nil {
		return nil, err
	}
	onWeb := e.webFinder(search, settings)
	pipeline := e.pipeline(stored, search, options, onWeb, watcher)
	defer closeMeaning(pipeline.Meaning)
	// A recheck searches for every submission, as it would if they all came now.
	empty := *stored
	empty.Submissions, empty.Search, empty.Templates = nil, search, slices.Concat(stored.Templates, templates)
	run, err := pipeline.Start(ctx, &empty, stored.Submissions)
	if err != nil {
		return nil, err
	}
	return onWeb.Plan(ctx, run)
}
