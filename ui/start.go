package ui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/screen/community"
	"github.com/peerdetect/peerdetect/ui/internal/screen/newcheck"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

const recentChecks = 3

func (w *program) ShowStart() {
	w.ShowScreen(func(ctx context.Context) shell.Screen {
		logo := canvas.NewImageFromResource(w.App.Icon())
		logo.SetMinSize(fyne.NewSquareSize(64))
		name := kit.NewLabel(shell.ProgramName, kit.TextStyle{Size: 28, Bold: true, Color: kit.ColorText}, 1)
		recent := kit.Column(kit.Near)
		shell.Load(ctx, w.Window, w.Engine.History, func(checks []library.CheckSummary) { w.listRecent(recent, checks) })
		return shell.Screen{Section: shell.StartSection, Content: kit.Centred(kit.TilesWidth, kit.Column(20,
			kit.Grow(),
			kit.Row(kit.Apart, logo, kit.Grow(kit.Column(0, name,
				kit.Paragraph(w.T("See, passage by passage, what a submission shares with classmates, your library, colleagues and the web.")).In(kit.ColorMuted)))),
			kit.Panes(kit.Apart,
				kit.LargeTile(theme.FolderOpenIcon(), w.T("Check files"),
					w.T("Choose files, a folder or the zip from your course page, or drop them on this window."), w.PickForCheck),
				kit.LargeTile(theme.MediaPlayIcon(), w.T("Try the sample"),
					w.T("A small, fictional class shows what the results look like. It needs no set-up."), func() { newcheck.TrySample(w.checks) }),
				kit.LargeTile(theme.AccountIcon(), w.T("Join a community"),
					w.T("Paste a colleague's invitation to compare with what they share. Checking works without one."), func() { community.AskToJoin(w.Window) })),
			recent,
			kit.Hint(w.T("Your students' work stays on this computer unless you publish it or ask for a web search.")),
			kit.Grow()))}
	})
}

func (w *program) listRecent(place *fyne.Container, checks []library.CheckSummary) {
	if len(checks) == 0 {
		return
	}
	list := kit.Column(0)
	for i, c := range checks[:min(len(checks), recentChecks)] {
		if i > 0 {
			list.Add(kit.Rule())
		}
		about := kit.Hint(kit.Dotted(w.N("%d submission", "%d submissions", c.Submissions), w.DateTime(c.Created))).Unbroken()
		list.Add(kit.NewTile(kit.Inset(10, kit.Apart, kit.Row(kit.Apart, kit.Grow(kit.Line(c.Name)), about)), func() { w.checks.Open(c.ID) }))
	}
	kit.Fill(place, kit.Heading(w.T("Recent checks")), kit.SheetOf(list))
}
