package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
)

func (a *app) webCommands() []*cobra.Command { return nil }

// dryRun prints what a web search for this request would send, and sends nothing.
func (a *app) dryRun(context.Context, *engine.Engine, engine.CheckRequest, bool) error {
	return usagef("there is no web search to plan")
}
