package ui

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
)

// checkRun is the state of a check under way.
type checkRun struct {
	stop     context.CancelFunc
	stopping bool
	progress engine.Progress
	pace     pace
	moved    func() // the screen's way to show the progress
}

// pace forecasts the end of a step from how fast it has gone.
type pace struct {
	step  engine.Step
	since time.Time
	done  int
}

func (p *pace) left(now time.Time, at engine.Progress) (_ time.Duration, known bool) {
	if at.Step != p.step || at.Done < p.done {
		*p = pace{at.Step, now, at.Done}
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

// stillChecking says so, and returns true, when a check is under way.
func (w *window) stillChecking() bool {
	if w.running != nil {
		w.tell(w.T("A check is still running"), paragraph(w.T("Wait for it to end, or stop it, and then try again.")))
	}
	return w.running != nil
}

// start runs a check and shows its class as it becomes known. If nothing comes of it, back
// shows the screen to return to.
func (r *review) start(back func(), check func(context.Context, engine.Watcher) (*result.Check, error)) {
	w := r.w
	ctx, stop := context.WithCancel(w.ctx)
	watching, unwatch := context.WithCancel(w.ctx)
	run := &checkRun{stop: stop, moved: func() {}}
	w.running, r.run = r, run
	watcher := engine.Watcher{
		Result:   throttled(watching, r.take),
		Progress: throttled(watching, func(p engine.Progress) { run.progress = p; run.moved() }),
	}
	w.spawn(func() {
		defer stop()
		r.saving.Lock()
		defer r.saving.Unlock()
		found, err := check(ctx, watcher)
		if found == nil {
			r.unsaved.Store(nil)
		}
		unwatch()
		do(w.ctx, func() { r.ended(found, err, back) })
	})
	r.showClass()
}

func (r *review) ended(found *result.Check, err error, back func()) {
	w := r.w
	watched := w.review == r && w.screen.section == resultsSection
	w.running, r.run = nil, nil
	switch {
	case found != nil:
		r.take(found)
		if w.screen.section == historySection {
			w.showAgain()
		}
		if !watched {
			w.notify(w.T("The check of %s has ended.", found.Name), newButton(w.T("Open"), nil, func() { w.openCheck(found.ID) }))
		}
	case watched:
		w.closeDialogs()
		back()
		fallthrough
	case w.review == r:
		w.review = nil
	}
	w.drawRail()
	if err != nil {
		w.fail(err)
	}
}

// progressBar shows the step that a check is at, until the screen is left.
func (r *review) progressBar(ctx context.Context) fyne.CanvasObject {
	w, run := r.w, r.run
	step, detail, bar, parts := heading(""), hint("").upTo(1), newMeter(), w.newPartsView()
	var stop *button
	run.moved = func() {
		if ctx.Err() != nil {
			return
		}
		p := run.progress
		var count, left string
		if p.Total > 0 {
			count = w.T("%s of %s", w.Number(p.Done), w.Number(p.Total))
		}
		if d, known := run.pace.left(time.Now(), p); known {
			left = w.T("time left: %s", w.roughly(d))
		}
		parts.set(p.Parts)
		step.set(w.stepName(p.Step))
		if run.stopping {
			step.set(w.T("Stopping…"))
			stop.Disable()
		}
		detail.set(capitalised(dotted(count, left, w.Message(p.Detail))) + " ")
		bar.set(float64(p.Done) / float64(max(p.Total, 1)))
	}
	stop = newButton(w.T("Stop"), theme.MediaStopIcon(), func() {
		run.stopping = true
		run.stop()
		run.moved()
	})
	run.moved()
	return sheetOf(inset(near, apart, row(apart, grow(column(tight, row(apart, step.unbroken(), grow(detail)), bar.picture)), parts.open, stop)))
}

func (w *window) stepName(step engine.Step) string {
	switch result.Origin(step) {
	case result.Batch:
		return w.T("Comparing the submissions with each other")
	case result.Library:
		return w.T("Searching your library")
	case result.Community:
		return w.T("Searching what colleagues have published")
	case result.Web:
		return w.T("Searching the web")
	}
	return w.T("Reading the files")
}
