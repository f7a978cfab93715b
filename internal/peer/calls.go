package peer

import (
	"context"
	"encoding/gob"
	"errors"
	"net"
	"sync"
	"time"
)

// A call is one connection to the process that runs the peer, in gob: the caller sends the
// call's name and its request, and gets frames back until the last. The first frame is empty
// and shows that the process is awake.

const wakeTime = 15 * time.Second

func (p *Peer) calls() map[string]handler {
	return map[string]handler{
		"create":   unary(p.create),
		"invite":   unary(p.invite),
		"join":     unary(p.join),
		"members":  unary(p.listMembers),
		"revoke":   unary(p.revoke),
		"promote":  unary(p.promote),
		"leave":    unary(p.leave),
		"download": unary(p.download),
		"status":   unary(p.status),
		"flush":    unary(p.flush),
		"sync":     unary(p.sync),
		"keys":     unary(p.keys),
		"offer":    streaming(p.offer),
		"reply":    unary(p.reply),
		"stay":     unary(stay),
	}
}

// nothing is the request or the answer of a call that has none.
type nothing struct{}

// frame comes before each event, and ends the call when Last is set.
type frame struct {
	Event, Last bool
	Error       string
}

// handler reads a request, and returns the function that carries it out.
type handler func(in *gob.Decoder) (run func(ctx context.Context, out *gob.Encoder) error, err error)

func unary[Request, Answer any](f func(context.Context, Request) (Answer, error)) handler {
	return streaming(func(ctx context.Context, r Request, emit func(Answer)) error {
		answer, err := f(ctx, r)
		if err == nil {
			emit(answer)
		}
		return err
	})
}

// streaming makes a handler of f, which may emit from several goroutines until it returns.
func streaming[Request, Event any](f func(context.Context, Request, func(Event)) error) handler {
	return func(in *gob.Decoder) (func(context.Context, *gob.Encoder) error, error) {
		var request Request
		err := in.Decode(&request)
		return func(ctx context.Context, out *gob.Encoder) error {
			var mu sync.Mutex
			var unsent error
			err := f(ctx, request, func(event Event) {
				mu.Lock()
				defer mu.Unlock()
				if unsent == nil {
					unsent = errors.Join(out.Encode(frame{Event: true}), out.Encode(event))
				}
			})
			return errors.Join(err, unsent)
		}, err
	}
}

// call makes a call that has one answer.
func call[Answer, Request any](ctx context.Context, c *Client, name string, request Request) (answer Answer, err error) {
	err = stream(ctx, c, name, request, func(a Answer) { answer = a })
	return answer, err
}

// stream makes a call and passes on its events. When the process that runs the peer exits
// meanwhile, the call starts again in whichever process takes over.
func stream[Request, Event any](ctx context.Context, c *Client, name string, request Request, receive func(Event)) error {
	for range maxTakeOvers {
		conn, err := c.connect(ctx)
		if err != nil {
			return err
		}
		last, err := converse(ctx, conn, name, request, receive)
		var timeout net.Error
		switch {
		case last.Error != "":
			return errors.New(last.Error)
		case last.Last:
			return nil
		case errors.As(err, &timeout) && timeout.Timeout():
			return errAsleep
		case !pause(ctx, lockPoll):
			return ctx.Err()
		}
	}
	return errAsleep
}

func converse[Request, Event any](ctx context.Context, conn net.Conn, name string, request Request, receive func(Event)) (frame, error) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	in, out := gob.NewDecoder(conn), gob.NewEncoder(conn)
	err := errors.Join(conn.SetDeadline(time.Now().Add(wakeTime)), out.Encode(name), out.Encode(request), in.Decode(new(frame)))
	if err == nil {
		err = conn.SetDeadline(time.Time{})
	}
	for err == nil {
		var f frame
		if err = in.Decode(&f); err != nil || f.Last {
			return f, err
		}
		var event Event
		if err = in.Decode(&event); err == nil {
			receive(event)
		}
	}
	return frame{}, err
}
