package library

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/screen/community"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// askToPublish publishes library documents, some of which may be students' work.
func askToPublish(w *shell.Window, ids []string, done func()) {
	shell.Load(w.Ctx, w, w.Engine.Communities, func(communities []library.Community) {
		communities = slices.DeleteFunc(communities, func(c library.Community) bool { return c.Removed })
		if len(communities) == 0 {
			w.Ask(w.T("Publishing needs a community"), w.T("Go to Community"), func(d *shell.Dialog) {
				d.Close()
				community.Show(w, "")
			}, kit.Paragraph(w.T("Create one, or join one with a colleague's invitation. Only its members will see what you publish.")))
			return
		}
		shell.Load(w.Ctx, w, w.Engine.LastKeys, func(last []library.LastKey) { publishDialog(w, ids, communities, last, done) })
	})
}

// publishDialog starts at the community and key that were used last. How much is shared, and the
// students' permission, are asked anew each time.
func publishDialog(w *shell.Window, ids []string, communities []library.Community, last []library.LastKey, done func()) {
	request, keyIn := engine.PublishRequest{IDs: ids, Community: communities[0].ID}, map[string]string{}
	for _, k := range slices.Backward(last) {
		if slices.ContainsFunc(communities, func(c library.Community) bool { return c.ID == k.Community }) {
			request.Community, request.Key, keyIn[k.Community] = k.Community, k.Key, k.Key
		}
	}
	key := community.NewKeyField(w.Ctx, w, request.Key, func(key string) { request.Key = key })
	key.LoadKeys(request.Community)
	body := []fyne.CanvasObject{
		kit.Field(w.T("Community"), kit.NewChoice(community.Options(communities), request.Community, func(id string) {
			if request.Community = id; keyIn[id] != "" {
				key.Parts[0].SetText(keyIn[id]) // a whole key spreads over the four fields
			}
			key.LoadKeys(id)
		})),
		kit.Column(kit.Tight, key.Object, kit.Hint(w.T("Where colleagues will find it, such as: humanities, literature, novel, romanticism."))),
		kit.NewRadio([]kit.Option{
			{Value: string(library.Shared), Name: w.T("Shared: colleagues can read it beside a matching submission")},
			{Value: string(library.FingerprintsOnly), Name: w.T("Fingerprints only: they see that it matches, and must ask you for it")},
		}, string(library.Shared), func(how string) { request.FingerprintsOnly = how == string(library.FingerprintsOnly) }),
		// Always asked, since the program cannot tell every student's work from a book.
		kit.Explained(kit.NewCheckbox(w.T("The students have given their permission"), false, func(on bool) { request.Permission = on }),
			kit.Hint(w.T("Without it, whatever is or looks like a student's work goes as fingerprints only, with no name or title."))),
	}
	w.Ask(w.N("Publish this document", "Publish %d documents", len(request.IDs)), w.T("Publish"), func(d *shell.Dialog) {
		if slices.Contains(key.Typed(), "") {
			d.Problem.Set(w.T("Fill in the area, the line, the topic and the subject."))
			return
		}
		request, watcher := request, d.Watcher()
		var outcome engine.PublishResult
		d.Run(func(ctx context.Context) (err error) {
			outcome, err = w.Engine.PublishAndRemember(ctx, request, watcher)
			return err
		}, func() {
			done()
			w.Notify(publishOutcome(w, outcome))
		})
	}, body...).Focus(key.Parts[0])
}

func publishOutcome(w *shell.Window, outcome engine.PublishResult) string {
	text := w.N("%d document is published.", "%d documents are published.", len(outcome.Published))
	if outcome.Replicas == 0 {
		text += " " + w.T("No colleague is online now; they will get it when one is.")
	}
	if outcome.Protected > 0 {
		text += " " + w.N("One looks like a student's work, and went as fingerprints only.", "%d look like students' work, and went as fingerprints only.", outcome.Protected)
	}
	return text
}

func askToWithdraw(w *shell.Window, ids []string, done func()) {
	shell.Load(w.Ctx, w, func(ctx context.Context) ([]string, error) { return w.Engine.PublishedAmong(ctx, ids) }, func(published []string) {
		if len(published) == 0 {
			w.Notify(w.T("None of these is published."))
		} else {
			confirmWithdrawal(w, published, done)
		}
	})
}

func confirmWithdrawal(w *shell.Window, ids []string, done func()) {
	var queued bool
	w.Confirm(w.N("Withdraw this document?", "Withdraw %d documents?", len(ids)),
		w.T("Colleagues' new checks will no longer find it. It stays in your library, as private."),
		w.T("Withdraw"), func(ctx context.Context) (err error) {
			queued, err = w.Engine.Withdraw(ctx, ids)
			return err
		}, func() {
			if done(); queued {
				w.Notify(w.T("Withdrawn. No colleague is online now; they will hear of it when one is."))
			} else {
				w.Notify(w.T("Withdrawn."))
			}
		})
}
