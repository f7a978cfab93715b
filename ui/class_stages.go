package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
)

const mostUnverified = 30

// stageChips say where the check looked, and how that went.
func (r *review) stageChips() []fyne.CanvasObject {
	var chips []fyne.CanvasObject
	for _, stage := range r.check.Stages {
		symbol, tint := stageLook(stage.Status)
		name := newLabel(r.w.Origin(stage.Name), textStyle{size: 13, bold: true, color: colorText}, 1).unbroken()
		chips = append(chips, grow(sheetOf(newTile(
			inset(6, 10, row(6, icon(symbol, tint, 18), name, grow(hint(r.w.Status(stage.Status)).upTo(1).in(tint)))), r.showStages))))
	}
	return chips
}

func stageLook(status result.Status) (fyne.Resource, fyne.ThemeColorName) {
	switch status {
	case result.Complete:
		return theme.ConfirmIcon(), colorGood
	case result.Running:
		return theme.MoreHorizontalIcon(), colorAccent
	case result.Skipped:
		return theme.ContentRemoveIcon(), colorMuted
	case result.Partial:
		return theme.WarningIcon(), colorWarning
	}
	return theme.ErrorIcon(), colorError
}

func (r *review) showStages() {
	w := r.w
	var parts []fyne.CanvasObject
	for _, stage := range r.check.Stages {
		symbol, tint := stageLook(stage.Status)
		parts = append(parts, row(near, icon(symbol, tint, 18), heading(w.Origin(stage.Name)).unbroken(), grow(line(w.Status(stage.Status)).in(tint))))
		if stage.Detail != "" {
			parts = append(parts, paragraph(w.sentence(stage.Detail)))
		}
		if n := len(stage.Unverified); n > 0 {
			parts = append(parts, hint(w.N("%d possible source could not be compared, and does not count:",
				"%d possible sources could not be compared, and do not count:", n)))
		}
		for _, u := range stage.Unverified[:min(len(stage.Unverified), mostUnverified)] {
			about := column(0, line(cmp.Or(u.Title, u.Location)), hint(dotted(u.Location, w.Message(u.Reason))).upTo(2))
			parts = append(parts, newTile(inset(2, near, about), func() { w.openPage(u.Location) }))
		}
		if more := len(stage.Unverified) - mostUnverified; more > 0 {
			parts = append(parts, hint(w.T("and %d more", more)))
		}
	}
	w.tell(w.T("What was searched"), scrolled(400, parts...))
}
