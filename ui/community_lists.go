package ui

import (
	"cmp"
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/peer"
)

// liveList is a titled table of items that are fetched again and again while ctx lasts.
func liveList[T any](ctx context.Context, w *window, name, whenEmpty string, columns []tableColumn,
	get func(context.Context) ([]T, error), cells func(T) []cell, menu func(T) []*fyne.MenuItem,
) fyne.CanvasObject {
	var items []T
	list := newTable(48, columns, func(i int) []cell { return cells(items[i]) })
	if menu != nil {
		list.menu = func(i int) []*fyne.MenuItem { return menu(items[i]) }
	}
	list.show(0, w.T("Looking…"))
	watch(ctx, w, get, func(fetched []T, err error) {
		if items = fetched; err != nil {
			list.show(0, w.explain(err))
		} else {
			list.show(len(items), whenEmpty)
		}
	})
	return sheetOf(column(0, inset(10, 12, heading(name)), rule(), grow(list)))
}

func (w *window) memberList(ctx context.Context, c library.Community) fyne.CanvasObject {
	var menu func(peer.Member) []*fyne.MenuItem
	if c.Admin {
		menu = func(m peer.Member) []*fyne.MenuItem {
			return []*fyne.MenuItem{
				{Label: w.T("Make an administrator…"), Disabled: m.Admin, Action: func() {
					w.changeMember(c, m, w.T("Make %s an administrator?", m.Name),
						w.T("They will be able to invite and remove members, you included."), w.T("Make an administrator"), w.engine.Promote)
				}},
				{Label: w.T("Remove from the community…"), Disabled: m.You, Action: func() {
					w.changeMember(c, m, w.T("Remove %s?", m.Name),
						w.T("They lose access to the community, and what they published is no longer searched."), w.T("Remove"), w.engine.Revoke)
				}},
			}
		}
	}
	return liveList(ctx, w, w.T("Members"), "", []tableColumn{{weight: 1}, {width: 170}},
		func(ctx context.Context) ([]peer.Member, error) { return w.engine.Members(ctx, c.ID) },
		func(m peer.Member) []cell {
			name, state := cell{text: m.Name, under: w.T("joined on %s", w.Date(m.Joined.Local()))}, cell{text: w.T("Away"), icon: theme.RadioButtonIcon(), color: colorMuted}
			if m.Admin {
				name.under = dotted(w.T("Administrator"), name.under)
			}
			if m.You {
				state = cell{text: w.T("You"), icon: theme.AccountIcon(), color: colorAccent}
			} else if m.Online {
				state = cell{text: w.T("Online"), icon: theme.ConfirmIcon(), color: colorGood}
			}
			return []cell{name, state}
		}, menu)
}

func (w *window) changeMember(c library.Community, m peer.Member, question, consequence, action string,
	change func(ctx context.Context, community, member string) (engine.Change, error),
) {
	var outcome engine.Change
	w.confirm(question, consequence, action, func(ctx context.Context) (err error) {
		outcome, err = change(ctx, c.ID, m.ID)
		return err
	}, func() {
		if w.showCommunity(c.ID); outcome.Untold {
			w.notify(w.T("Done. No colleague is online now; they will hear of it when one is."))
		}
	})
}

func (w *window) keyList(ctx context.Context, c library.Community) fyne.CanvasObject {
	return liveList(ctx, w, w.T("What is published"), w.T("Nothing yet. You can publish from your library."), []tableColumn{{weight: 1}},
		func(ctx context.Context) ([]engine.KeyUse, error) {
			list, err := w.engine.Keys(ctx, c.ID, "")
			return list.Keys, err
		},
		func(k engine.KeyUse) []cell {
			return []cell{{text: keyName(k.Key), under: dotted(w.N("%d document", "%d documents", k.Documents), strings.Join(k.Owners, ", "))}}
		}, nil)
}

func (w *window) downloadList(ctx context.Context, c library.Community) fyne.CanvasObject {
	return liveList(ctx, w, w.T("Who downloaded your documents"), w.T("Nobody so far."), []tableColumn{{weight: 1}},
		func(ctx context.Context) ([]library.Access, error) { return w.engine.Downloads(ctx, c.ID) },
		func(a library.Access) []cell {
			return []cell{{text: cmp.Or(a.Title, w.T("A document that you have since removed")), under: dotted(a.Name, w.DateTime(a.Time))}}
		}, nil)
}
