package ui

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
)

func (w *window) showHistory() {
	w.show(func(ctx context.Context) screen {
		var all, checks []library.CheckSummary
		list := newTable(44, []tableColumn{
			{title: w.T("Name"), weight: 1}, {title: w.T("Date"), width: 180},
			{title: w.T("Submissions"), width: 130}, {title: w.T("Status"), width: 220},
		}, func(i int) []cell {
			c, status := checks[i], cell{text: w.T("Complete"), color: colorMuted}
			if c.Incomplete {
				status = cell{text: w.T("Incomplete"), icon: theme.WarningIcon(), color: colorWarning}
			}
			return []cell{{text: c.Name, bold: true}, {text: w.DateTime(c.Created)}, {text: w.Number(c.Submissions)}, status}
		})
		list.open = func(i int) { w.openCheck(checks[i].ID) }
		list.menu = func(i int) []*fyne.MenuItem { return w.historyMenu(checks[i]) }
		search := newEntry(w.T("Search"), "")
		search.OnChanged = func(query string) {
			checks = slices.DeleteFunc(slices.Clone(all), func(c library.CheckSummary) bool {
				return !strings.Contains(result.FoldName(c.Name), result.FoldName(query))
			})
			if len(all) == 0 {
				list.show(0, w.T("No checks yet. Each one is kept here with its evidence, until you delete it."))
			} else {
				list.show(len(checks), w.T("Nothing fits this search."))
			}
		}
		load(ctx, w, w.engine.History, func(loaded []library.CheckSummary) {
			all = loaded
			search.OnChanged(search.Text)
		})
		return screen{section: historySection, search: search, content: page(
			pageHead(w.T("History"), w.T("A check reopens with the same evidence, even after its sources have changed or gone."),
				newButton(w.T("Find a student"), theme.SearchIcon(), func() { w.showStudent("") }),
				newButton(w.T("Check files"), theme.ContentAddIcon(), w.pickForCheck).primary()),
			grow(sheetOf(column(0, inset(near, 12, row(0, wide(280, search))), rule(), grow(list)))))}
	})
}

func (w *window) historyMenu(c library.CheckSummary) []*fyne.MenuItem {
	busy := w.running != nil && w.running.check != nil && w.running.check.ID == c.ID
	return []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Open"), func() { w.openCheck(c.ID) }),
		{Label: w.T("Add late submissions…"), Disabled: busy, Action: func() { w.loadCheck(c.ID, (*review).pickLate) }},
		{Label: w.T("Rename…"), Disabled: busy, Action: func() { w.askToRename(c.ID, c.Name) }},
		{Label: w.T("Delete…"), Disabled: busy, Action: func() { w.askToDelete(c.ID, c.Name) }},
	}
}

func (w *window) askToRename(id, name string) {
	field := newEntry("", name)
	w.ask(w.T("Name of this check"), w.T("Save"), func(d *dialog) {
		name := field.Text
		d.run(func(ctx context.Context) error { return w.engine.RenameCheck(ctx, id, name) }, func() {
			if w.forget(id); w.screen.section == resultsSection {
				w.openCheck(id)
			} else {
				w.showAgain()
			}
		})
	}, field).focus(field)
}

func (w *window) askToDelete(id, name string) {
	w.confirm(w.T("Delete %s?", name), w.T("Its evidence, your notes and the copies of its files are erased for good. Your library is not touched."),
		w.T("Delete"), func(ctx context.Context) error { return w.engine.RemoveCheck(ctx, id) }, func() {
			w.forget(id)
			w.showHistory()
		})
}
