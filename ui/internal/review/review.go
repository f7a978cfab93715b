// Package review holds a check that the professor is looking at, with the decisions and dialogs
// that the class screen and the reading screen share.
package review

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// Review is a check that the professor is looking at, finished or under way. The check and the
// judgement are replaced, never changed, so a job may keep reading the ones that it was given.
type Review struct {
	Window    *shell.Window
	Checks    *Checks
	Check     *result.Check // nil until the files are read
	Judgement *result.Judgement
	Rules     result.Rules // ahead of the check's own while a judgement is being made
	Run       *Run         // nil once it has ended
	View      View
	Changed   func() // the screen's way to catch up

	evidence *result.Check // the latest, which may be waiting to be judged
	judging  shell.Latest
	// saving is also held while the check runs, since rules cannot be stored before their check.
	saving  sync.Mutex
	unsaved atomic.Pointer[result.Check]
}

// take judges new evidence, and then shows it.
func (r *Review) take(evidence *result.Check) {
	r.evidence = evidence
	check := *evidence
	check.Rules = r.Rules
	r.judging.Run(r.Window.Ctx, r.Window, func() func() {
		judgement := result.Judge(&check)
		return func() {
			r.Check, r.Judgement = &check, judgement
			r.Changed()
		}
	})
}

// Decide changes the rules, which must not be edited in place, and stores them.
func (r *Review) Decide(change func(*result.Rules)) {
	change(&r.Rules)
	r.take(r.evidence)
	r.unsaved.Store(&result.Check{ID: r.evidence.ID, Rules: r.Rules})
	r.Window.Act(r.flush, func() {})
}

// flush stores the latest rules, even if the window is closing.
func (r *Review) flush(ctx context.Context) error {
	r.saving.Lock()
	defer r.saving.Unlock()
	if check := r.unsaved.Swap(nil); check != nil {
		return r.Window.Engine.SetRules(context.WithoutCancel(ctx), check.ID, check.Rules)
	}
	return nil
}

// Follow calls a function now, and at each change for as long as a screen lasts.
func (r *Review) Follow(ctx context.Context, update func()) {
	r.Checks.Last = r
	r.Changed = func() {
		if ctx.Err() == nil {
			update()
		}
	}
	update()
}

// ShowClass goes to the check's class.
func (r *Review) ShowClass() { r.Checks.classScreen(r) }
