package review

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// Earlier reports whether this is a result that a later one has replaced. It can only be read.
func (r *Review) Earlier() bool { return r.Check != nil && r.Check.ReplacedBy != "" }

// EarlierBanner says so of an earlier result, and leads to the present one.
func (r *Review) EarlierBanner() []fyne.CanvasObject {
	if !r.Earlier() {
		return nil
	}
	w, present := r.Window, r.Check.ReplacedBy
	return []fyne.CanvasObject{kit.Warning(w.T("This is an earlier result, replaced on %s. It can be read, but not changed.", w.DateTime(r.Check.Replaced)),
		kit.NewButton(w.T("Open the present result"), nil, func() {
			w.CloseDialogs()
			r.Checks.Open(present)
		}).Quiet())}
}

// ShowEarlier lists the results that checking again has replaced.
func (r *Review) ShowEarlier() {
	w, id := r.Window, r.Check.ID
	shell.Load(w.Ctx, w, func(ctx context.Context) ([]library.EarlierResult, error) { return w.Engine.EarlierResults(ctx, id) }, func(all []library.EarlierResult) {
		var rows []fyne.CanvasObject
		for _, earlier := range all {
			rows = append(rows, kit.Row(kit.Near, kit.Grow(kit.Line(w.T("As it was until %s", w.DateTime(earlier.Replaced)))), kit.NewButton(w.T("Open"), nil, func() {
				w.CloseDialogs()
				r.Checks.Open(earlier.ID)
			})))
		}
		w.Tell(w.T("Earlier results"), shell.Scrolled(360, rows...))
	})
}
