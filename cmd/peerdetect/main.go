// Command peerdetect checks a class's submissions for shared text. With no arguments it opens
// the window.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/peerdetect/peerdetect/internal/config"
)

// The exit statuses.
const (
	exitDone       = 0
	exitFailed     = 1
	exitUsage      = 2
	exitIncomplete = 3
)

// errIncomplete ends a command that printed a result in which a file or a stage fell short.
var errIncomplete = errors.New("the result is incomplete")

// usageError is a mistake in a command's words.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() { os.Exit(run()) }

func run() int {
	attachConsole()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	a := &app{stdout: os.Stdout, stderr: os.Stderr}
	command, err := a.rootCommand().ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errIncomplete):
		return exitIncomplete
	case !a.started || errors.As(err, new(usageError)) || errors.Is(err, config.ErrBadSetting):
		a.warn(err.Error())
		fmt.Fprintf(a.stderr, "Run `%s --help` for usage.\n", command.CommandPath())
		return exitUsage
	case errors.Is(err, context.Canceled):
		a.warn("stopped")
	default:
		a.warn(err.Error())
	}
	return exitFailed
}
