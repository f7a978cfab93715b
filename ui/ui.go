// Package ui is PeerDetect's desktop window, and the only package that imports Fyne.
//
// Each screen is a file, and a view of internal/engine. Widgets belong to the UI thread; the
// engine is called only away from it, through the functions in work.go.
package ui

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/peerdetect/peerdetect/assets"
	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/ui/internal/hush"
)

const programName = "PeerDetect"

func init() { hush.End() }

// Run opens the window on the home at dir, or on the usual one when dir is empty, and returns
// when the user quits or ctx ends. Call it once, from the main goroutine.
func Run(ctx context.Context, dir string) error {
	if err := findDisplay(); err != nil {
		return err
	}
	app.SetMetadata(fyne.AppMetadata{
		Name: programName, Version: engine.Version(),
		Icon: fyne.NewStaticResource("icon.png", assets.Icon), Migrations: map[string]bool{"fyneDo": true},
	})
	w := newWindow(ctx, app.NewWithID("")) // with an id, the toolkit would keep files outside the home
	err := w.open(dir)
	stop := context.AfterFunc(ctx, func() { fyne.Do(w.app.Quit) })
	w.ShowAndRun()
	stop()
	return errors.Join(err, w.shut())
}
