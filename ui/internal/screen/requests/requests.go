// Package requests is the screen on which colleagues' requests for documents are answered, and the
// user's own are followed.
package requests

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	libraryscreen "github.com/peerdetect/peerdetect/ui/internal/screen/library"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// RailItem leads to the screen, and counts the requests that wait. It is hidden in a home that has none.
func RailItem(c *review.Checks) fyne.CanvasObject {
	w, name := c.Window, c.Window.T("Requests")
	if waiting := len(c.Requests.Waiting()); waiting > 0 {
		name = w.T("Requests (%d)", waiting)
	}
	item := w.RailItem(shell.RequestsSection, name, theme.MailComposeIcon(), func() { Show(c) })
	kit.SetVisible(item, len(c.Requests.Received)+len(c.Requests.Sent) > 0 || w.Screen.Section == shell.RequestsSection)
	return item
}

// Show shows the requests.
func Show(c *review.Checks) {
	w := c.Window
	w.ShowScreen(func(context.Context) shell.Screen {
		var shown engine.Requests
		received := kit.NewTable(52, []kit.TableColumn{{Weight: 1}, {Weight: 1}}, func(i int) []kit.Cell { return receivedCells(w, shown.Received[i]) })
		received.Open = func(i int) { askToDecide(c, shown.Received[i]) }
		sent := kit.NewTable(52, []kit.TableColumn{{Weight: 1}, {Weight: 1}}, func(i int) []kit.Cell { return sentCells(w, shown.Sent[i]) })
		sent.Open = func(i int) { c.Open(shown.Sent[i].Check) }
		c.Requests.Changed = func() {
			shown = c.Requests.Requests
			received.SetRows(len(shown.Received), w.T("Nobody so far."))
			sent.SetRows(len(shown.Sent), w.T("Nothing so far."))
		}
		c.Requests.Changed()
		sheet := func(name string, list *kit.Table) fyne.CanvasObject {
			return kit.Grow(kit.SheetOf(kit.Column(0, kit.Inset(10, 12, kit.Heading(name)), kit.Rule(), kit.Grow(list))))
		}
		return shell.Screen{Section: shell.RequestsSection, Content: kit.Page(
			kit.PageHead(w.T("Requests"), w.T("A document that is published as fingerprints only can be read by a colleague if its owner agrees.")),
			sheet(w.T("Who asks for your documents"), received), sheet(w.T("What you have asked for"), sent))}
	})
}

func receivedCells(w *shell.Window, r library.ReceivedRequest) []kit.Cell {
	state := kit.Cell{Text: w.T("Answer…"), Icon: theme.QuestionIcon(), Color: kit.ColorAccent, Bold: true}
	switch r.State {
	case library.Granted:
		state = kit.Cell{Text: w.T("You granted it"), Icon: theme.ConfirmIcon(), Color: kit.ColorGood}
	case library.Declined:
		state = kit.Cell{Text: w.T("You declined"), Icon: theme.CancelIcon(), Color: kit.ColorMuted}
	}
	return []kit.Cell{{Text: r.Title, Under: kit.Dotted(r.Name, r.CommunityName, w.DateTime(r.Asked))}, state}
}

func sentCells(w *shell.Window, r library.SentRequest) []kit.Cell {
	title := r.Title
	if label := library.NeutralLabel(r.Title, r.Document); label != nil {
		title = w.Message(label)
	} else if title == "" {
		title = w.T("Code %s", library.Code(r.Document))
	}
	state := kit.Cell{Text: review.RequestState(w, r), Wraps: true, Icon: theme.HistoryIcon()}
	switch r.State {
	case library.Received:
		state.Icon, state.Color = theme.ConfirmIcon(), kit.ColorGood
	case library.Declined, library.Gone, library.Failed:
		state.Icon, state.Color = theme.CancelIcon(), kit.ColorWarning
	}
	return []kit.Cell{{Text: title, Under: kit.Dotted(r.CheckName, w.DateTime(r.Asked))}, state}
}

func askToDecide(c *review.Checks, r library.ReceivedRequest) {
	w := c.Window
	shell.Load(w.Ctx, w, func(ctx context.Context) (engine.Wanted, error) { return w.Engine.Wanted(ctx, r.Number) }, func(doc engine.Wanted) {
		var d *shell.Dialog
		about := kit.Row(kit.Near, kit.Grow(kit.Column(0, kit.Heading(doc.Title).UpTo(2),
			kit.Hint(kit.Dotted(doc.Author, doc.Class, w.T("Code %s", library.Code(doc.Content)))).UpTo(2))),
			kit.NewButton(w.T("Preview"), nil, func() { libraryscreen.Preview(w, doc.Document) }))
		name := w.T("%s asks for this document", r.Name)
		decline := func(ctx context.Context) error { return w.Engine.Decline(ctx, r.Number) }
		if r.State == library.Granted {
			w.Ask(name, w.T("End the grant"), func(d *shell.Dialog) { d.Run(decline, c.ReadRequests) }, about,
				kit.Paragraph(w.T("You granted it. Ending the grant stops further downloads; it does not take back a copy that was already sent."))).Dangerous()
			return
		}
		body := []fyne.CanvasObject{about, kit.Paragraph(w.T(
			"A work that they checked resembles it. If you grant it, the whole file goes to this colleague alone, and its text stays in that check."))}
		// Nothing is chosen at first, so that Enter alone gives nothing away.
		choice, permission := "", kit.NewCheckbox(w.T("The student has given their permission"), false, nil)
		radio := kit.NewRadio([]kit.Option{
			{Value: string(library.Granted), Name: w.T("Grant it")}, {Value: string(library.Declined), Name: w.T("Decline")},
		}, "", func(value string) {
			choice = value
			d.Action.Enable()
		})
		radio.Selected = ""
		if body = append(body, radio); doc.NeedsPermission {
			body = append(body, kit.Explained(permission, kit.Hint(w.T("This is, or looks like, a student's work. It can be granted only with their permission."))))
		}
		d = w.Ask(name, w.T("Send the answer"), func(d *shell.Dialog) {
			answer, permitted := decline, permission.Checked
			if choice == string(library.Granted) {
				answer = func(ctx context.Context) error { return w.Engine.Grant(ctx, r.Number, permitted) }
			}
			d.Run(answer, func() {
				c.ReadRequests()
				w.Notify(w.T("%s gets your answer as soon as you both have PeerDetect open.", r.Name))
			})
		}, body...)
		d.Action.Disable()
	})
}
