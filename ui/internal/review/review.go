// Package review holds a check that the professor is looking at, with the decisions and dialogs
// that the class screen and the reading screen share.
package review

import (
	"context"
	"sync"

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
	Run       *Run // nil once it has ended
	View      View
	Changed   func() // the screen's way to catch up

	// evidence is the latest check with its rules as they are stored, and decided is the same with
	// the decisions that are ahead of the store. Both may be waiting to be judged.
	evidence, decided *result.Check
	ahead             []decision
	judging           shell.Latest
	// saving is also held while the check runs, since rules cannot be stored before their check.
	saving  sync.Mutex
	stored  storedCheck // guarded by saving
	unsaved decisionQueue
}

// storedCheck says which version of which check the window last read.
type storedCheck struct {
	id       string
	revision int
}

// Rules returns the rules as they stand, which are ahead of Check's while a judgement is being made.
func (r *Review) Rules() *result.Rules {
	rules := r.decided.Rules
	return &rules
}

// take judges new evidence under the decisions that it does not hold yet, and then shows it.
func (r *Review) take(evidence *result.Check) {
	check := *evidence
	for _, change := range r.ahead {
		change(&check)
	}
	r.evidence, r.decided = evidence, &check
	r.judging.Run(r.Window.Ctx, r.Window, func() func() {
		judgement := result.Judge(&check)
		return func() {
			r.Check, r.Judgement = &check, judgement
			r.Changed()
		}
	})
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
