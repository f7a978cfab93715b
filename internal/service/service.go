// Package service holds the long-running work of a home whose peer stays online: erasing what
// has grown too old, and the feeds that bring documents in.
package service

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// interval is also how long a watched file must stay unchanged before it counts as copied whole.
const interval = 3 * time.Second

// A Chore does whatever has come due. It is called again and again, from one goroutine.
type Chore func(context.Context) error

// Every returns a chore that is done at the start, and then only once a period has passed.
func Every(period time.Duration, chore Chore) Chore {
	var last time.Time
	var outcome error
	return func(ctx context.Context) error {
		if time.Since(last) >= period {
			outcome, last = chore(ctx), time.Now()
		}
		return outcome
	}
}

// Start does the chores until ctx ends or stop is called. It logs a failure once, however long
// it lasts.
func Start(ctx context.Context, log *slog.Logger, chores ...Chore) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for _, chore := range chores {
		running.Go(func() { repeat(ctx, log, chore) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}

func repeat(ctx context.Context, log *slog.Logger, chore Chore) {
	var failure string
	for ticks := time.Tick(interval); ; {
		switch err := chore(ctx); {
		case err == nil:
			failure = ""
		case err.Error() != failure && ctx.Err() == nil:
			failure = err.Error()
			log.Warn("upkeep failed, and will be tried again", "error", err)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}
