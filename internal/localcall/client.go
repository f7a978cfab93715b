// Package localcall lets the processes on one home share a service that only one of them runs.
// Whichever holds the home's lock runs it, and answers the others' calls over a Unix socket.
package localcall

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/tasks"
)

const (
	peerLockFile  = "peer.lock"  // held by the process that runs the service
	serveLockFile = "serve.lock" // held by serve, from before it asks for the other

	lockPoll     = 20 * time.Millisecond
	lockPatience = 30 * time.Second
	maxTakeOvers = 100

	// glanceTime outlasts a process that holds a lock only to see whether another does.
	glanceTime = time.Second
)

// ErrAsleep is returned when the process that holds the lock does not answer.
var ErrAsleep = message.New("other-process-silent")

var errClosed = message.New("closing")

// A Service is what the holder of the lock runs.
type Service interface {
	// Calls returns a new map of the handlers, by name.
	Calls() map[string]Handler
	Stop()
}

// Client reaches a home's service. On its first call it starts the service in this process, unless
// another process runs it, and it takes over when that one exits. It is safe for concurrent use.
type Client[S Service] struct {
	home config.Home

	mu      sync.Mutex
	start   func(context.Context) (S, error)
	seizing bool       // this process gives way to no other
	holder  *holder[S] // while this process runs the service
	closed  bool
}

// NewClient returns a client of the home's service. It starts nothing.
func NewClient[S Service](home config.Home, start func(context.Context) (S, error)) *Client[S] {
	return &Client[S]{home: home, start: start}
}

// Close stops the service if this process runs it.
func (c *Client[S]) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.release()
	return nil
}

// Exclusively runs do while no service runs on the home, as replacing its data needs. It stops
// this process's service, which the next call starts afresh, and refuses if another process runs it.
// Calls to c wait until do returns, so do must make none.
func (c *Client[S]) Exclusively(ctx context.Context, do func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.release()
	lock, err := takeLock(ctx, c.home.Path(peerLockFile),
		message.New("data-in-use"))
	if err != nil {
		return err
	}
	defer lock.Close()
	return do()
}

// takeLock returns the error busy when another process keeps the lock.
func takeLock(ctx context.Context, path string, busy error) (*flock.Flock, error) {
	lock := flock.New(path)
	patience, cancel := context.WithTimeout(ctx, glanceTime)
	defer cancel()
	_, err := lock.TryLockContext(patience, lockPoll)
	if errors.Is(err, context.DeadlineExceeded) {
		err = busy
	}
	return lock, err
}

func (c *Client[S]) release() {
	if c.holder != nil {
		c.holder.release()
		c.holder = nil
	}
}

// connect returns a connection for one call.
func (c *Client[S]) connect(ctx context.Context) (net.Conn, error) {
	for began := time.Now(); time.Since(began) < lockPatience; {
		h, err := c.hold(ctx)
		if err != nil {
			return nil, err
		}
		if h != nil {
			return h.pipe(), nil
		}
		if conn, err := dialHolder(ctx, c.home); err == nil {
			return conn, nil
		}
		if !tasks.Pause(ctx, lockPoll) {
			return nil, ctx.Err()
		}
	}
	return nil, ErrAsleep
}

// hold returns this process's service, started now if the lock is free, or else nil.
func (c *Client[S]) hold(ctx context.Context) (*holder[S], error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closed:
		return nil, errClosed
	case c.holder != nil && c.holder.Ctx.Err() == nil:
		return c.holder, nil
	}
	c.release()
	if !c.seizing && c.serveIsWaiting() {
		return nil, nil
	}
	lock := flock.New(c.home.Path(peerLockFile))
	got, err := lock.TryLock()
	if got {
		c.holder, err = startHolder(ctx, c, lock)
	}
	return c.holder, err
}

// Held returns the service if it runs in this process now.
func (c *Client[S]) Held() (service S, held bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.holder == nil || c.holder.Ctx.Err() != nil {
		return service, false
	}
	return c.holder.service, true
}

func (c *Client[S]) serveIsWaiting() bool {
	lock := flock.New(c.home.Path(serveLockFile))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// SomeoneRuns reports whether any process runs the service, and does not start it.
func (c *Client[S]) SomeoneRuns(ctx context.Context) bool {
	conn, err := dialHolder(ctx, c.home)
	return err == nil && conn.Close() == nil
}
