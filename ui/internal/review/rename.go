package review

import (
	"context"

	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// AskToRename asks for a stored check's new name.
func (c *Checks) AskToRename(id, name string) {
	w := c.Window
	field := kit.NewEntry("", name)
	w.Ask(w.T("Name of this check"), w.T("Save"), func(d *shell.Dialog) {
		name := field.Text
		d.Run(func(ctx context.Context) error { return w.Engine.RenameCheck(ctx, id, name) }, func() {
			if c.Forget(id); w.Screen.Section == shell.ResultsSection {
				c.Open(id)
			} else {
				w.ShowAgain()
			}
		})
	}, field).Focus(field)
}

// AskToDelete erases a stored check, once the user has confirmed it.
func (c *Checks) AskToDelete(id, name string) {
	w := c.Window
	w.Confirm(w.T("Delete %s?", name), w.T("Its evidence, your notes and the copies of its files are erased for good. Your library is not touched."),
		w.T("Delete"), func(ctx context.Context) error { return w.Engine.RemoveCheck(ctx, id) }, func() {
			c.Forget(id)
			w.Screens.ShowHistory()
		})
}
