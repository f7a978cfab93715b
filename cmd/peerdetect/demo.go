package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/progress"
)

func (a *app) demoCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Check a fictional class against a second peer on this computer; nothing is kept",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return out.validate() },
		RunE: func(cmd *cobra.Command, _ []string) error {
			fmt.Fprintln(a.stderr, "Checking a fictional class against itself, a library and a colleague's peer on this computer.")
			check, err := engine.Demo(cmd.Context(), progress.Watcher{})
			if err != nil {
				return err
			}
			return a.show(engine.WriteReport, check, out)
		},
	}
	out.register(cmd.Flags())
	return cmd
}
