package review

import (
	"context"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// Requests are the home's requests for documents, as the window last read them.
type Requests struct {
	engine.Requests
	Changed func() // the screen's way to catch up; may be nil
	read    bool
	show    func() // goes to their screen
}

// Waiting returns colleagues' requests that have no answer yet.
func (r *Requests) Waiting() []library.ReceivedRequest {
	return slices.DeleteFunc(slices.Clone(r.Received), func(one library.ReceivedRequest) bool { return one.State != library.Waiting })
}

func (r *Requests) sent(check, document string) (library.SentRequest, bool) {
	if i := slices.IndexFunc(r.Sent, func(s library.SentRequest) bool { return s.Check == check && s.Document == document }); i >= 0 {
		return r.Sent[i], true
	}
	return library.SentRequest{}, false
}

// WatchRequests tells of colleagues' requests and answers for as long as the window is open.
func (c *Checks) WatchRequests(show func()) {
	w := c.Window
	c.Requests.show = show
	shell.Watch(w.Ctx, w, w.Engine.Requests, func(now engine.Requests, err error) {
		if err == nil { // the next reading may do better
			c.takeRequests(now)
		}
	})
}

// ReadRequests catches up at once with a change that the user has made.
func (c *Checks) ReadRequests() {
	shell.Load(c.Window.Ctx, c.Window, c.Window.Engine.Requests, c.takeRequests)
}

func (c *Checks) takeRequests(now engine.Requests) {
	w, before := c.Window, c.Requests
	if reflect.DeepEqual(now, before.Requests) {
		return
	}
	c.Requests.Requests, c.Requests.read = now, true
	for _, r := range slices.Backward(c.Requests.Waiting()) {
		if !slices.ContainsFunc(before.Received, func(known library.ReceivedRequest) bool { return known.Number == r.Number }) {
			w.Notify(w.T("%s asks for one of your documents.", r.Name), kit.NewButton(w.T("See the requests"), nil, before.show))
		}
	}
	for _, r := range now.Sent {
		if was, _ := before.sent(r.Check, r.Document); before.read && was.State != r.State {
			c.tellOfAnswer(r)
		}
	}
	if w.DrawRail(); before.Changed != nil {
		before.Changed()
	}
}

func (c *Checks) tellOfAnswer(r library.SentRequest) {
	w := c.Window
	switch r.State {
	case library.Received:
		var actions []fyne.CanvasObject
		open := c.Last != nil && c.Last.Check != nil && c.Last.Check.ID == r.Check
		if open {
			c.Last.Decide(func(*result.Rules) {}) // storing a decision brings the newer evidence
		}
		if !open || w.Screen.Section != shell.ResultsSection {
			actions = append(actions, kit.NewButton(w.T("Open"), nil, func() { c.Open(r.Check) }))
		}
		w.Notify(w.T("%s sent the document. It has been compared, and the check %s is up to date.", r.Name, r.CheckName), actions...)
	case library.Declined, library.Gone, library.Failed:
		w.Notify(RequestState(w, r), kit.NewButton(w.T("See the requests"), nil, c.Requests.show))
	}
}

// RequestState says in a sentence how far a request has got.
func RequestState(w *shell.Window, r library.SentRequest) string {
	switch r.State {
	case library.Queued:
		return w.T("Your request goes to %s as soon as you both have PeerDetect open.", r.Name)
	case library.Deferred:
		return w.T("%s has many of your requests already. This one follows later.", r.Name)
	case library.Waiting:
		return w.T("%s has your request, and has not answered yet.", r.Name)
	case library.Granted:
		return w.T("%s agreed. The document is on its way.", r.Name)
	case library.Declined:
		return w.T("%s declined your request. The match stays an estimate.", r.Name)
	case library.Gone:
		return w.T("%s no longer offers this document.", r.Name)
	case library.Received:
		return w.T("%s sent it, and it has been compared.", r.Name)
	default:
		return w.Sentence(r.Reason)
	}
}

// AskFor queues a request for a document that a stored check could only estimate.
func (c *Checks) AskFor(check, document string) {
	w := c.Window
	w.Act(func(ctx context.Context) error { return w.Engine.AskFor(ctx, check, document) }, c.ReadRequests)
}

// RequestPanel offers to ask for an estimated source, and then shows how far the request has got.
// Only the panel that was made last is kept up to date.
func (r *Review) RequestPanel(source *result.Source) fyne.CanvasObject {
	w, panel := r.Window, kit.Column(kit.Near)
	if !engine.CanAskFor(source) || r.Check.ReplacedBy != "" {
		return panel
	}
	ask := kit.NewButton(w.T("Ask for the document"), theme.MailSendIcon(), func() {
		if r.Run == nil || !w.StillChecking() { // a check is stored when it ends
			r.Checks.AskFor(r.Check.ID, source.FileID)
		}
	}).Primary()
	r.Checks.Requests.Changed = func() {
		var parts []fyne.CanvasObject
		sent, asked := r.Checks.Requests.sent(r.Check.ID, source.FileID)
		if asked {
			parts = append(parts, kit.On(kit.ColorCaution, 6, kit.Inset(kit.Near, 10, kit.Paragraph(RequestState(w, sent)))))
		}
		if !asked || !sent.State.Open() {
			parts = append(parts, kit.Row(0, ask))
		}
		kit.Fill(panel, append(parts, kit.Hint(w.T("%s learns that you ask for this document, and nothing of the student or of their text.", source.Owner)))...)
	}
	r.Checks.Requests.Changed()
	return panel
}
