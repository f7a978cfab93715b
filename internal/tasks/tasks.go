// Package tasks owns background goroutines, so that whoever starts them can wait for their end.
package tasks

import (
	"context"
	"sync"
	"time"
)

// Group owns goroutines: Stop cancels them and waits, and none starts afterwards.
type Group struct {
	Ctx    context.Context
	Cancel context.CancelFunc
	mu     sync.Mutex
	group  sync.WaitGroup
}

// New returns a group whose tasks also end with parent.
func New(parent context.Context) *Group {
	ctx, cancel := context.WithCancel(parent)
	return &Group{Ctx: ctx, Cancel: cancel}
}

// Spawn runs task in the background, and reports false when it is too late for that.
func (t *Group) Spawn(task func(context.Context)) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.Ctx.Err() != nil {
		return false
	}
	t.group.Go(func() { task(t.Ctx) })
	return true
}

// Stop cancels the tasks and waits for them.
func (t *Group) Stop() {
	t.mu.Lock()
	t.Cancel()
	t.mu.Unlock()
	t.group.Wait()
}

// Pause waits for d, and reports false when ctx ends first.
func Pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
