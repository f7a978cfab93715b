package community

import (
	"context"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// AskToJoin asks for an invitation, and joins its community.
func AskToJoin(w *shell.Window) {
	token := kit.NewTextArea(w.T("Paste it here. The rest of the e-mail may come along."), "", 4)
	token.Wrapping = fyne.TextWrapBreak
	askToEnter(w, w.T("Join a community"), w.T("Join"), w.T("Invitation"), token,
		w.T("The colleague who invited you must have PeerDetect open."), w.Engine.Join)
}

func askToCreate(w *shell.Window) {
	askToEnter(w, w.T("Create a community"), w.T("Create"), w.T("The community's name"), kit.NewEntry(w.T("Your department or course, for example"), ""),
		w.T("You will be its administrator."), w.Engine.CreateCommunity)
}

// askToEnter asks for a text and the user's name, with which enter makes them a member.
func askToEnter(w *shell.Window, name, action, what string, text *kit.Entry, remark string,
	enter func(ctx context.Context, text, user string) (library.Community, error),
) {
	user := kit.NewEntry("", w.Settings.Name)
	w.Ask(name, action, func(d *shell.Dialog) {
		text, user := text.Text, user.Text
		var entered library.Community
		d.Run(func(ctx context.Context) (err error) {
			entered, err = enter(ctx, text, user)
			return err
		}, func() {
			if Show(w, entered.ID); w.Settings.Name == "" {
				w.Set("user.name", user, func() {})
			}
		})
	}, kit.Field(what, text), kit.Field(w.T("Your name, as colleagues will see it"), user), kit.Hint(remark)).Focus(text)
}

func askToInvite(w *shell.Window, c library.Community) {
	terms := engine.InviteTerms{Uses: 1, Lifetime: engine.InvitationLifetime}
	const day = 24 * time.Hour
	people := kit.NumberChoice([]int{1, 5, 20, 100}, terms.Uses, func(n int) string { return w.N("one person", "up to %d people", n) },
		func(n int) { terms.Uses = n })
	days := kit.NumberChoice([]int{1, 7, 30}, int(terms.Lifetime/day), func(n int) string { return w.N("one day", "%d days", n) },
		func(n int) { terms.Lifetime = time.Duration(n) * day })
	w.Ask(w.T("Invite a colleague"), w.T("Make the invitation"), func(d *shell.Dialog) {
		terms := terms
		var token string
		d.Run(func(ctx context.Context) (err error) {
			token, err = w.Engine.Invite(ctx, c.ID, terms)
			return err
		}, func() { showInvitation(w, c, token) })
	}, kit.Row(12, kit.Grow(kit.Field(w.T("It admits"), people)), kit.Grow(kit.Field(w.T("It lasts"), days))),
		kit.Explained(kit.NewCheckbox(w.T("As an administrator"), false, func(on bool) { terms.Admin = on }),
			kit.Hint(w.T("With a second administrator, the community goes on if your computer is lost."))))
}

func showInvitation(w *shell.Window, c library.Community, token string) {
	message := w.T("You are invited to %s on PeerDetect. Open it, choose “Join a community” and paste this message.", c.Name) + "\n\n" + token + "\n"
	d := w.Ask(w.T("The invitation is ready"), w.T("Copy the invitation"), func(d *shell.Dialog) {
		w.App.Clipboard().SetContent(message)
		d.Close()
		w.Notify(w.T("The invitation is copied. Paste it into a message to your colleague."))
	}, kit.Paragraph(w.T("Send it privately: whoever has it can join. Keep PeerDetect open until they have.")), kit.Quotation(token))
	d.Action.SetIcon(theme.ContentCopyIcon())
}

func askToLeave(w *shell.Window, c library.Community) {
	force := kit.NewCheckbox(w.T("Leave even if no other administrator remains"), false, nil)
	kit.SetVisible(force, c.Admin && c.Members > 1)
	w.Ask(w.T("Leave %s?", c.Name), w.T("Leave"), func(d *shell.Dialog) {
		force := force.Checked
		d.Run(func(ctx context.Context) error {
			_, err := w.Engine.Leave(ctx, c.ID, force)
			return err
		}, func() { Show(w, "") })
	}, kit.Paragraph(w.T("What you published there is withdrawn. Your library and your checks stay. Coming back needs a new invitation.")), kit.Row(0, force)).Dangerous()
}
