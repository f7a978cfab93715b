package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/web"
)

// PlanWeb reads a request's files and returns all that searching the web for them could send.
// It sends and stores nothing.
func (e *Engine) PlanWeb(ctx context.Context, req CheckRequest, watcher progress.Watcher) (*web.Plan, error) {
	req.Search.Web = true
	started, err := e.startCheck(ctx, req, watcher)
	if err != nil {
		return nil, err
	}
	defer started.close()
	return started.web.Plan(ctx, started.run)
}

// Providers lists the search providers, and how each is set up.
func (e *Engine) Providers() ([]web.Provider, error) {
	settings, err := e.home.Settings()
	if err != nil {
		return nil, err
	}
	return web.Providers(settings), nil
}

// TryProvider searches a provider for one common word, whether or not it is switched on.
func (e *Engine) TryProvider(ctx context.Context, name string) error {
	providers, err := e.Providers()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(providers, func(p web.Provider) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 {
		return message.New("unknown-provider", name)
	}
	return providers[i].Try(ctx, e.library)
}

// HelperLog is what this home has searched for colleagues.
type HelperLog struct {
	Today   int                   `json:"today"`
	Cap     int                   `json:"daily_cap"`
	Queries []library.HelperQuery `json:"queries"` // of the last 30 days, newest first
}

// HelperLog returns the helper's log.
func (e *Engine) HelperLog(ctx context.Context) (log HelperLog, err error) {
	settings, err := e.home.Settings()
	if err != nil {
		return log, err
	}
	if log.Today, err = e.library.HelpedToday(ctx, e.now()); err != nil {
		return log, err
	}
	queries, err := e.library.HelperLog(ctx)
	log.Cap, log.Queries = settings.HelperDailyCap, append([]library.HelperQuery{}, queries...)
	return log, err
}

// ForgetWeb erases every cached answer and page, and what interrupted searches would resume from.
// A page is compared with a whole class, so no entry belongs to one student alone.
func (e *Engine) ForgetWeb(ctx context.Context) error { return e.library.EraseWebCache(ctx) }

// markBusy pauses the home's helper, in whichever process it runs, until its result is called.
func (e *Engine) markBusy() (release func()) { return web.MarkBusy(e.home) }

// offer puts a job on the task board of the named community, or of all. It returns when ctx ends, or
// when none of them can be used.
func (e *Engine) offer(ctx context.Context, community string, job web.Job, answer func(web.Member, web.Request) web.Reply) error {
	communities, err := e.Communities(ctx)
	if err == nil && (len(communities) == 0 || community != "") {
		var one library.Community
		one, err = e.community(ctx, community)
		communities = []library.Community{one}
	}
	if err != nil {
		return err
	}
	errs := make([]error, len(communities))
	var offers sync.WaitGroup
	for i, c := range communities {
		offers.Go(func() { errs[i] = e.peer.Offer(ctx, c.ID, job, answer) })
	}
	offers.Wait()
	return cmp.Or(errs...)
}
