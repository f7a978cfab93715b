package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/peer"
)

// stayOnline lets colleagues reach this computer for as long as the window is open.
func (w *window) stayOnline() {
	ctx, stop := context.WithCancel(w.ctx)
	w.goOffline()
	w.goOffline, w.offline = stop, nil
	w.stays.add(w, func() {
		err := w.engine.Stay(ctx)
		do(ctx, func() { w.offline = err })
	})
}

// showCommunity shows the community with this id, or else the first.
func (w *window) showCommunity(id string) {
	w.show(func(ctx context.Context) screen {
		body := grow()
		load(ctx, w, w.engine.Communities, func(all []library.Community) {
			if len(all) == 0 {
				fill(body, w.noCommunity())
				return
			}
			fill(body, w.communityPage(ctx, all, all[max(0, slices.IndexFunc(all, func(c library.Community) bool { return c.ID == id }))]))
		})
		return screen{section: communitySection, content: body}
	})
}

func (w *window) noCommunity() fyne.CanvasObject {
	return page(pageHead(w.T("Community"), w.T("A private circle of colleagues who let each other check against the documents that they publish.")),
		row(0, wide(startWidth, panes(apart,
			startTile(theme.LoginIcon(), w.T("Join a community"), w.T("Paste the invitation that a colleague sent you."), w.askToJoin),
			startTile(theme.ContentAddIcon(), w.T("Create a community"), w.T("Give it a name, then invite your colleagues. There is no account and no server."), w.askToCreate)))),
		hint(w.T("The work that you check is never sent to the community.")))
}

func (w *window) communityPage(ctx context.Context, all []library.Community, c library.Community) fyne.CanvasObject {
	actions := []fyne.CanvasObject{menuButton(w.T("More"), func() []*fyne.MenuItem {
		return []*fyne.MenuItem{
			fyne.NewMenuItem(w.T("Join another community…"), w.askToJoin),
			fyne.NewMenuItem(w.T("Create another community…"), w.askToCreate),
			fyne.NewMenuItem(w.T("Leave this community…"), func() { w.askToLeave(c) }),
		}
	})}
	if len(all) > 1 {
		actions = slices.Insert(actions, 0, fyne.CanvasObject(wide(220, newChoice(communityOptions(all), c.ID, w.showCommunity))))
	}
	role := w.T("You are a member. An administrator can invite others.")
	if c.Admin {
		role = w.T("You are an administrator: you can invite and remove members.")
		actions = append(actions, newButton(w.T("Invite a colleague"), theme.MailSendIcon(), func() { w.askToInvite(c) }).primary())
	}
	if c.Removed {
		return page(pageHead(c.Name, " ", actions...), warning(w.T("You were removed from this community. Ask an administrator for a new invitation.")))
	}
	return page(pageHead(c.Name, role, actions...), w.reachability(ctx, c),
		grow(panes(12, grow(w.memberList(ctx, c)), grow(column(12, grow(w.keyList(ctx, c)), grow(w.downloadList(ctx, c)))))))
}

// reachability says in plain words whether colleagues can reach this computer.
func (w *window) reachability(ctx context.Context, c library.Community) fyne.CanvasObject {
	place := row(near)
	show := func(symbol fyne.Resource, tint fyne.ThemeColorName, text string) {
		fill(place, icon(symbol, tint, 20), grow(paragraph(text).upTo(3)))
	}
	show(theme.MoreHorizontalIcon(), colorMuted, w.T("Looking for colleagues…"))
	watch(ctx, w, w.engine.Status, func(status peer.Status, err error) {
		i := slices.IndexFunc(status.Communities, func(s peer.CommunityStatus) bool { return s.ID == c.ID })
		switch {
		case w.offline != nil:
			show(theme.ErrorIcon(), colorError, w.explain(w.offline))
			w.stayOnline()
		case err != nil:
			show(theme.ErrorIcon(), colorError, w.explain(err))
		case i < 0 || status.Communities[i].Admin != c.Admin || status.Communities[i].Removed:
			w.showCommunity(c.ID)
		case status.Communities[i].Reach == peer.ReachStopped:
		case status.Communities[i].Reach == peer.ReachUnknown:
			show(theme.InfoIcon(), colorMuted, w.sentence(status.Communities[i].Detail))
		case status.Communities[i].Reach == peer.ReachOutgoing:
			show(theme.WarningIcon(), colorWarning, w.sentence(status.Communities[i].Detail))
		default:
			show(theme.ConfirmIcon(), colorGood, w.sentence(status.Communities[i].Detail))
		}
	})
	return sheetOf(inset(10, 12, place))
}
