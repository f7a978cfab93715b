package ui

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/peerdetect/peerdetect/internal/result"
)

// review is a check that the professor is looking at, finished or under way. The check and the
// judgement are replaced, never changed, so a job may keep reading the ones that it was given.
type review struct {
	w         *window
	check     *result.Check // nil until the files are read
	judgement *result.Judgement
	rules     result.Rules // ahead of the check's own while a judgement is being made
	run       *checkRun    // nil once it has ended
	view      classView
	changed   func() // the screen's way to catch up

	evidence *result.Check // the latest, which may be waiting to be judged
	judging  latest
	// saving is also held while the check runs, since rules cannot be stored before their check.
	saving  sync.Mutex
	unsaved atomic.Pointer[result.Check]
}

func (w *window) newReview() *review {
	return &review{w: w, changed: func() {}, view: classView{sortedBy: shareColumn, descending: true, bin: noBin}}
}

// openCheck shows a stored check's class.
func (w *window) openCheck(id string) { w.loadCheck(id, (*review).showClass) }

func (w *window) loadCheck(id string, then func(*review)) {
	if r := w.running; r != nil && r.check != nil && r.check.ID == id {
		then(r)
		return
	}
	r, last := w.newReview(), w.review
	if last == w.running {
		last = nil
	}
	load(w.ctx, w, func(ctx context.Context) (*result.Check, error) {
		if last != nil {
			if err := last.flush(ctx); err != nil {
				return nil, err
			}
		}
		return w.engine.PastCheck(ctx, id)
	}, func(check *result.Check) {
		r.rules, r.changed = check.Rules, func() { then(r) }
		r.take(check)
	})
}

// take judges new evidence, and then shows it.
func (r *review) take(evidence *result.Check) {
	r.evidence = evidence
	check := *evidence
	check.Rules = r.rules
	r.judging.run(r.w.ctx, r.w, func() func() {
		judgement := result.Judge(&check)
		return func() {
			r.check, r.judgement = &check, judgement
			r.changed()
		}
	})
}

// decide changes the rules, which must not be edited in place, and stores them.
func (r *review) decide(change func(*result.Rules)) {
	change(&r.rules)
	r.take(r.evidence)
	r.unsaved.Store(&result.Check{ID: r.evidence.ID, Rules: r.rules})
	r.w.act(r.flush, func() {})
}

// flush stores the latest rules, even if the window is closing.
func (r *review) flush(ctx context.Context) error {
	r.saving.Lock()
	defer r.saving.Unlock()
	if check := r.unsaved.Swap(nil); check != nil {
		return r.w.engine.SetRules(context.WithoutCancel(ctx), check.ID, check.Rules)
	}
	return nil
}

// follow calls a function now, and at each change for as long as a screen lasts.
func (r *review) follow(ctx context.Context, update func()) {
	r.w.review = r
	r.changed = func() {
		if ctx.Err() == nil {
			update()
		}
	}
	update()
}

// forget drops a check that is no longer stored as the window knows it.
func (w *window) forget(id string) {
	if r := w.review; r != nil && r != w.running && r.check != nil && (id == "" || r.check.ID == id) {
		w.review = nil
		w.drawRail()
	}
}
