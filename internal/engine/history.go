package engine

import (
	"context"
	"strings"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
)

// History lists the stored checks, newest first.
func (e *Engine) History(ctx context.Context) ([]library.CheckSummary, error) {
	return e.library.Checks(ctx)
}

// checkID returns the full id of the one stored check whose id starts with prefix.
func (e *Engine) checkID(ctx context.Context, prefix string) (string, error) {
	ids, err := e.library.CheckIDs(ctx)
	if err != nil {
		return "", err
	}
	found := startingWith(ids, prefix, func(id string) string { return id })
	if len(found) != 1 {
		return "", message.New("no-such-check", prefix)
	}
	return found[0], nil
}

// PastCheck returns a stored check with all its evidence. Here and below, an id may be
// shortened while it stays unique.
func (e *Engine) PastCheck(ctx context.Context, id string) (*result.Check, error) {
	id, err := e.checkID(ctx, id)
	if err != nil {
		return nil, err
	}
	return e.library.Check(ctx, id)
}

// EarlierResults lists what a check was before each recheck, newest first. PastCheck opens them.
func (e *Engine) EarlierResults(ctx context.Context, id string) ([]library.EarlierResult, error) {
	id, err := e.checkID(ctx, id)
	if err != nil {
		return nil, err
	}
	return e.library.EarlierResults(ctx, id)
}

// changeable refuses an earlier result.
func changeable(c *result.Check) error {
	if c.ReplacedBy != "" {
		return message.New("earlier-result-is-fixed", c.ReplacedBy)
	}
	return nil
}

// ChangeRules stores what the professor has decided about a check, and returns its rules. The
// change is applied to the check as it is stored at that moment, whose texts have no content, so
// it undoes nothing that another window or command has done.
func (e *Engine) ChangeRules(ctx context.Context, id string, change func(*result.Check) error) (result.Rules, error) {
	id, err := e.checkID(ctx, id)
	if err != nil {
		return result.Rules{}, err
	}
	lags := false
	rules, err := e.library.ChangeRules(ctx, id, func(c *result.Check) error {
		if err := changeable(c); err != nil {
			return err
		}
		err := change(c)
		lags = c.ExclusionsLag()
		return err
	})
	if err != nil || !lags {
		return rules, err
	}
	// Submissions that come after this reading are searched as they are stored.
	whole, err := e.library.Check(ctx, id)
	if err != nil {
		return rules, err
	}
	return e.library.ChangeRules(ctx, id, func(c *result.Check) error {
		c.Rules.PlaceExclusions(whole)
		return nil
	})
}

// RenameCheck changes a stored check's name.
func (e *Engine) RenameCheck(ctx context.Context, id, name string) error {
	if name = strings.TrimSpace(name); name == "" {
		return message.New("check-needs-name")
	}
	id, err := e.checkID(ctx, id)
	if err != nil {
		return err
	}
	return e.library.RenameCheck(ctx, id, name)
}

// RemoveCheck erases a stored check.
func (e *Engine) RemoveCheck(ctx context.Context, id string) error {
	id, err := e.checkID(ctx, id)
	if err != nil {
		return err
	}
	return e.library.RemoveCheck(ctx, id)
}
