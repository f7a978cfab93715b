// Package engine holds the use cases: check, publish, serve and the rest. The commands and
// the window are two front ends to it.
package engine

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/peer"
	"github.com/peerdetect/peerdetect/internal/service"
)

// release is the version of a packaged build. The Makefile sets it through the linker.
var release string

// Version returns the program's version.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	if release == "" {
		return "development"
	}
	return release
}

// Engine works on one home. It is safe for concurrent use.
type Engine struct {
	home    config.Home
	library *library.Library
	reader  *extract.Reader
	peer    *peer.Client
	now     func() time.Time
}

// Open opens the home at dir, or the usual one when dir is empty. It uses no network.
func Open(ctx context.Context, dir string) (*Engine, error) {
	home, err := config.Open(dir)
	if err != nil {
		return nil, err
	}
	lib, err := library.Open(ctx, home.Path(config.DatabaseFile))
	if err != nil {
		return nil, err
	}
	e := &Engine{home: home, library: lib, reader: extract.NewReader(home.ReaderCache()), peer: peer.NewClient(home, lib), now: time.Now}
	_ = service.ApplyRetention(ctx, home, lib, e.now()) // a full disk must not keep the home shut, and the next Open tries again
	return e, nil
}

// Close stops what the engine started.
func (e *Engine) Close() error {
	return errors.Join(e.peer.Close(), e.reader.Close(), e.library.Close())
}

// Home gives access to the settings.
func (e *Engine) Home() config.Home { return e.home }
