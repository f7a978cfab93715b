package main

import (
	"context"
	"errors"
	"io"
	"log"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
)

// app is what every command shares.
type app struct {
	stdout, stderr io.Writer
	home           string
	started        bool // the command's words were accepted, so a later error is not one of usage
}

func (a *app) rootCommand() *cobra.Command {
	cobra.MousetrapHelpText = "" // a double click on Windows opens the window
	root := &cobra.Command{
		Use:   "peerdetect",
		Short: "Check a class's submissions for text shared with classmates, your library, colleagues and the web",
		Long: "PeerDetect shows, passage by passage, what a submission shares with a classmate, your library,\n" +
			"colleagues' published documents or the web. With no command it opens the window.",
		Example:       "  peerdetect demo\n  peerdetect check submissions.zip --report class.pdf",
		Version:       engine.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return a.openWindow(cmd.Context()) },
	}
	root.PersistentFlags().StringVar(&a.home, "home", "", "the `folder` that holds your data (default $PEERDETECT_HOME, or the system's usual place)")
	root.AddCommand(a.checkCommand(), a.compareCommand(), a.extractCommand(), a.libraryCommand(), a.historyCommand(), a.configCommand())
	root.AddCommand(a.demoCommand(), a.studentCommand(), a.backupCommand(), a.restoreCommand(), a.modelCommand())
	root.AddCommand(a.communityCommands()...)
	root.AddCommand(a.publishCommands()...)
	root.AddCommand(a.requestCommand())
	root.AddCommand(a.webCommands()...)
	a.markStart(root)
	return root
}

// markStart makes each command note that it began, and makes a mere group of commands refuse
// to run by itself.
func (a *app) markStart(cmd *cobra.Command) {
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case run != nil:
			a.started = true
			return run(cmd, args)
		case len(args) > 0:
			return usagef("`%s` has no command %q", cmd.CommandPath(), args[0])
		}
		return usagef("`%s` needs one of its commands", cmd.CommandPath())
	}
	for _, sub := range cmd.Commands() {
		a.markStart(sub)
	}
}

// withEngine makes a command's RunE from a function that needs the home open.
func (a *app) withEngine(run func(ctx context.Context, e *engine.Engine, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		log.SetOutput(io.Discard) // where libraries remark on the network
		e, err := engine.Open(cmd.Context(), a.home)
		if err != nil {
			return err
		}
		err = run(cmd.Context(), e, args)
		return errors.Join(err, e.Close())
	}
}
