package peer

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/gofrs/flock"
)

const (
	giveWayCall = "give-way"

	// lastWordTime is how long a stopping holder waits for a caller to take its answer.
	lastWordTime = 2 * time.Second
)

// holder is the peer in the process that holds the home's lock, and the answerer of its calls.
type holder struct {
	*tasks
	peer     *Peer
	handlers map[string]handler
	released chan struct{}
}

// startHolder takes over the lock, which it releases on failure too.
func startHolder(ctx context.Context, c *Client, lock *flock.Flock) (*holder, error) {
	p, err := start(ctx, c.home, c.lib, c.options)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	socket, err := listenLocally(c.home)
	if err != nil {
		p.stop()
		return nil, errors.Join(err, lock.Close())
	}
	h := &holder{tasks: newTasks(context.WithoutCancel(ctx)), peer: p, handlers: p.calls(), released: make(chan struct{})}
	h.handlers[giveWayCall] = unary(h.giveWay)
	h.spawn(func(ctx context.Context) { h.accept(ctx, socket) })
	context.AfterFunc(h.ctx, func() {
		defer close(h.released)
		socket.Close()
		h.tasks.stop()
		p.stop()
		lock.Close()
	})
	return h, nil
}

func (h *holder) stop() {
	h.cancel()
	<-h.released
}

func (h *holder) giveWay(context.Context, nothing) (nothing, error) {
	if !h.peer.options.serving {
		h.cancel()
	}
	return nothing{}, nil
}

func (h *holder) accept(ctx context.Context, socket net.Listener) {
	for {
		conn, err := socket.Accept()
		if err == nil {
			h.take(conn)
		} else if !pause(ctx, lockPoll) {
			return
		}
	}
}

// pipe returns a connection for a call from this same process.
func (h *holder) pipe() net.Conn {
	near, far := net.Pipe()
	h.take(far)
	return near
}

func (h *holder) take(conn net.Conn) {
	if !h.spawn(func(ctx context.Context) { h.answer(ctx, conn) }) {
		conn.Close()
	}
}

func (h *holder) answer(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(lastWordTime)) })()
	run, err := h.receive(gob.NewDecoder(conn))
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	go func() {
		_, _ = io.Copy(io.Discard, conn) // ends when the caller hangs up
		hangUp()
	}()
	out := gob.NewEncoder(conn)
	if out.Encode(frame{}) != nil {
		return
	}
	if err == nil {
		err = run(ctx, out)
	}
	last := frame{Last: true}
	if err != nil {
		if ctx.Err() != nil {
			return // without a last frame, the caller tries again elsewhere
		}
		last.Error = err.Error()
	}
	_ = out.Encode(last) // nobody is left to tell
}

func (h *holder) receive(in *gob.Decoder) (func(context.Context, *gob.Encoder) error, error) {
	var name string
	if err := in.Decode(&name); err != nil {
		return nil, err
	}
	if h.handlers[name] == nil {
		return nil, fmt.Errorf("an older PeerDetect is running and cannot do %q; close it and try again", name)
	}
	return h.handlers[name](in)
}
