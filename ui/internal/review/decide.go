package review

import (
	"context"
	"reflect"
	"sync"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// A decision changes a check's rules. It is applied to the check on the screen at once, and later,
// on another goroutine, to the stored one, which a command or another window may have changed. So
// it reads no widget, and replaces the rules' lists instead of editing them.
type decision func(*result.Check)

// decisionQueue hands decisions from the UI thread to the job that stores them.
type decisionQueue struct {
	mu      sync.Mutex
	waiting []decision
}

func (q *decisionQueue) add(d decision) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, d)
}

func (q *decisionQueue) takeAll() (all []decision) {
	q.mu.Lock()
	defer q.mu.Unlock()
	all, q.waiting = q.waiting, nil
	return all
}

// Decide changes the rules, on the screen and in the store. change must be as a decision is.
func (r *Review) Decide(change func(*result.Rules)) {
	r.decide(func(c *result.Check) { change(&c.Rules) })
}

// ExcludeText leaves a passage's text out of the score, whichever source holds it.
func (r *Review) ExcludeText(submission string, passage result.Passage, wholeClass bool) {
	w, seen := r.Window, r.Check
	shell.Load(w.Ctx, w, func(context.Context) (result.ExcludedText, error) {
		return seen.TextToExclude(submission, passage, wholeClass), nil
	},
		func(text result.ExcludedText) { r.Decide(func(rules *result.Rules) { rules.Exclude(text) }) })
}

// CountAgain undoes the exclusions that bear on a passage.
func (r *Review) CountAgain(submission string, passage result.Span) {
	r.Decide(func(rules *result.Rules) { rules.CountAgain(submission, passage) })
}

// SetNote replaces the note on a passage of Check. An empty text removes it.
func (r *Review) SetNote(note result.Note) {
	seen := r.Check
	r.decide(func(c *result.Check) {
		moved := result.Rules{Notes: []result.Note{note}}
		moved.Carry(seen, c)
		c.Rules.SetNote(moved.Notes[0])
	})
}

func (r *Review) decide(change decision) {
	if r.Earlier() {
		r.Window.CloseDialogs()
		r.Window.Tell(r.Window.T("That could not be done"), r.EarlierBanner()...)
		return
	}
	r.ahead = append(r.ahead, change)
	r.take(r.evidence)
	r.unsaved.add(change)
	r.Window.Act(r.flush, func() {})
}

// flush stores the waiting decisions, even if the window is closing. The screen then follows what
// is stored: what others have changed appears, and a decision that could not be stored goes.
func (r *Review) flush(ctx context.Context) error {
	r.saving.Lock()
	defer r.saving.Unlock()
	w, decisions := r.Window, r.unsaved.takeAll()
	if len(decisions) == 0 || r.stored.id == "" { // with no id, the check came to nothing
		return nil
	}
	var revision int
	rules, err := w.Engine.ChangeRules(context.WithoutCancel(ctx), r.stored.id, func(stored *result.Check) error {
		for _, change := range decisions {
			change(stored)
		}
		revision = stored.Revision
		return nil
	})
	var newer *result.Check
	if err == nil && revision != r.stored.revision {
		if newer, err = w.Engine.PastCheck(ctx, r.stored.id); err == nil {
			r.stored.revision = newer.Revision
		}
	}
	shell.Do(w.Ctx, func() {
		r.ahead = r.ahead[len(decisions):]
		same := *r.evidence
		switch same.Rules = rules; {
		case err != nil:
			r.take(r.evidence)
		case newer != nil:
			r.take(newer)
		case reflect.DeepEqual(rules, r.decided.Rules) && len(r.ahead) == 0:
			r.evidence = &same // the screen shows it already
		default:
			r.take(&same)
		}
	})
	return err
}
