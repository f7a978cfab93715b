package review

import (
	"context"
	"time"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// Run is the state of a check under way.
type Run struct {
	Stop     context.CancelFunc
	Stopping bool
	Again    bool // a stored check is being replaced, and is shown meanwhile
	Progress progress.Report
	Pace     Pace
	Moved    func() // the screen's way to show the progress
}

// Pace forecasts the end of a step from how fast it has gone.
type Pace struct {
	step  progress.Step
	since time.Time
	done  int
}

// Left takes a sighting of the progress, and returns the forecast if there is one yet.
func (p *Pace) Left(now time.Time, at progress.Report) (_ time.Duration, known bool) {
	if at.Step != p.step || at.Done < p.done {
		*p = Pace{at.Step, now, at.Done}
	}
	if at.Left > 0 {
		return at.Left, true
	}
	elapsed := now.Sub(p.since)
	if at.Done == p.done || at.Done >= at.Total || elapsed < time.Second {
		return 0, false
	}
	return elapsed / time.Duration(at.Done-p.done) * time.Duration(at.Total-at.Done), true
}

// Start runs a check and shows its class as it becomes known. If nothing comes of it, back
// shows the screen to return to.
func (c *Checks) Start(back func(), check Checking) {
	c.Window.OfferModel(func() {
		if c.Running == nil { // a double click asks twice
			c.newReview().start(&Run{}, back, check)
		}
	})
}

// StartAgain checks a stored check again. If that is stopped or fails, the check stays as it was.
func (c *Checks) StartAgain(stored *result.Check, request engine.RecheckRequest) {
	w := c.Window
	again := func(ctx context.Context, watcher progress.Watcher) (*result.Check, error) {
		watcher.Result(stored)
		found, err := w.Engine.Recheck(ctx, request, progress.Watcher{Progress: watcher.Progress})
		if found == nil {
			found, _ = w.Engine.PastCheck(w.Ctx, stored.ID) // the first error is the one to tell
		}
		return found, err
	}
	w.OfferModel(func() {
		if c.Running == nil {
			c.newReview().start(&Run{Again: true}, w.Screens.ShowHistory, again)
		}
	})
}

// Checking makes a check, and tells the watcher how that goes.
type Checking func(context.Context, progress.Watcher) (*result.Check, error)

func (r *Review) start(run *Run, back func(), check Checking) {
	w := r.Window
	ctx, stop := context.WithCancel(w.Ctx)
	watching, unwatch := context.WithCancel(w.Ctx)
	run.Stop, run.Moved = stop, func() {}
	r.Checks.Running, r.Run = r, run
	watcher := progress.Watcher{
		Result:   shell.Throttled(watching, r.take),
		Progress: shell.Throttled(watching, func(p progress.Report) { run.Progress = p; run.Moved() }),
	}
	w.Spawn(func() {
		defer stop()
		r.saving.Lock()
		defer r.saving.Unlock()
		found, err := check(ctx, watcher)
		if found != nil {
			r.stored = storedCheck{found.ID, found.Revision}
		}
		unwatch()
		shell.Do(w.Ctx, func() { r.ended(found, err, back) })
	})
	r.ShowClass()
}

func (r *Review) ended(found *result.Check, err error, back func()) {
	w := r.Window
	watched := r.Checks.Last == r && w.Screen.Section == shell.ResultsSection
	r.Checks.Running, r.Run = nil, nil
	switch {
	case found != nil:
		r.take(found)
		if w.Screen.Section == shell.HistorySection {
			w.ShowAgain()
		}
		if !watched {
			w.Notify(w.T("The check of %s has ended.", found.Name), kit.NewButton(w.T("Open"), nil, func() { r.Checks.Open(found.ID) }))
		}
	case watched:
		w.CloseDialogs()
		back()
		fallthrough
	case r.Checks.Last == r:
		r.Checks.Last = nil
	}
	w.DrawRail()
	if err != nil {
		w.Fail(err)
	}
}
