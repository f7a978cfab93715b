package community

import (
	"cmp"
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/peer"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

func memberList(ctx context.Context, w *shell.Window, c library.Community) fyne.CanvasObject {
	var menu func(peer.Member) []*fyne.MenuItem
	if c.Admin {
		menu = func(m peer.Member) []*fyne.MenuItem {
			return []*fyne.MenuItem{
				{Label: w.T("Make an administrator…"), Disabled: m.Admin, Action: func() {
					changeMember(w, c, m, w.T("Make %s an administrator?", m.Name),
						w.T("They will be able to invite and remove members, you included."), w.T("Make an administrator"), w.Engine.Promote)
				}},
				{Label: w.T("Remove from the community…"), Disabled: m.You, Action: func() {
					changeMember(w, c, m, w.T("Remove %s?", m.Name),
						w.T("They lose access to the community, and what they published is no longer searched."), w.T("Remove"), w.Engine.Revoke)
				}},
			}
		}
	}
	return shell.LiveList(ctx, w, w.T("Members"), "", []kit.TableColumn{{Weight: 1}, {Width: 170}},
		func(ctx context.Context) ([]peer.Member, error) { return w.Engine.Members(ctx, c.ID) },
		func(m peer.Member) []kit.Cell {
			name, state := kit.Cell{Text: m.Name, Under: w.T("joined on %s", w.Date(m.Joined.Local()))}, kit.Cell{Text: w.T("Away"), Icon: theme.RadioButtonIcon(), Color: kit.ColorMuted}
			if m.Admin {
				name.Under = kit.Dotted(w.T("Administrator"), name.Under)
			}
			if m.You {
				state = kit.Cell{Text: w.T("You"), Icon: theme.AccountIcon(), Color: kit.ColorAccent}
			} else if m.Online {
				state = kit.Cell{Text: w.T("Online"), Icon: theme.ConfirmIcon(), Color: kit.ColorGood}
			}
			return []kit.Cell{name, state}
		}, menu)
}

func changeMember(w *shell.Window, c library.Community, m peer.Member, question, consequence, action string,
	change func(ctx context.Context, community, member string) (engine.Change, error),
) {
	var outcome engine.Change
	w.Confirm(question, consequence, action, func(ctx context.Context) (err error) {
		outcome, err = change(ctx, c.ID, m.ID)
		return err
	}, func() {
		if Show(w, c.ID); outcome.Untold {
			w.Notify(w.T("Done. No colleague is online now; they will hear of it when one is."))
		}
	})
}

func keyList(ctx context.Context, w *shell.Window, c library.Community) fyne.CanvasObject {
	return shell.LiveList(ctx, w, w.T("What is published"), w.T("Nothing yet. You can publish from your library."), []kit.TableColumn{{Weight: 1}},
		func(ctx context.Context) ([]engine.KeyUse, error) {
			list, err := w.Engine.Keys(ctx, c.ID, "")
			return list.Keys, err
		},
		func(k engine.KeyUse) []kit.Cell {
			return []kit.Cell{{Text: KeyName(k.Key), Under: kit.Dotted(w.N("%d document", "%d documents", k.Documents), strings.Join(k.Owners, ", "))}}
		}, nil)
}

func downloadList(ctx context.Context, w *shell.Window, c library.Community) fyne.CanvasObject {
	return shell.LiveList(ctx, w, w.T("Who downloaded your documents"), w.T("Nobody so far."), []kit.TableColumn{{Weight: 1}},
		func(ctx context.Context) ([]library.Access, error) { return w.Engine.Downloads(ctx, c.ID) },
		func(a library.Access) []kit.Cell {
			return []kit.Cell{{Text: cmp.Or(a.Title, w.T("A document that you have since removed")), Under: kit.Dotted(a.Name, w.DateTime(a.Time))}}
		}, nil)
}
