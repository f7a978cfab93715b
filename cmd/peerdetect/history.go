package main

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/export"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/report"
)

func (a *app) historyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "history", Short: "Reopen, judge again and remove past checks"}
	cmd.AddCommand(
		a.historyListCommand(),
		a.historyShowCommand("show ID", "Show a past check", nil),
		a.historyShowCommand("rules ID", "Change what counts in a past check, and show it", new(ruleFlags)),
		a.historyExcludeCommand(),
		a.historyDecideCommand(),
		a.historyRecheckCommand(),
		a.historyEarlierCommand(),
		a.historyKeepCommand(),
		a.historyExportCommand(),
		&cobra.Command{
			Use:   "rename ID NAME",
			Short: "Rename a past check",
			Args:  cobra.ExactArgs(2),
			RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
				return e.RenameCheck(ctx, args[0], args[1])
			}),
		},
		&cobra.Command{
			Use:   "remove ID",
			Short: "Erase a past check",
			Args:  cobra.ExactArgs(1),
			RunE:  a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error { return e.RemoveCheck(ctx, args[0]) }),
		})
	return cmd
}

func (a *app) historyListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List past checks, newest first",
		Args:  cobra.NoArgs,
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
			checks, err := e.History(ctx)
			if err != nil {
				return err
			}
			header := []string{"ID", "DATE", "SUBMISSIONS", "STATUS", "NAME"}
			return printList(a.stdout, asJSON, checks, header, func(c library.CheckSummary) []string {
				status := "complete"
				if c.Incomplete {
					status = "incomplete"
				}
				return []string{c.ID, c.Created.Format("2006-01-02 15:04"), strconv.Itoa(c.Submissions), status, c.Name}
			})
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// historyShowCommand shows a check, after changing its rules where it takes their flags.
func (a *app) historyShowCommand(use, short string, rules *ruleFlags) *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:     use,
		Short:   short,
		Args:    cobra.ExactArgs(1),
		PreRunE: func(*cobra.Command, []string) error { return out.validate() },
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			debug.SetGCPercent(400) // nearly all that opening a check allocates stays in use
			check, err := e.PastCheck(ctx, args[0])
			if err == nil && rules != nil {
				err = rules.apply(ctx, e, check)
			}
			if err != nil {
				return err
			}
			return a.show(e.WriteReport, check, out)
		}),
	}
	if out.register(cmd.Flags()); rules != nil {
		rules.register(cmd.Flags())
	}
	return cmd
}

func (a *app) historyKeepCommand() *cobra.Command {
	var class string
	cmd := &cobra.Command{
		Use:   "keep ID",
		Short: "Add a check's submissions to your library, for next term",
		Args:  cobra.ExactArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			added, err := e.AddCheckToLibrary(ctx, args[0], class)
			return a.printAdded(added, false, err)
		}),
	}
	cmd.Flags().StringVar(&class, "class", "", "the class's name (default: the check's)")
	return cmd
}

func (a *app) historyExportCommand() *cobra.Command {
	var x export.Request
	cmd := &cobra.Command{
		Use:   "export ID DIR|FILE.zip",
		Short: "Write each student's copy of a past check, into a folder or a zip for Moodle",
		Long: "Writes one PDF for each student, without private notes or other students' names.\n" +
			"A .zip is for Moodle's \"Upload multiple feedback files in a zip\", where the class came from its download.",
		Args:    cobra.ExactArgs(2),
		PreRunE: func(*cobra.Command, []string) error { return validLanguage(x.Language) },
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			check, err := e.PastCheck(ctx, args[0])
			if err != nil {
				return err
			}
			write := e.ExportReports
			if strings.EqualFold(filepath.Ext(args[1]), ".zip") {
				write = e.ExportForMoodle
			}
			watcher, done := a.watch()
			if watcher.Progress != nil {
				x.Progress = func(done, total int) { watcher.Progress(progress.Report{Step: "export", Done: done, Total: total}) }
			}
			exported, err := write(ctx, args[1], check, x)
			if done(); err != nil {
				return err
			}
			for _, warning := range exported.Warnings {
				a.warn(warning.Error())
			}
			_, err = fmt.Fprintf(a.stdout, "Reports written to %s: %d\n", report.ForTerminal(args[1]), len(exported.Files))
			return err
		}),
	}
	cmd.Flags().StringVar(&x.Language, "language", "", "the reports' `language`, en or pt-BR (default: the setting ui.language)")
	cmd.Flags().BoolVar(&x.NameSources, "name-sources", false, "name the classmates and documents that count as a student's sources")
	cmd.Flags().BoolVar(&x.NoFullText, "no-full-text", false, "leave out the full text")
	return cmd
}
