package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/web"
)

// partsView is the web search's control table, for while it runs: each part, and who has it.
type partsView struct {
	w     *window
	parts []web.Part
	open  *button
	table *table
}

func (w *window) newPartsView() *partsView {
	v := &partsView{w: w}
	v.table = newTable(32, []tableColumn{
		{title: w.T("Part"), width: 80}, {title: w.T("Service"), weight: 1}, {title: w.T("Status"), weight: 1}, {title: w.T("Who has it"), weight: 1.3},
	}, v.cells)
	v.open = newButton(w.T("Who is searching"), nil, func() { w.tell(w.T("Who is searching"), tall(355, sheetOf(v.table))) }).quiet()
	v.open.Hide()
	return v
}

func (v *partsView) set(parts []web.Part) {
	v.parts = parts
	setVisible(v.open, len(parts) > 0)
	v.table.show(len(parts), "")
}

func (v *partsView) cells(i int) []cell {
	w, part := v.w, v.parts[i]
	holder := part.Holder
	if holder == "" && part.State != web.Waiting {
		holder = w.T("This computer")
	}
	state := func(text string, symbol fyne.Resource, tint fyne.ThemeColorName) []cell {
		return []cell{{text: w.Number(i + 1)}, {text: part.Provider}, {text: text, icon: symbol, color: tint}, {text: holder}}
	}
	switch part.State {
	case web.Taken:
		return state(w.T("Searching…"), theme.SearchIcon(), colorAccent)
	case web.Done:
		return state(w.T("Finished"), theme.ConfirmIcon(), colorGood)
	case web.Failed:
		return state(w.T("Failed"), theme.ErrorIcon(), colorError)
	}
	return state(w.T("Waiting"), theme.HistoryIcon(), colorMuted)
}
