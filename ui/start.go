package ui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/library"
)

const (
	startWidth   = 890
	recentChecks = 3
)

func (w *window) showStart() {
	w.show(func(ctx context.Context) screen {
		logo := canvas.NewImageFromResource(w.app.Icon())
		logo.SetMinSize(fyne.NewSquareSize(64))
		name := newLabel(programName, textStyle{size: 28, bold: true, color: colorText}, 1)
		recent := column(near)
		load(ctx, w, w.engine.History, func(checks []library.CheckSummary) { w.listRecent(recent, checks) })
		return screen{section: startSection, content: centred(startWidth, column(20,
			grow(),
			row(apart, logo, grow(column(0, name,
				paragraph(w.T("See, passage by passage, what a submission shares with classmates, your library, colleagues and the web.")).in(colorMuted)))),
			panes(apart,
				startTile(theme.FolderOpenIcon(), w.T("Check files"),
					w.T("Choose files, a folder or the zip from your course page, or drop them on this window."), w.pickForCheck),
				startTile(theme.MediaPlayIcon(), w.T("Try the sample"),
					w.T("A small, fictional class shows what the results look like. It needs no set-up."), w.trySample),
				startTile(theme.AccountIcon(), w.T("Join a community"),
					w.T("Paste a colleague's invitation to compare with what they share. Checking works without one."), w.askToJoin)),
			recent,
			hint(w.T("Your students' work stays on this computer unless you publish it or ask for a web search.")),
			grow()))}
	})
}

func startTile(symbol fyne.Resource, name, about string, open func()) fyne.CanvasObject {
	head := newLabel(name, textStyle{size: 16, bold: true, color: colorText}, 1)
	return grow(sheetOf(newTile(inset(20, 20, column(near, row(0, icon(symbol, colorAccent, 32)), head, hint(about))), open)))
}

func (w *window) listRecent(place *fyne.Container, checks []library.CheckSummary) {
	if len(checks) == 0 {
		return
	}
	list := column(0)
	for i, c := range checks[:min(len(checks), recentChecks)] {
		if i > 0 {
			list.Add(rule())
		}
		about := hint(dotted(w.N("%d submission", "%d submissions", c.Submissions), w.DateTime(c.Created))).unbroken()
		list.Add(newTile(inset(10, apart, row(apart, grow(line(c.Name)), about)), func() { w.openCheck(c.ID) }))
	}
	fill(place, heading(w.T("Recent checks")), sheetOf(list))
}

// failedScreen is all that the window shows when the home cannot be opened.
func (w *window) failedScreen(err error) screen {
	return screen{section: nowhere, content: container.NewCenter(wide(dialogWidth, card(
		title(w.T("Your data could not be opened")), paragraph(w.explain(err)),
		row(near, grow(), newButton(w.T("Quit"), nil, w.quit).primary()))))}
}
