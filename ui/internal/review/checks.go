package review

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// Checks are the checks that the window has open.
type Checks struct {
	Window      *shell.Window
	Last        *Review // the check that was looked at last; may be nil
	Running     *Review // the check under way; may be nil
	Requests    Requests
	classScreen func(*Review)
}

// NewChecks starts with none. classScreen shows a check's class.
func NewChecks(w *shell.Window, classScreen func(*Review)) *Checks {
	return &Checks{Window: w, classScreen: classScreen}
}

func (c *Checks) newReview() *Review {
	return &Review{Window: c.Window, Checks: c, Changed: func() {}, View: View{SortedBy: ShareColumn, Descending: true, Bin: NoBin}}
}

// Open shows a stored check's class.
func (c *Checks) Open(id string) { c.Load(id, (*Review).ShowClass) }

// Load reads and judges a stored check, or takes the running one, and hands it on.
func (c *Checks) Load(id string, then func(*Review)) {
	if r := c.Running; r != nil && r.Check != nil && r.Check.ID == id {
		then(r)
		return
	}
	r, last := c.newReview(), c.Last
	if last == c.Running {
		last = nil
	}
	shell.Load(c.Window.Ctx, c.Window, func(ctx context.Context) (*result.Check, error) {
		if last != nil {
			if err := last.flush(ctx); err != nil {
				return nil, err
			}
		}
		return c.Window.Engine.PastCheck(ctx, id)
	}, func(check *result.Check) {
		r.stored, r.Changed = storedCheck{check.ID, check.Revision}, func() { then(r) }
		r.take(check)
	})
}

// Forget drops a check that is no longer stored as the window knows it.
func (c *Checks) Forget(id string) {
	if r := c.Last; r != nil && r != c.Running && r.Check != nil && (id == "" || r.Check.ID == id) {
		c.Last = nil
		c.Window.DrawRail()
	}
}
