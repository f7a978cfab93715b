package peer

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
)

const (
	peerLockFile  = "peer.lock"  // held by the process that runs the peer
	serveLockFile = "serve.lock" // held by serve, from before it asks for the other

	lockPoll     = 20 * time.Millisecond
	lockPatience = 30 * time.Second
	maxTakeOvers = 100

	// glanceTime outlasts a process that holds a lock only to see whether another does.
	glanceTime = time.Second
)

var (
	errAsleep = errors.New("another PeerDetect window or command is using your data and does not answer; close it and try again")
	errClosed = errors.New("PeerDetect is closing")
)

// Client reaches a home's peer. On its first call it starts the peer in this process, unless
// another process runs it, and it takes over when that one exits. It is safe for concurrent use.
type Client struct {
	home config.Home
	lib  *library.Library

	mu      sync.Mutex
	options Options
	holder  *holder // while this process runs the peer
	closed  bool
}

// NewClient returns a client of the home's peer. It starts nothing.
func NewClient(home config.Home, lib *library.Library) *Client { return &Client{home: home, lib: lib} }

// Close stops the peer if this process runs it.
func (c *Client) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	c.release()
	return nil
}

// Exclusively runs do while no peer runs on the home, as replacing its data needs. It stops
// this process's peer, which the next call starts afresh, and refuses if another process runs it.
// Calls to c wait until do returns, so do must make none.
func (c *Client) Exclusively(ctx context.Context, do func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.release()
	lock, err := takeLock(ctx, c.home.Path(peerLockFile),
		errors.New("another PeerDetect window or command is using your data; close it and try again"))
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

func (c *Client) release() {
	if c.holder != nil {
		c.holder.stop()
		c.holder = nil
	}
}

// connect returns a connection for one call.
func (c *Client) connect(ctx context.Context) (net.Conn, error) {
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
		if !pause(ctx, lockPoll) {
			return nil, ctx.Err()
		}
	}
	return nil, errAsleep
}

// hold returns this process's peer, started now if the lock is free, or else nil.
func (c *Client) hold(ctx context.Context) (*holder, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closed:
		return nil, errClosed
	case c.holder != nil && c.holder.ctx.Err() == nil:
		return c.holder, nil
	}
	c.release()
	if !c.options.serving && c.serveIsWaiting() {
		return nil, nil
	}
	lock := flock.New(c.home.Path(peerLockFile))
	got, err := lock.TryLock()
	if got {
		c.holder, err = startHolder(ctx, c, lock)
	}
	return c.holder, err
}

func (c *Client) serveIsWaiting() bool {
	lock := flock.New(c.home.Path(serveLockFile))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

func (c *Client) someoneRuns(ctx context.Context) bool {
	conn, err := dialHolder(ctx, c.home)
	return err == nil && conn.Close() == nil
}
