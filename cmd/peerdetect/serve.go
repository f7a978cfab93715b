package main

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/peer"
)

func (a *app) serveCommand() *cobra.Command {
	var options peer.Options
	var asJSON, verbose bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Stay online for your communities, without a window",
		Long:  "Stay online for your communities until stopped. A line starting `ready` says that it listens; the log goes to standard error.",
		Args:  cobra.NoArgs,
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
			options.Log = a.logger(asJSON, verbose)
			return e.Serve(ctx, options, func(s peer.Status) {
				fmt.Fprintln(a.stdout, "ready", s.ID, strings.Join(s.Addresses, " "))
			})
		}),
	}
	cmd.Flags().BoolVar(&options.Relay, "relay", false, "pass on the connections of members who cannot be reached directly")
	cmd.Flags().BoolVar(&options.Helper, "helper", false, "search the web for colleagues")
	cmd.Flags().BoolVar(&asJSON, "log-json", false, "log JSON lines instead of key=value pairs")
	cmd.Flags().BoolVar(&verbose, "verbose", false, "also log failed dials and refused requests")
	return cmd
}

func (a *app) logger(asJSON, verbose bool) *slog.Logger {
	options := &slog.HandlerOptions{}
	if verbose {
		options.Level = slog.LevelDebug
	}
	if asJSON {
		return slog.New(slog.NewJSONHandler(a.stderr, options))
	}
	return slog.New(slog.NewTextHandler(a.stderr, options))
}
