// Package helper searches the web for colleagues while the home is idle. It finds their tasks on
// the board, leases parts from their owners, and returns addresses. docs/web.md has the rules.
package helper

import (
	"context"
	"log/slog"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/web"
)

const (
	settingsPoll = 500 * time.Millisecond
	// announceEvery renews the available record well within its lifetime.
	announceEvery = dht.Short / 3
)

// Community is a helper's way into one community.
type Community struct {
	Name   string
	Board  dht.Board
	NameOf func(peer.ID) string
	Ask    func(context.Context, peer.ID, web.Request) (web.Reply, error)
}

// Helper is a home's helper.
type Helper struct {
	Home        config.Home
	Library     *library.Library
	Log         *slog.Logger
	Always      bool // help whatever the setting helper.enabled says
	Communities func() []Community

	looking sync.Mutex // whether the home is busy
}

// Run helps whenever the settings say so, and follows changes to them, until ctx ends.
func (h *Helper) Run(ctx context.Context) {
	for ctx.Err() == nil {
		settings, err := h.Home.Settings()
		shift, endShift := context.WithCancel(ctx)
		var workers sync.WaitGroup
		if err == nil && (h.Always || settings.Helper) {
			h.start(shift, &workers, settings)
		}
		for pause(ctx, settingsPoll) {
			if now, _ := h.Home.Settings(); !reflect.DeepEqual(now, settings) { // unreadable ones are zero
				break
			}
		}
		endShift()
		workers.Wait()
	}
}

func (h *Helper) start(ctx context.Context, workers *sync.WaitGroup, settings config.Settings) {
	var names []string
	for _, provider := range slices.DeleteFunc(web.Enabled(settings), func(p web.Provider) bool { return !p.Shareable() }) {
		names = append(names, provider.Name)
		workers.Go(func() { newWorker(h, provider, settings.HelperDailyCap).run(ctx) })
	}
	h.Log.Info("helping", "providers", names, "daily_cap", settings.HelperDailyCap)
	workers.Go(func() {
		for running := len(names) > 0; running; running = pause(ctx, announceEvery) {
			h.announce(ctx, dht.Availability{Providers: names, Capacity: h.capacity(ctx, settings.HelperDailyCap)})
		}
	})
}

func (h *Helper) announce(ctx context.Context, a dht.Availability) {
	for _, c := range h.Communities() {
		if a.Capacity == 0 {
			return
		}
		_ = c.Board.Refresh(ctx) // being alone is no fault
		if err := c.Board.Announce(ctx, a); err != nil && ctx.Err() == nil {
			h.Log.Warn("the helper could not announce itself", "community", c.Name, "error", err)
		}
	}
}

// capacity returns how many more queries the helper may make today, or 0 while the home is busy.
func (h *Helper) capacity(ctx context.Context, dailyCap int) int {
	if h.busy() {
		return 0
	}
	today, err := h.Library.HelpedToday(ctx, time.Now())
	if err != nil {
		return 0
	}
	return max(dailyCap-today, 0)
}

func (h *Helper) busy() bool {
	h.looking.Lock()
	defer h.looking.Unlock()
	return web.Busy(h.Home)
}

// pause waits for d, and reports false when ctx ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
