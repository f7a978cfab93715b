package ui

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
)

func (w *window) askToJoin() {
	token := newTextArea(w.T("Paste it here. The rest of the e-mail may come along."), "", 4)
	token.Wrapping = fyne.TextWrapBreak
	w.askToEnter(w.T("Join a community"), w.T("Join"), w.T("Invitation"), token,
		w.T("The colleague who invited you must have PeerDetect open."), w.engine.Join)
}

func (w *window) askToCreate() {
	w.askToEnter(w.T("Create a community"), w.T("Create"), w.T("The community's name"), newEntry(w.T("Your department or course, for example"), ""),
		w.T("You will be its administrator."), w.engine.CreateCommunity)
}

// askToEnter asks for a text and the user's name, with which enter makes them a member.
func (w *window) askToEnter(name, action, what string, text *entry, remark string,
	enter func(ctx context.Context, text, user string) (library.Community, error),
) {
	user := newEntry("", w.settings.Name)
	w.ask(name, action, func(d *dialog) {
		text, user := text.Text, user.Text
		var entered library.Community
		d.run(func(ctx context.Context) (err error) {
			entered, err = enter(ctx, text, user)
			return err
		}, func() {
			if w.showCommunity(entered.ID); w.settings.Name == "" {
				w.set("user.name", user, func() {})
			}
		})
	}, field(what, text), field(w.T("Your name, as colleagues will see it"), user), hint(remark)).focus(text)
}

func (w *window) askToInvite(c library.Community) {
	terms := engine.InviteTerms{Uses: 1, Lifetime: engine.InvitationLifetime}
	const day = 24 * time.Hour
	people := numberChoice([]int{1, 5, 20, 100}, terms.Uses, func(n int) string { return w.N("one person", "up to %d people", n) },
		func(n int) { terms.Uses = n })
	days := numberChoice([]int{1, 7, 30}, int(terms.Lifetime/day), func(n int) string { return w.N("one day", "%d days", n) },
		func(n int) { terms.Lifetime = time.Duration(n) * day })
	w.ask(w.T("Invite a colleague"), w.T("Make the invitation"), func(d *dialog) {
		terms := terms
		var token string
		d.run(func(ctx context.Context) (err error) {
			token, err = w.engine.Invite(ctx, c.ID, terms)
			return err
		}, func() { w.showInvitation(c, token) })
	}, row(12, grow(field(w.T("It admits"), people)), grow(field(w.T("It lasts"), days))),
		explained(newCheckbox(w.T("As an administrator"), false, func(on bool) { terms.Admin = on }),
			hint(w.T("With a second administrator, the community goes on if your computer is lost."))))
}

func (w *window) showInvitation(c library.Community, token string) {
	message := w.T("You are invited to %s on PeerDetect. Open it, choose “Join a community” and paste this message.", c.Name) + "\n\n" + token + "\n"
	d := w.ask(w.T("The invitation is ready"), w.T("Copy the invitation"), func(d *dialog) {
		w.app.Clipboard().SetContent(message)
		d.close()
		w.notify(w.T("The invitation is copied. Paste it into a message to your colleague."))
	}, paragraph(w.T("Send it privately: whoever has it can join. Keep PeerDetect open until they have.")), quotation(token))
	d.action.SetIcon(theme.ContentCopyIcon())
}

func (w *window) askToLeave(c library.Community) {
	force := newCheckbox(w.T("Leave even if no other administrator remains"), false, nil)
	setVisible(force, c.Admin && c.Members > 1)
	w.ask(w.T("Leave %s?", c.Name), w.T("Leave"), func(d *dialog) {
		force := force.Checked
		d.run(func(ctx context.Context) error {
			_, err := w.engine.Leave(ctx, c.ID, force)
			return err
		}, func() { w.showCommunity("") })
	}, paragraph(w.T("What you published there is withdrawn. Your library and your checks stay. Coming back needs a new invitation.")), row(0, force)).dangerous()
}
