package engine

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/peer"
)

// Serve runs the home's peer in this process until ctx ends, and calls ready once it listens.
func (e *Engine) Serve(ctx context.Context, options peer.Options, ready func(peer.Status)) error {
	stop := func() {}
	defer func() { stop() }()
	return e.peer.Serve(ctx, options, func(status peer.Status) {
		stop = e.startUpkeep(ctx, options.Log)
		ready(status)
	})
}

// Stay keeps the home online until ctx ends, and gives way to a serve on the same home. It
// returns an error when the peer cannot start.
func (e *Engine) Stay(ctx context.Context) error {
	defer e.startUpkeep(ctx, nil)()
	return e.peer.Stay(ctx)
}

// Status describes the home's peer, and does not start one. It may take a few seconds to ask
// colleagues whether they can reach it.
func (e *Engine) Status(ctx context.Context) (peer.Status, error) { return e.peer.Status(ctx) }
