package settings

import (
	"context"
	"strings"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// showAllSettings edits any setting by its key, for when IT staff say what to put there.
func showAllSettings(w *shell.Window) {
	var entries []config.Entry
	list := kit.NewTable(46, []kit.TableColumn{{Weight: 2.2}, {Weight: 1}}, func(i int) []kit.Cell {
		return []kit.Cell{{Text: entries[i].Key, Under: w.Message(entries[i].About)}, {Text: entries[i].Value, Color: kit.ColorAccent}}
	})
	d := w.Tell(w.T("All settings"), kit.Hint(w.T("Most people need none of these. Your IT staff may ask you to change one.")), kit.Tall(368, kit.SheetOf(list)))
	refresh := func() {
		shell.Load(d.Ctx, w, func(context.Context) ([]config.Entry, error) { return w.Engine.Home().List() }, func(loaded []config.Entry) {
			entries = loaded
			list.SetRows(len(entries), "")
		})
	}
	list.Open = func(i int) { askForSetting(w, entries[i], refresh) }
	refresh()
}

func askForSetting(w *shell.Window, setting config.Entry, done func()) {
	value := kit.NewEntry("", setting.Value)
	w.Ask(setting.Key, w.T("Save"), func(d *shell.Dialog) {
		text := value.Text
		if text == setting.Value { // which, for a secret, is not the value
			d.Close()
			return
		}
		d.Run(func(context.Context) error { return w.Engine.Home().Set(setting.Key, text) }, func() {
			if strings.HasPrefix(setting.Key, "network.") {
				w.StayOnline()
			}
			w.ReloadSettings(w.ShowAgain)
			done()
		})
	}, kit.Paragraph(w.Sentence(setting.About)), value, kit.Hint(w.T("Leave it empty to return to the default."))).Focus(value)
}
