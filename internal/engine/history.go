package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
)

// History lists the stored checks, newest first.
func (e *Engine) History(ctx context.Context) ([]library.CheckSummary, error) {
	return e.library.Checks(ctx)
}

// checkID returns the full id of the one stored check whose id starts with prefix.
func (e *Engine) checkID(ctx context.Context, prefix string) (string, error) {
	checks, err := e.library.Checks(ctx)
	if err != nil {
		return "", err
	}
	found := startingWith(checks, prefix, func(c library.CheckSummary) string { return c.ID })
	if len(found) != 1 {
		return "", fmt.Errorf("%q is not the id of one stored check; `peerdetect history list` shows them", prefix)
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

// SetRules stores what the professor has decided about a check.
func (e *Engine) SetRules(ctx context.Context, id string, rules result.Rules) error {
	id, err := e.checkID(ctx, id)
	if err != nil {
		return err
	}
	return e.library.SetRules(ctx, id, rules)
}

// RenameCheck changes a stored check's name.
func (e *Engine) RenameCheck(ctx context.Context, id, name string) error {
	if name = strings.TrimSpace(name); name == "" {
		return errors.New("a check needs a name")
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
	return e.eraseCheck(ctx, id)
}

func (e *Engine) eraseCheck(ctx context.Context, id string) error {
	// The cache goes first, so that an interrupted erasure can be run again.
	if err := e.ForgetWeb(ctx); err != nil {
		return err
	}
	return e.library.RemoveCheck(ctx, id)
}
