package peer

import (
	"context"
	"errors"
	"time"
)

// Serve runs the peer in this process until ctx ends, and calls ready once it listens. Any
// other process that runs the home's peer gives way, and carries on as a client of this one.
func (c *Client) Serve(ctx context.Context, options Options, ready func(Status)) error {
	lock, err := takeLock(ctx, c.home.Path(serveLockFile), errors.New("`peerdetect serve` is already running for this home"))
	if err != nil {
		return unlessStopped(ctx, err)
	}
	defer lock.Close()
	options.resident, options.serving = true, true
	c.restartWith(options)
	defer c.restartWith(Options{})
	h, err := c.seize(ctx)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	if err := h.peer.startHost(); err != nil {
		return err
	}
	status, err := h.peer.outline(ctx)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	ready(status)
	select {
	case <-ctx.Done():
	case <-h.ctx.Done():
	}
	h.peer.log.Info("stopping")
	return nil
}

// Stay keeps the home's peer running until ctx ends: in this process whenever no other runs it.
func (c *Client) Stay(ctx context.Context) error {
	c.restartWith(Options{resident: true})
	defer c.restartWith(Options{})
	for {
		if _, err := call[nothing](ctx, c, "stay", nothing{}); !errors.Is(err, errAsleep) {
			return unlessStopped(ctx, err)
		}
	}
}

func stay(ctx context.Context, _ nothing) (nothing, error) {
	<-ctx.Done()
	return nothing{}, ctx.Err()
}

// unlessStopped drops the error of work that was told to stop.
func unlessStopped(ctx context.Context, err error) error {
	select {
	case <-ctx.Done():
		return nil
	default:
		return err
	}
}

// restartWith stops this process's peer, if it has one; the next call starts it with options.
func (c *Client) restartWith(options Options) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.release()
	c.options = options
}

// seize takes the peer's lock, asking its holder to give way.
func (c *Client) seize(ctx context.Context) (*holder, error) {
	for began := time.Now(); time.Since(began) < lockPatience; {
		if h, err := c.hold(ctx); h != nil || err != nil {
			return h, err
		}
		if conn, err := dialHolder(ctx, c.home); err == nil {
			_, _ = converse(ctx, conn, giveWayCall, nothing{}, func(nothing) {}) // the lock shows whether it did
		}
		if !pause(ctx, lockPoll) {
			return nil, ctx.Err()
		}
	}
	return nil, errAsleep
}
