package ui

import (
	"context"
	"errors"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/report"
)

// window is the frame around the screens, and what they share.
type window struct {
	fyne.Window
	report.Labels
	app fyne.App

	engine   *engine.Engine
	ctx      context.Context
	cancel   context.CancelFunc
	jobs     sync.WaitGroup
	settings config.Settings
	copies   openedCopies

	rail, body, notices *fyne.Container
	screen              screen
	leave               context.CancelFunc // ends the screen's context
	build               func(context.Context) screen
	dialogs             []*dialog

	review  *review // the check that was looked at last; may be nil
	running *review // the check under way; may be nil
	folder  string  // where files were last picked
	tray    *fyne.Menu

	settingChanges queue
	stays          queue // of the peer; a new one starts when the last has ended
	goOffline      context.CancelFunc
	offline        error // why the peer could not start
}

// screen is what fills the window beside the rail.
type screen struct {
	section section
	content fyne.CanvasObject
	// These may be nil.
	typed   func(*fyne.KeyEvent)
	dropped func(paths []string) // by default dropped files start a new check
	search  fyne.Focusable
}

func newWindow(ctx context.Context, app fyne.App) *window {
	w := &window{
		Window: app.NewWindow(programName), Labels: report.NewLabels(""), app: app,
		rail: column(tight), body: container.NewStack(), notices: column(0), leave: func() {}, goOffline: func() {},
	}
	w.ctx, w.cancel = context.WithCancel(ctx)
	least := newPicture(1020, 600, func(*pen, fyne.Size) {})
	frame := panes(0, on(colorRail, 0, wide(railWidth, inset(12, 6, w.rail))), grow(column(0, grow(w.body), w.notices)))
	w.SetContent(container.NewStack(frame, least))
	w.SetPadded(false)
	w.SetMaster()
	w.Resize(fyne.NewSize(1300, 690)) // leaves a 1366x768 screen its title bar and task bar
	w.CenterOnScreen()
	w.SetCloseIntercept(w.closeAsked)
	w.SetOnClosed(w.cancel) // once it has stopped, the toolkit would run fyne.Do's functions on any goroutine
	w.SetOnDropped(w.dropped)
	w.Canvas().SetOnTypedKey(w.typed)
	for key, do := range map[fyne.KeyName]func(){
		fyne.KeyQ: w.quit,
		fyne.KeyO: w.unlessBusy(w.pickForCheck),
		fyne.KeyF: w.unlessBusy(w.focusSearch),
	} {
		w.Canvas().AddShortcut(&desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}, func(fyne.Shortcut) { do() })
	}
	return w
}

// open opens the home and the first screen. An error is shown too, since someone who started
// the program from its icon has no terminal to read it in.
func (w *window) open(dir string) (err error) {
	if w.engine, err = engine.Open(w.ctx, dir); err == nil {
		w.settings, err = w.engine.Home().Settings()
	}
	w.applyLooks()
	if err != nil {
		w.show(func(context.Context) screen { return w.failedScreen(err) })
		return err
	}
	w.stayOnline()
	w.addTray()
	w.showStart()
	return nil
}

// shut stops all jobs and closes the home.
func (w *window) shut() error {
	w.cancel()
	w.jobs.Wait()
	err := w.copies.remove()
	if w.engine != nil {
		err = errors.Join(err, w.engine.Close())
	}
	return err
}

// show replaces the screen. The context that build gets ends when the screen is left.
func (w *window) show(build func(context.Context) screen) {
	w.leave()
	w.Canvas().Unfocus()
	var ctx context.Context
	ctx, w.leave = context.WithCancel(w.ctx)
	w.build, w.screen = build, build(ctx)
	fill(w.body, w.screen.content)
	w.drawRail()
}

func (w *window) showAgain() { w.show(w.build) }

func (w *window) typed(key *fyne.KeyEvent) {
	switch {
	case len(w.dialogs) > 0:
		w.dialogs[len(w.dialogs)-1].typed(key)
	case w.screen.typed != nil:
		w.screen.typed(key)
	}
}

func (w *window) dropped(_ fyne.Position, items []fyne.URI) {
	paths := make([]string, len(items))
	for i, item := range items {
		paths[i] = item.Path()
	}
	take := w.screen.dropped
	if len(w.dialogs) > 0 {
		take = w.dialogs[len(w.dialogs)-1].dropped
	} else if take == nil && w.screen.section != nowhere {
		take = w.showNewCheck
	}
	if take != nil && len(paths) > 0 {
		take(paths)
	}
}

// unlessBusy returns a function that does nothing while a dialog is open, or no home is.
func (w *window) unlessBusy(do func()) func() {
	return func() {
		if len(w.dialogs) == 0 && w.screen.section != nowhere {
			do()
		}
	}
}

func (w *window) focusSearch() {
	if w.screen.search != nil {
		w.Canvas().Focus(w.screen.search)
	}
}

// quit asks first when a check would be cut short.
func (w *window) quit() {
	if w.running == nil {
		w.app.Quit()
		return
	}
	w.Show()
	w.ask(w.T("A check is still running"), w.T("Stop it and quit"), func(*dialog) { w.app.Quit() },
		paragraph(w.T("If the class and your library have been searched, what was found so far is kept in History."))).dangerous()
}

// page lays a screen out under its heading.
func page(head fyne.CanvasObject, body ...fyne.CanvasObject) fyne.CanvasObject {
	return inset(apart, 20, column(12, append([]fyne.CanvasObject{head}, body...)...))
}

// pageHead is a screen's name and purpose, with its actions at the right.
func pageHead(name, purpose string, actions ...fyne.CanvasObject) fyne.CanvasObject {
	return row(near, append([]fyne.CanvasObject{grow(column(0, title(name), hint(purpose).upTo(2)))}, actions...)...)
}

// scrolling lets a column of cards be taller than the window.
func scrolling(content fyne.CanvasObject) *fyne.Container {
	return grow(container.NewVScroll(panes(0, grow(content), wide(12, grow()))))
}
