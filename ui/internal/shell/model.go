package shell

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/meaning/model"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// OfferModel offers the language model if this is the first check that lacks it. It then starts
// the check, with the model or without.
func (w *Window) OfferModel(start func()) {
	Load(w.Ctx, w, func(context.Context) (bool, error) { return w.Engine.TakeModelOffer() }, func(offer bool) {
		if !offer {
			start()
			return
		}
		d := w.AskForModel(start)
		d.Dismiss.SetText(w.T("Check without it"))
		d.Dismiss.OnTapped = func() {
			d.Close()
			start()
		}
	})
}

// AskForModel says what the language model is for and how large it is, and installs it.
func (w *Window) AskForModel(installed func()) *Dialog {
	var d *Dialog
	install := func(folder string) {
		if d.Action.Disabled() {
			return
		}
		watcher := d.watch(w.installing)
		d.Run(func(ctx context.Context) error { return engine.InstallModel(ctx, folder, watcher) }, func() {
			w.Notify(w.T("The language model is installed."))
			installed()
		})
	}
	d = w.Ask(w.T("Find rewritten and translated text too?"), w.T("Download %d MB", engine.ModelDownloadMB()), func(*Dialog) { install("") },
		kit.Paragraph(w.T("To find text that a chatbot rewrote or translated, PeerDetect needs a language model. It is downloaded once and runs on this computer: no student's text is sent anywhere.")),
		kit.Hint(w.T("Without it, only shared words are found. You can get it later in Settings, and a download that is stopped goes on from there.")),
		kit.Row(0, kit.NewButton(w.T("Take it from a folder…"), nil, func() { w.PickFolder(w.T("Choose the folder that holds the model"), install) })))
	return d
}

func (w *Window) installing(p progress.Report) string {
	switch model.Step(p.Step) {
	case model.Waiting:
		return w.T("Waiting for another installation…")
	case model.Downloading:
		return w.T("%d of %d MB", p.Done, p.Total)
	}
	return w.T("Preparing the model…")
}
