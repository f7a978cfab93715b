package main

import (
	"errors"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/meaning/model"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/report"
)

func (a *app) modelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "model",
		Short: "Install the language model that finds translated and rewritten text",
		Long: "The model runs on this computer. One copy serves all your homes: the one that came with the\n" +
			"program, or one in your cache, or the one in the folder $" + model.FolderVariable + ".",
	}
	cmd.AddCommand(a.modelInstallCommand(), a.modelStatusCommand())
	return cmd
}

func (a *app) modelInstallCommand() *cobra.Command {
	release := model.Pinned()
	return &cobra.Command{
		Use:   "install [DIR]",
		Short: "Fetch the model, or take it from a folder, unless it is already there",
		Long: fmt.Sprintf("Fetches %d MB from Hugging Face, or from $HF_ENDPOINT, and keeps %d MB. An interrupted download\n"+
			"goes on where it stopped. DIR holds %s from another computer, or the hub's\n%s and %s.",
			model.Megabytes(release.DownloadSize()), model.Megabytes(release.Compact.Size),
			release.Compact.Name, release.Tokenizer.Name, release.Weights.Name),
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder := ""
			if len(args) == 1 {
				if folder = args[0]; folder == "" {
					return usagef("the folder's name is empty")
				}
			}
			tell, clearBar := a.watchInstall()
			installed, err := model.Default().Install(cmd.Context(), folder, tell)
			clearBar()
			switch {
			case err != nil:
				return err
			case installed:
				fmt.Fprintln(a.stdout, "Installed the language model.")
			default:
				fmt.Fprintln(a.stdout, "The language model is already installed.")
			}
			return nil
		},
	}
}

// watchInstall names each step as it begins, so that a log too says what takes the time.
func (a *app) watchInstall() (model.Progress, func()) {
	watcher, clearBar := a.watch()
	sentences := map[model.Step]string{
		model.Waiting:     "Waiting for another installation of the language model.",
		model.Downloading: fmt.Sprintf("Downloading the language model (%d MB).", model.Megabytes(model.Pinned().DownloadSize())),
		model.Preparing:   "Preparing the language model.",
	}
	var mu sync.Mutex
	var current model.Step
	return func(step model.Step, done, total int) {
		mu.Lock()
		defer mu.Unlock()
		if step != current {
			current = step
			clearBar()
			fmt.Fprintln(a.stderr, sentences[step])
		}
		watcher.Tell(progress.Report{Step: progress.Step(step), Done: done, Total: total})
	}, clearBar
}

type modelStatusJSON struct {
	State         string `json:"state"` // installed, absent or damaged
	Path          string `json:"path,omitempty"`
	Name          string `json:"name"`
	Revision      string `json:"revision"`
	Licence       string `json:"licence"`
	Bytes         int64  `json:"bytes"`
	DownloadBytes int64  `json:"download_bytes"`
}

func (a *app) modelStatusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say whether the model is installed and whole, and where",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			store := model.Default()
			path, err := store.Find()
			status := modelStatusJSON{"installed", path, store.Name, store.Revision, store.Licence, store.Compact.Size, store.DownloadSize()}
			switch {
			case errors.Is(err, model.ErrAbsent):
				status.State = "absent"
			case errors.Is(err, model.ErrDamaged):
				status.State = "damaged"
			case err != nil:
				return err
			}
			switch {
			case asJSON:
				return printJSON(a.stdout, status)
			case err == nil:
				fmt.Fprintf(a.stdout, "The language model is installed.\n  file: %s (%d MB)\n  model: %s (%s)\n",
					report.ForTerminal(path), model.Megabytes(status.Bytes), status.Name, status.Licence)
			case errors.Is(err, model.ErrAbsent):
				fmt.Fprintf(a.stdout, "The language model is not installed, so translated and rewritten text is not found.\n"+
					"`peerdetect model install` fetches it (%d MB).\n", model.Megabytes(status.DownloadBytes))
			default:
				return err
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
