package localcall

import (
	"context"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/tasks"
)

// Use stops this process's service, if it has one. Until undo, calls start it with start.
func (c *Client[S]) Use(start func(context.Context) (S, error)) (undo func()) {
	return c.use(start, false)
}

func (c *Client[S]) use(start func(context.Context) (S, error), seizing bool) (undo func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.release()
	before := c.start
	c.start, c.seizing = start, seizing
	return func() { c.use(before, false) }
}

// Seize runs the service in this process while run lasts, whose context also ends when the
// service does. Any other process that runs it gives way, and carries on as a client of this one.
func (c *Client[S]) Seize(ctx context.Context, start func(context.Context) (S, error), run func(context.Context, S) error) error {
	lock, err := takeLock(ctx, c.home.Path(serveLockFile), message.New("already-serving"))
	if err != nil {
		return err
	}
	defer lock.Close()
	defer c.use(start, true)()
	h, err := c.seize(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.Ctx, cancel)()
	return run(ctx, h.service)
}

// seize takes the lock, asking its holder to give way.
func (c *Client[S]) seize(ctx context.Context) (*holder[S], error) {
	for began := time.Now(); time.Since(began) < lockPatience; {
		if h, err := c.hold(ctx); h != nil || err != nil {
			return h, err
		}
		if conn, err := dialHolder(ctx, c.home); err == nil {
			// Otherwise the lock shows whether it did.
			if last, _, _ := converse(ctx, conn, opening{version, giveWayCall, Repeatable}, Nothing{}, func(Nothing) {}); last.Failure != nil {
				return nil, last.Failure
			}
		}
		if !tasks.Pause(ctx, lockPoll) {
			return nil, ctx.Err()
		}
	}
	return nil, ErrAsleep
}
