package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
)

// askToPublish publishes library documents, some of which may be students' work.
func (w *window) askToPublish(ids []string, students bool, done func()) {
	load(w.ctx, w, w.engine.Communities, func(communities []library.Community) {
		communities = slices.DeleteFunc(communities, func(c library.Community) bool { return c.Removed })
		if len(communities) == 0 {
			w.ask(w.T("Publishing needs a community"), w.T("Go to Community"), func(d *dialog) {
				d.close()
				w.showCommunity("")
			}, paragraph(w.T("Create one, or join one with a colleague's invitation. Only its members will see what you publish.")))
			return
		}
		w.publishDialog(engine.PublishRequest{IDs: ids, Community: communities[0].ID}, communities, students, done)
	})
}

func (w *window) publishDialog(request engine.PublishRequest, communities []library.Community, students bool, done func()) {
	key := w.newKeyField(w.ctx, "", func(key string) { request.Key = key })
	key.loadKeys(request.Community)
	body := []fyne.CanvasObject{
		field(w.T("Community"), newChoice(communityOptions(communities), request.Community, func(id string) {
			request.Community = id
			key.loadKeys(id)
		})),
		column(tight, key.object, hint(w.T("Where colleagues will find it, such as: humanities, literature, novel, romanticism."))),
		newRadio([]option{
			{string(shared), w.T("Shared: colleagues can read it beside a matching submission")},
			{string(fingerprintsOnly), w.T("Fingerprints only: they see that it matches, and must ask you for it")},
		}, string(shared), func(how string) { request.FingerprintsOnly = how == string(fingerprintsOnly) }),
	}
	if students {
		body = append(body, explained(newCheckbox(w.T("The students have given their permission"), false, func(on bool) { request.Permission = on }),
			hint(w.T("Without it, their work goes as fingerprints only, with no name or title."))))
	}
	w.ask(w.N("Publish this document", "Publish %d documents", len(request.IDs)), w.T("Publish"), func(d *dialog) {
		if slices.Contains(key.typed(), "") {
			d.problem.set(w.T("Fill in the area, the line, the topic and the subject."))
			return
		}
		request, watcher := request, d.watcher()
		var outcome engine.PublishResult
		d.run(func(ctx context.Context) (err error) {
			outcome, err = w.engine.Publish(ctx, request, watcher)
			return err
		}, func() {
			done()
			w.notify(w.publishOutcome(outcome))
		})
	}, body...).focus(key.parts[0])
}

func (w *window) publishOutcome(outcome engine.PublishResult) string {
	text := w.N("%d document is published.", "%d documents are published.", len(outcome.Published))
	if outcome.Replicas == 0 {
		text += " " + w.T("No colleague is online now; they will get it when one is.")
	}
	if outcome.Protected > 0 {
		text += " " + w.T("Students' work went as fingerprints only.")
	}
	return text
}

func (w *window) askToWithdraw(ids []string, done func()) {
	var queued bool
	w.confirm(w.N("Withdraw this document?", "Withdraw %d documents?", len(ids)),
		w.T("Colleagues' new checks will no longer find it. It stays in your library, as private."),
		w.T("Withdraw"), func(ctx context.Context) (err error) {
			queued, err = w.engine.Unpublish(ctx, "", ids...)
			return err
		}, func() {
			if done(); queued {
				w.notify(w.T("Withdrawn. No colleague is online now; they will hear of it when one is."))
			} else {
				w.notify(w.T("Withdrawn."))
			}
		})
}
