package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
)

func (a *app) unpublishCommand() *cobra.Command {
	var community string
	cmd := &cobra.Command{
		Use:   "unpublish ID...",
		Short: "Withdraw documents from the community; they stay in your library",
		Long: "Unpublish stops sending the files at once, and colleagues' computers erase the fingerprints and the\n" +
			"copies that they had cached. Checks that colleagues have already made keep the text that they matched.",
		Args: cobra.MinimumNArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, ids []string) error {
			queued, err := e.Unpublish(ctx, community, ids...)
			if queued {
				a.warn("no other member is online; they are told once a colleague connects while `peerdetect serve` or the window is running")
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&community, "community", "", "only from the community with this `name` (default: all)")
	return cmd
}
