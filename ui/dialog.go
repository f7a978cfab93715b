package ui

import (
	"context"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/peerdetect/peerdetect/internal/engine"
)

const dialogWidth = 600

// dialog asks one thing over the screen. Escape closes it and stops what it was doing; a
// failure is shown in it, so that nothing typed is lost.
type dialog struct {
	w       *window
	ctx     context.Context
	cancel  context.CancelFunc
	overlay *fyne.Container
	buttons *fyne.Container
	dismiss *button
	action  *button // nil where there is nothing to confirm
	problem *label
	status  *label
	meter   *meter
	dropped func(paths []string) // nil where files mean nothing
}

// tell opens a dialog that can only be closed.
func (w *window) tell(name string, body ...fyne.CanvasObject) *dialog {
	d := &dialog{w: w, problem: paragraph("").in(colorError).upTo(5).blank(), status: hint("").upTo(1).blank(), meter: newMeter()}
	d.ctx, d.cancel = context.WithCancel(w.ctx)
	d.meter.Hide()
	d.dismiss = newButton(w.T("Close"), nil, d.close)
	d.buttons = row(near, grow(d.status), d.dismiss)
	content := column(apart, newLabel(name, textStyle{size: 18, bold: true, color: colorText}, 2),
		column(12, body...), d.problem, d.meter.picture, d.buttons)
	shade := newPicture(0, 0, func(p *pen, size fyne.Size) { p.box(0, 0, size.Width, size.Height, color.NRGBA{A: 0x70}, 0) })
	d.overlay = container.NewStack(shade, container.NewCenter(wide(dialogWidth, sheetOf(inset(20, margin, content)))))
	d.overlay.Resize(w.Canvas().Size())
	w.Canvas().Unfocus()
	w.Canvas().Overlays().Add(d.overlay)
	w.dialogs = append(w.dialogs, d)
	d.overlay.Refresh()
	return d
}

// ask opens a dialog with one action.
func (w *window) ask(name, action string, confirmed func(*dialog), body ...fyne.CanvasObject) *dialog {
	d := w.tell(name, body...)
	d.dismiss.SetText(w.T("Cancel"))
	d.action = newButton(action, nil, func() { confirmed(d) }).primary()
	d.buttons.Add(d.action)
	return d
}

// confirm asks before something that cannot be undone, and then does it.
func (w *window) confirm(name, consequence, action string, change func(context.Context) error, done func()) {
	w.ask(name, action, func(d *dialog) { d.run(change, done) }, paragraph(consequence)).dangerous()
}

// dangerous keeps Enter from confirming unless the button has the focus.
func (d *dialog) dangerous() {
	d.action.Importance = widget.DangerImportance
	d.action.Refresh()
}

func (d *dialog) focus(on fyne.Focusable) *dialog {
	d.w.Canvas().Focus(on)
	return d
}

func (d *dialog) close() {
	d.cancel()
	d.w.Canvas().Overlays().Remove(d.overlay)
	if i := slices.Index(d.w.dialogs, d); i >= 0 {
		for _, above := range d.w.dialogs[i:] { // the toolkit has removed them too
			above.cancel()
		}
		d.w.dialogs = d.w.dialogs[:i]
	}
}

func (d *dialog) typed(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyEscape:
		d.close()
	case key.Name != fyne.KeyReturn && key.Name != fyne.KeyEnter:
	case d.action == nil:
		d.close()
	case d.action.Importance != widget.DangerImportance:
		d.action.Tapped(nil)
	}
}

// run does the dialog's work, and closes it when that went well.
func (d *dialog) run(work func(context.Context) error, done func()) {
	d.problem.set("")
	d.status.set(d.w.T("Working…"))
	d.action.Disable()
	d.w.spawn(func() {
		err := work(d.ctx)
		do(d.w.ctx, func() {
			if err == nil {
				d.close()
				done() // even if the dialog was closed too late to stop the work
				return
			}
			d.status.set("")
			d.meter.Hide()
			d.action.Enable()
			d.problem.set(d.w.explain(err))
		})
	})
}

// watcher shows a job's progress in the dialog.
func (d *dialog) watcher() engine.Watcher {
	return engine.Watcher{Progress: throttled(d.ctx, func(p engine.Progress) {
		if p.Total > 0 && d.action.Disabled() {
			setVisible(d.meter.picture, true)
			d.meter.set(float64(p.Done) / float64(p.Total))
			d.status.set(d.w.T("%s of %s", d.w.Number(p.Done), d.w.Number(p.Total)))
		}
	})}
}

// scrolled keeps a dialog's long list within the window.
func scrolled(height float32, objects ...fyne.CanvasObject) fyne.CanvasObject {
	content := column(near, objects...)
	if heightAt(content, dialogWidth-2*margin) <= height {
		return content
	}
	return tall(height, container.NewVScroll(row(0, grow(content), wide(apart, grow()))))
}

func (w *window) closeDialogs() {
	if len(w.dialogs) > 0 {
		w.dialogs[0].close()
	}
}
