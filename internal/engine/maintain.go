package engine

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/internal/library"
)

// maintainEvery is also how long a file must stay unchanged before it counts as copied whole.
const maintainEvery = 3 * time.Second

// startUpkeep runs maintain beside a peer that stays, and returns the function that stops it.
func (e *Engine) startUpkeep(ctx context.Context, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { e.maintain(ctx, cmp.Or(log, slog.New(slog.DiscardHandler))) })
	return func() {
		cancel()
		running.Wait()
	}
}

// maintain applies the retention period and publishes the watched folder until ctx ends. It
// logs a failure once, however long it lasts.
func (e *Engine) maintain(ctx context.Context, log *slog.Logger) {
	folder := &watchedFolder{Engine: e, log: log}
	var failure string
	for ticks := time.Tick(maintainEvery); ; {
		err := errors.Join(e.applyRetention(ctx), e.library.ExpireWeb(ctx, e.now()), folder.update(ctx))
		switch {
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

// applyRetention erases the checks that are older than history.retention_days.
func (e *Engine) applyRetention(ctx context.Context) error {
	settings, err := e.home.Settings()
	if err != nil || settings.RetentionDays == 0 {
		return err
	}
	checks, err := e.library.Checks(ctx)
	if err != nil {
		return err
	}
	oldest := e.now().AddDate(0, 0, -settings.RetentionDays)
	for _, check := range checks {
		if check.Created.Before(oldest) {
			if err := e.eraseCheck(ctx, check.ID); err != nil && !errors.Is(err, library.ErrNotFound) {
				return err
			}
		}
	}
	return nil
}
