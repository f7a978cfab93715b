// Package ui is PeerDetect's desktop window, and with its internal packages the only importer of Fyne.
//
// Each screen is a view of internal/engine. The start screen, the history and the search for a
// student are here. The rest is in ui/internal, where imports point down this list:
//
//	screen/…  class, reading, newcheck, library, community, requests, settings
//	viewer    one document with its marks, on its own pages or as text
//	review    a check that is open, and the dialogs that its two screens share
//	shell     the frame, dialogs, the choice of files, and work away from the UI thread
//	kit       theme, layouts and widgets
//	typeset   lines of text, measured and drawn
//
// Widgets belong to the UI thread; the engine is called only away from it, through the functions
// in shell/work.go.
package ui

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/peerdetect/peerdetect/assets"
	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/ui/internal/hush"
	"github.com/peerdetect/peerdetect/ui/internal/screen/requests"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

func init() { hush.End() }

// Run opens the window on the home at dir, or on the usual one when dir is empty, and returns
// when the user quits or ctx ends. Call it once, from the main goroutine.
func Run(ctx context.Context, dir string) error {
	if err := findDisplay(); err != nil {
		return err
	}
	app.SetMetadata(fyne.AppMetadata{
		Name: shell.ProgramName, Version: engine.Version(),
		Icon: fyne.NewStaticResource("icon.png", assets.Icon), Migrations: map[string]bool{"fyneDo": true},
	})
	w := newProgram(ctx, app.NewWithID("")) // with an id, the toolkit would keep files outside the home
	// The toolkit queues the saving of its preferences while it closes its queue, and now and then
	// waits for that for ever. We keep none, so there is nothing to save.
	if lifecycle, ok := w.App.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		lifecycle.SetOnStoppedHookExecuted(nil)
	}
	err := w.Open(dir)
	if err == nil {
		w.checks.WatchRequests(func() { requests.Show(w.checks) })
	}
	stop := context.AfterFunc(ctx, func() { fyne.Do(w.App.Quit) })
	w.ShowAndRun()
	stop()
	return errors.Join(err, w.Shut())
}
