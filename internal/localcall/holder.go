package localcall

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"net"
	"time"

	"github.com/gofrs/flock"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/tasks"
)

const (
	giveWayCall = "give-way"

	// lastWordTime is how long a stopping holder waits for a caller to take its answer.
	lastWordTime = 2 * time.Second
	// finishTime is how long it lets a call that is made only Once go on.
	finishTime = 20 * time.Second
)

// holder is the service in the process that holds the home's lock, and the answerer of its calls.
type holder[S Service] struct {
	*tasks.Group
	service  S
	handlers map[string]Handler
	released chan struct{}
}

// startHolder takes over the lock, which it releases on failure too.
func startHolder[S Service](ctx context.Context, c *Client[S], lock *flock.Flock) (*holder[S], error) {
	service, err := c.start(ctx)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	socket, err := listenLocally(c.home)
	if err != nil {
		service.Stop()
		return nil, errors.Join(err, lock.Close())
	}
	h := &holder[S]{Group: tasks.New(context.WithoutCancel(ctx)), service: service, handlers: service.Calls(), released: make(chan struct{})}
	givesWay := !c.seizing
	h.handlers[giveWayCall] = Unary(func(context.Context, Nothing) (Nothing, error) {
		if givesWay {
			h.Cancel()
		}
		return Nothing{}, nil
	})
	h.Spawn(func(ctx context.Context) { h.accept(ctx, socket) })
	context.AfterFunc(h.Ctx, func() {
		defer close(h.released)
		socket.Close()
		h.Stop()
		service.Stop()
		lock.Close()
	})
	return h, nil
}

func (h *holder[S]) release() {
	h.Cancel()
	<-h.released
}

func (h *holder[S]) accept(ctx context.Context, socket net.Listener) {
	for {
		conn, err := socket.Accept()
		if err == nil {
			h.take(conn)
		} else if !tasks.Pause(ctx, lockPoll) {
			return
		}
	}
}

// pipe returns a connection for a call from this same process.
func (h *holder[S]) pipe() net.Conn {
	near, far := net.Pipe()
	h.take(far)
	return near
}

func (h *holder[S]) take(conn net.Conn) {
	if !h.Spawn(func(ctx context.Context) { h.answer(ctx, conn) }) {
		conn.Close()
	}
}

func (h *holder[S]) answer(holding context.Context, conn net.Conn) {
	defer conn.Close()
	in, out := gob.NewDecoder(conn), gob.NewEncoder(conn)
	var open opening
	keepWaiting := context.AfterFunc(holding, func() { conn.Close() })
	if err := in.Decode(&open); !keepWaiting() || err != nil {
		return
	}
	handler := h.handlers[open.Name]
	if out.Encode(frame{Version: version, Last: handler == nil}) != nil || handler == nil || open.Version != version {
		return
	}
	ctx, end := context.WithCancel(context.WithoutCancel(holding))
	defer end()
	defer context.AfterFunc(holding, func() {
		if open.Repetition == Once {
			tasks.Pause(ctx, finishTime)
		}
		end()
		_ = conn.SetDeadline(time.Now().Add(lastWordTime))
	})()
	run, err := handler(in)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(io.Discard, conn) // ends when the caller hangs up
		end()
	}()
	if err = run(ctx, out); err != nil && ctx.Err() != nil {
		return // without a last frame, the caller knows that it was cut short
	}
	_ = out.Encode(frame{Last: true, Failure: message.Of(err)}) // nobody is left to tell
}
