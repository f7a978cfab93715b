package helper

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/web"
	"github.com/peerdetect/peerdetect/websearch"
)

const (
	boardPoll = 100 * time.Millisecond
	// claimAhead is how long before its next query a worker claims: early enough to hide the
	// exchange, and late enough for the lease to last.
	claimAhead = web.LeaseTime / 3
	// A provider that fails is left alone for ever longer.
	firstBreak = time.Second
	lastBreak  = 10 * time.Minute
)

// worker does the helping for one provider.
type worker struct {
	*Helper
	provider web.Provider
	dailyCap int
	turns    turns
	next     time.Time     // of the next query
	underWay chan struct{} // one for each query
	tasks    sync.WaitGroup

	mu          sync.Mutex
	breakEnds   time.Time
	breakLength time.Duration
}

// lease is one part in the worker's hands.
type lease struct {
	job
	queries []web.Query
	secret  []byte
	ended   atomic.Bool // the owner wants no more
}

func newWorker(h *Helper, provider web.Provider, dailyCap int) *worker {
	return &worker{
		Helper: h, provider: provider, dailyCap: dailyCap, turns: turns{served: map[peer.ID]int{}},
		next: time.Now(), underWay: make(chan struct{}, provider.Limits.Parallel),
	}
}

func (w *worker) run(ctx context.Context) {
	defer w.tasks.Wait()
	for pause(ctx, max(time.Until(w.next)-claimAhead, w.breakLeft())) {
		if held := w.claim(ctx); held != nil {
			w.work(ctx, held)
		} else {
			pause(ctx, boardPoll)
		}
	}
}

// work sends a lease's queries at the provider's pace. It returns once the last is under way.
func (w *worker) work(ctx context.Context, held *lease) {
	var searches sync.WaitGroup
	answers := make([]web.Answer, len(held.queries))
	sent := 0
	for i, q := range held.queries {
		answers[i] = web.Answer{ID: q.ID, Outcome: web.Returned}
		if q.Page = ""; sent < i || !w.awaitTurn(ctx, held, q.Query) {
			continue
		}
		sent++
		searches.Go(func() {
			answers[i] = w.search(ctx, q)
			held.report(ctx, answers[i:i+1])
		})
	}
	if sent < len(answers) {
		held.report(ctx, answers[sent:])
	}
	w.tasks.Go(func() {
		searches.Wait()
		w.leaveResult(ctx, held, answers[:sent])
	})
}

// awaitTurn waits until a query may be sent, and logs it. It reports false if it may not.
func (w *worker) awaitTurn(ctx context.Context, held *lease, q websearch.Query) bool {
	w.underWay <- struct{}{} // the searches give their places up when ctx ends
	// The log is written just ahead of the query, so that the disk does not disturb the pace.
	const logAhead = 200 * time.Millisecond
	if pause(ctx, time.Until(w.next)-logAhead) && w.breakLeft() <= 0 && !held.ended.Load() && !w.busy() {
		allowed, err := w.Library.LogHelp(ctx, library.HelperQuery{
			Time: time.Now(), Community: held.Name, Owner: held.NameOf(held.task.Owner), Provider: w.provider.Name, Query: q.String(),
		}, w.dailyCap)
		if err == nil && allowed && pause(ctx, time.Until(w.next)) {
			w.next = time.Now().Add(w.provider.Limits.Interval)
			return true
		}
	}
	<-w.underWay
	return false
}

func (w *worker) search(ctx context.Context, q web.Query) web.Answer {
	defer func() { <-w.underWay }()
	// Half of a daily quota is left for the home's own checks.
	found, err := w.provider.Search(ctx, w.Library, w.provider.Limits.Daily/2, q.Query)
	if ctx.Err() != nil {
		return web.Answer{ID: q.ID, Outcome: web.Returned}
	}
	if w.heed(err); err != nil {
		w.Log.Info("a search for a colleague failed", "provider", w.provider.Name, "reason", err)
		return web.Answer{ID: q.ID, Outcome: web.Refused}
	}
	if found.Partial {
		return web.Answer{ID: q.ID, Outcome: web.Refused}
	}
	answer := web.Answer{ID: q.ID, Outcome: web.Searched, Total: found.Total, More: found.Next != "", Missing: found.Missing}
	for _, hit := range found.Hits {
		answer.URLs = append(answer.URLs, hit.URL)
	}
	return answer
}

// heed takes a break after a failure, for at least as long as the provider asked.
func (w *worker) heed(err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch cause, asked := web.Fault(err); {
	case err == nil:
		w.breakLength = 0
	case cause != websearch.Rejected:
		w.breakLength = min(max(2*w.breakLength, firstBreak), lastBreak)
		w.breakEnds = time.Now().Add(max(w.breakLength, asked, time.Until(w.breakEnds)))
	}
}

func (w *worker) breakLeft() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	return time.Until(w.breakEnds)
}

func (l *lease) report(ctx context.Context, answers []web.Answer) {
	if reply, err := l.ask(ctx, web.Request{Answers: answers}); err != nil || reply.End {
		l.ended.Store(true)
	}
}

// leaveResult puts a part's answers on the board, where an owner who was interrupted finds them.
func (w *worker) leaveResult(ctx context.Context, held *lease, answers []web.Answer) {
	value, err := json.Marshal(web.Request{Provider: w.provider.Name, Answers: answers})
	if err == nil && len(answers) > 0 {
		err = held.Board.PutResult(ctx, held.secret, value)
	}
	if err != nil && ctx.Err() == nil {
		w.Log.Debug("a result was not left on the board", "error", err)
	}
}
