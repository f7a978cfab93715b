package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/report"
)

func (a *app) historyExportCommand() *cobra.Command {
	var x engine.Export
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
			export := e.ExportReports
			if strings.EqualFold(filepath.Ext(args[1]), ".zip") {
				export = e.ExportForMoodle
			}
			watcher, done := a.watch()
			if watcher.Progress != nil {
				x.Progress = func(done, total int) { watcher.Progress(progress.Report{Step: "export", Done: done, Total: total}) }
			}
			exported, err := export(ctx, args[1], check, x)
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
