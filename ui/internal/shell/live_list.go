package shell

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// LiveList is a titled table of items that are fetched again and again while ctx lasts.
func LiveList[T any](ctx context.Context, w *Window, name, whenEmpty string, columns []kit.TableColumn,
	get func(context.Context) ([]T, error), cells func(T) []kit.Cell, menu func(T) []*fyne.MenuItem,
) fyne.CanvasObject {
	var items []T
	list := kit.NewTable(48, columns, func(i int) []kit.Cell { return cells(items[i]) })
	if menu != nil {
		list.Menu = func(i int) []*fyne.MenuItem { return menu(items[i]) }
	}
	list.SetRows(0, w.T("Looking…"))
	Watch(ctx, w, get, func(fetched []T, err error) {
		if items = fetched; err != nil {
			list.SetRows(0, w.Explain(err))
		} else {
			list.SetRows(len(items), whenEmpty)
		}
	})
	return kit.SheetOf(kit.Column(0, kit.Inset(10, 12, kit.Heading(name)), kit.Rule(), kit.Grow(list)))
}
