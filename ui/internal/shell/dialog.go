package shell

import (
	"context"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

const dialogWidth = 600

// Dialog asks one thing over the screen. Escape closes it and stops what it was doing; a
// failure is shown in it, so that nothing typed is lost.
type Dialog struct {
	w       *Window
	Ctx     context.Context
	cancel  context.CancelFunc
	overlay *fyne.Container
	buttons *fyne.Container
	Dismiss *kit.Button
	Action  *kit.Button // nil where there is nothing to confirm
	Problem *kit.Label
	Status  *kit.Label
	Meter   *kit.Meter
	dropped func(paths []string) // nil where files mean nothing
}

// Tell opens a dialog that can only be closed.
func (w *Window) Tell(name string, body ...fyne.CanvasObject) *Dialog {
	d := &Dialog{w: w, Problem: kit.Paragraph("").In(kit.ColorError).UpTo(5).Blank(), Status: kit.Hint("").UpTo(1).Blank(), Meter: kit.NewMeter()}
	d.Ctx, d.cancel = context.WithCancel(w.Ctx)
	d.Meter.Hide()
	d.Dismiss = kit.NewButton(w.T("Close"), nil, d.Close)
	d.buttons = kit.Row(kit.Near, kit.Grow(d.Status), d.Dismiss)
	content := kit.Column(kit.Apart, kit.NewLabel(name, kit.TextStyle{Size: 18, Bold: true, Color: kit.ColorText}, 2),
		kit.Column(12, body...), d.Problem, d.Meter.Picture, d.buttons)
	shade := kit.NewPicture(0, 0, func(p *kit.Pen, size fyne.Size) { p.Box(0, 0, size.Width, size.Height, color.NRGBA{A: 0x70}, 0) })
	d.overlay = container.NewStack(shade, container.NewCenter(kit.Wide(dialogWidth, kit.SheetOf(kit.Inset(20, kit.Margin, content)))))
	d.overlay.Resize(w.Canvas().Size())
	w.Canvas().Unfocus()
	w.Canvas().Overlays().Add(d.overlay)
	w.dialogs = append(w.dialogs, d)
	d.overlay.Refresh()
	return d
}

// Ask opens a dialog with one action.
func (w *Window) Ask(name, action string, confirmed func(*Dialog), body ...fyne.CanvasObject) *Dialog {
	d := w.Tell(name, body...)
	d.Dismiss.SetText(w.T("Cancel"))
	d.Action = kit.NewButton(action, nil, func() { confirmed(d) }).Primary()
	d.buttons.Add(d.Action)
	return d
}

// Confirm asks before something that cannot be undone, and then does it.
func (w *Window) Confirm(name, consequence, action string, change func(context.Context) error, done func()) {
	w.Ask(name, action, func(d *Dialog) { d.Run(change, done) }, kit.Paragraph(consequence)).Dangerous()
}

// Dangerous keeps Enter from confirming unless the button has the focus.
func (d *Dialog) Dangerous() {
	d.Action.Importance = widget.DangerImportance
	d.Action.Refresh()
}

// Focus puts the keyboard's focus in a field.
func (d *Dialog) Focus(on fyne.Focusable) *Dialog {
	d.w.Canvas().Focus(on)
	return d
}

// Close stops the dialog's work, and closes it with those above it.
func (d *Dialog) Close() {
	d.cancel()
	d.w.Canvas().Overlays().Remove(d.overlay)
	if i := slices.Index(d.w.dialogs, d); i >= 0 {
		for _, above := range d.w.dialogs[i:] { // the toolkit has removed them too
			above.cancel()
		}
		d.w.dialogs = d.w.dialogs[:i]
	}
}

func (d *Dialog) typed(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyEscape:
		d.Close()
	case key.Name != fyne.KeyReturn && key.Name != fyne.KeyEnter:
	case d.Action == nil:
		d.Close()
	case d.Action.Importance != widget.DangerImportance:
		d.Action.Tapped(nil)
	}
}

// Run does the dialog's work, and closes it when that went well.
func (d *Dialog) Run(work func(context.Context) error, done func()) {
	d.Problem.Set("")
	d.Status.Set(d.w.T("Working…"))
	d.Action.Disable()
	d.w.Spawn(func() {
		err := work(d.Ctx)
		Do(d.w.Ctx, func() {
			if err == nil {
				d.Close()
				done() // even if the dialog was closed too late to stop the work
				return
			}
			d.Status.Set("")
			d.Meter.Hide()
			d.Action.Enable()
			d.Problem.Set(d.w.Explain(err))
		})
	})
}

// Watcher shows a job's progress in the dialog.
func (d *Dialog) Watcher() progress.Watcher {
	return d.watch(func(p progress.Report) string {
		if p.Total == 0 {
			return d.w.T("Working…")
		}
		return d.w.T("%s of %s", d.w.Number(p.Done), d.w.Number(p.Total))
	})
}

func (d *Dialog) watch(status func(progress.Report) string) progress.Watcher {
	return progress.Watcher{Progress: Throttled(d.Ctx, func(p progress.Report) {
		if d.Action.Disabled() {
			kit.SetVisible(d.Meter.Picture, p.Total > 0)
			d.Meter.Set(float64(p.Done) / float64(max(p.Total, 1)))
			d.Status.Set(status(p))
		}
	})}
}

// TakeDropped makes files that are dropped on the window the dialog's answer.
func (d *Dialog) TakeDropped(picked func(paths []string)) {
	d.dropped = func(paths []string) {
		d.Close()
		picked(paths)
	}
}

// Scrolled keeps a dialog's long list within the window.
func Scrolled(height float32, objects ...fyne.CanvasObject) fyne.CanvasObject {
	content := kit.Column(kit.Near, objects...)
	if kit.HeightAt(content, dialogWidth-2*kit.Margin) <= height {
		return content
	}
	return kit.Tall(height, container.NewVScroll(kit.Row(0, kit.Grow(content), kit.Wide(kit.Apart, kit.Grow()))))
}

// CloseDialogs closes every dialog.
func (w *Window) CloseDialogs() {
	if len(w.dialogs) > 0 {
		w.dialogs[0].Close()
	}
}

// Asking reports whether a dialog is open.
func (w *Window) Asking() bool { return len(w.dialogs) > 0 }
