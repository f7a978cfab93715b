package ui

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/screen/newcheck"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

func (w *program) ShowHistory() {
	w.ShowScreen(func(ctx context.Context) shell.Screen {
		var all, checks []library.CheckSummary
		list := kit.NewTable(44, []kit.TableColumn{
			{Title: w.T("Name"), Weight: 1}, {Title: w.T("Date"), Width: 180},
			{Title: w.T("Submissions"), Width: 130}, {Title: w.T("Status"), Width: 220},
		}, func(i int) []kit.Cell {
			c, status := checks[i], kit.Cell{Text: w.T("Complete"), Color: kit.ColorMuted}
			if c.Incomplete {
				status = kit.Cell{Text: w.T("Incomplete"), Icon: theme.WarningIcon(), Color: kit.ColorWarning}
			}
			return []kit.Cell{{Text: c.Name, Bold: true}, {Text: w.DateTime(c.Created)}, {Text: w.Number(c.Submissions)}, status}
		})
		list.Open = func(i int) { w.checks.Open(checks[i].ID) }
		list.Menu = func(i int) []*fyne.MenuItem { return w.historyMenu(checks[i]) }
		search := kit.NewEntry(w.T("Search"), "")
		search.OnChanged = func(query string) {
			checks = slices.DeleteFunc(slices.Clone(all), func(c library.CheckSummary) bool {
				return !strings.Contains(person.Fold(c.Name), person.Fold(query))
			})
			if len(all) == 0 {
				list.SetRows(0, w.T("No checks yet. Each one is kept here with its evidence, until you delete it."))
			} else {
				list.SetRows(len(checks), w.T("Nothing fits this search."))
			}
		}
		shell.Load(ctx, w.Window, w.Engine.History, func(loaded []library.CheckSummary) {
			all = loaded
			search.OnChanged(search.Text)
		})
		return shell.Screen{Section: shell.HistorySection, Search: search, Content: kit.Page(
			kit.PageHead(w.T("History"), w.T("A check reopens with the same evidence, even after its sources have changed or gone."),
				kit.NewButton(w.T("Find a student"), theme.SearchIcon(), func() { w.ShowStudent("") }),
				kit.NewButton(w.T("Check files"), theme.ContentAddIcon(), w.PickForCheck).Primary()),
			kit.Grow(kit.SheetOf(kit.Column(0, kit.Inset(kit.Near, 12, kit.Row(0, kit.Wide(280, search))), kit.Rule(), kit.Grow(list)))))}
	})
}

func (w *program) historyMenu(c library.CheckSummary) []*fyne.MenuItem {
	busy := w.checks.Running != nil && w.checks.Running.Check != nil && w.checks.Running.Check.ID == c.ID
	return []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Open"), func() { w.checks.Open(c.ID) }),
		{Label: w.T("Add late submissions…"), Disabled: busy, Action: func() { w.checks.Load(c.ID, newcheck.PickLate) }},
		{Label: w.T("Check again…"), Disabled: busy, Action: func() { w.checks.Load(c.ID, newcheck.ShowAgain) }},
		{Label: w.T("Rename…"), Disabled: busy, Action: func() { w.checks.AskToRename(c.ID, c.Name) }},
		{Label: w.T("Delete…"), Disabled: busy, Action: func() { w.checks.AskToDelete(c.ID, c.Name) }},
	}
}
