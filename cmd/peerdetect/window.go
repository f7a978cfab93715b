//go:build !nogui

package main

import (
	"context"

	"github.com/peerdetect/peerdetect/ui"
)

func (a *app) openWindow(ctx context.Context) error { return ui.Run(ctx, a.home) }
