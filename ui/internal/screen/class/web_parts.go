package class

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/web"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// partsView is the web search's control table, for while it runs: each part, and who has it.
type partsView struct {
	w     *shell.Window
	parts []web.Part
	open  *kit.Button
	table *kit.Table
}

func newPartsView(w *shell.Window) *partsView {
	v := &partsView{w: w}
	v.table = kit.NewTable(32, []kit.TableColumn{
		{Title: w.T("Part"), Width: 80}, {Title: w.T("Service"), Weight: 1}, {Title: w.T("Status"), Weight: 1}, {Title: w.T("Who has it"), Weight: 1.3},
	}, v.cells)
	v.open = kit.NewButton(w.T("Who is searching"), nil, func() { w.Tell(w.T("Who is searching"), kit.Tall(355, kit.SheetOf(v.table))) }).Quiet()
	v.open.Hide()
	return v
}

func (v *partsView) set(parts []web.Part) {
	v.parts = parts
	kit.SetVisible(v.open, len(parts) > 0)
	v.table.SetRows(len(parts), "")
}

func (v *partsView) cells(i int) []kit.Cell {
	w, part := v.w, v.parts[i]
	holder := part.Holder
	if holder == "" && part.State != web.Waiting {
		holder = w.T("This computer")
	}
	state := func(text string, symbol fyne.Resource, tint fyne.ThemeColorName) []kit.Cell {
		return []kit.Cell{{Text: w.Number(i + 1)}, {Text: part.Provider}, {Text: text, Icon: symbol, Color: tint}, {Text: holder}}
	}
	switch part.State {
	case web.Taken:
		return state(w.T("Searching…"), theme.SearchIcon(), kit.ColorAccent)
	case web.Done:
		return state(w.T("Finished"), theme.ConfirmIcon(), kit.ColorGood)
	case web.Failed:
		return state(w.T("Failed"), theme.ErrorIcon(), kit.ColorError)
	}
	return state(w.T("Waiting"), theme.HistoryIcon(), kit.ColorMuted)
}
