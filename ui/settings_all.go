package ui

import (
	"context"
	"strings"

	"github.com/peerdetect/peerdetect/internal/config"
)

// showAllSettings edits any setting by its key, for when IT staff say what to put there.
func (w *window) showAllSettings() {
	var entries []config.Entry
	list := newTable(46, []tableColumn{{weight: 2.2}, {weight: 1}}, func(i int) []cell {
		return []cell{{text: entries[i].Key, under: w.Message(entries[i].About)}, {text: entries[i].Value, color: colorAccent}}
	})
	d := w.tell(w.T("All settings"), hint(w.T("Most people need none of these. Your IT staff may ask you to change one.")), tall(368, sheetOf(list)))
	refresh := func() {
		load(d.ctx, w, func(context.Context) ([]config.Entry, error) { return w.engine.Home().List() }, func(loaded []config.Entry) {
			entries = loaded
			list.show(len(entries), "")
		})
	}
	list.open = func(i int) { w.askForSetting(entries[i], refresh) }
	refresh()
}

func (w *window) askForSetting(setting config.Entry, done func()) {
	value := newEntry("", setting.Value)
	w.ask(setting.Key, w.T("Save"), func(d *dialog) {
		text := value.Text
		if text == setting.Value { // which, for a secret, is not the value
			d.close()
			return
		}
		d.run(func(context.Context) error { return w.engine.Home().Set(setting.Key, text) }, func() {
			if strings.HasPrefix(setting.Key, "network.") {
				w.stayOnline()
			}
			w.reloadSettings(w.showAgain)
			done()
		})
	}, paragraph(w.sentence(setting.About)), value, hint(w.T("Leave it empty to return to the default."))).focus(value)
}
