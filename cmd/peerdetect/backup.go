package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/report"
)

const passphraseHelp = "The passphrase comes from --passphrase-file, $PEERDETECT_PASSPHRASE, or else standard input."

func (a *app) backupCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Save all your data, your identity included, under a passphrase",
		Long:  "Saves your library, checks, communities, keys and settings in one encrypted file.\n" + passphraseHelp,
		Args:  cobra.ExactArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			passphrase, err := a.passphrase(from, true)
			if err == nil {
				err = e.Backup(ctx, args[0], passphrase)
			}
			if err == nil {
				fmt.Fprintf(a.stdout, "Saved %s. Nobody can open it without the passphrase.\n", report.ForTerminal(args[0]))
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&from, "passphrase-file", "", "read the passphrase from this `file`'s first line")
	return cmd
}

func (a *app) restoreCommand() *cobra.Command {
	var from string
	var replace bool
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Bring back all that a backup holds",
		Long:  "Makes this home what it was when the backup was made.\n" + passphraseHelp,
		Args:  cobra.ExactArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			passphrase, err := a.passphrase(from, false)
			if err == nil {
				err = e.Restore(ctx, args[0], passphrase, replace)
			}
			if errors.Is(err, engine.ErrHomeInUse) {
				return fmt.Errorf("%w; add --replace, or restore into another folder with --home", err)
			}
			if err == nil {
				fmt.Fprintf(a.stdout, "Restored %s.\n", report.ForTerminal(args[0]))
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&from, "passphrase-file", "", "read the passphrase from this `file`'s first line")
	cmd.Flags().BoolVar(&replace, "replace", false, "replace the checks, documents and communities that this home holds")
	return cmd
}

// passphrase reads a passphrase. A new one that is typed unseen is asked for twice.
func (a *app) passphrase(file string, isNew bool) (string, error) {
	switch fromEnvironment := os.Getenv("PEERDETECT_PASSPHRASE"); {
	case file != "":
		opened, err := os.Open(file)
		if err != nil {
			return "", err
		}
		defer opened.Close()
		return firstLine(opened)
	case fromEnvironment != "":
		return fromEnvironment, nil
	case !term.IsTerminal(int(os.Stdin.Fd())):
		return firstLine(os.Stdin)
	}
	typed, err := a.askUnseen("Passphrase: ")
	if err != nil || !isNew {
		return typed, err
	}
	again, err := a.askUnseen("The same again: ")
	if err == nil && again != typed {
		err = errors.New("the two passphrases differ")
	}
	return typed, err
}

func firstLine(r io.Reader) (string, error) {
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(r, 1<<16), unicode.BOMOverride(transform.Nop)))
	line, _, _ := strings.Cut(string(text), "\n")
	if line = strings.TrimSuffix(line, "\r"); line == "" {
		return "", cmp.Or(err, usagef("no passphrase was given. %s", passphraseHelp))
	}
	return line, err
}

// askUnseen reads a line without echo. In raw mode Ctrl-C ends the line, so the terminal is
// always put back as it was.
func (a *app) askUnseen(prompt string) (string, error) {
	state, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return "", err
	}
	typed, err := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, a.stderr}, "").ReadPassword(prompt)
	if errors.Is(err, io.EOF) {
		err = context.Canceled
	}
	return typed, cmp.Or(err, term.Restore(int(os.Stdin.Fd()), state))
}
