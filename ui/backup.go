package ui

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/peerdetect/peerdetect/internal/engine"
)

func (w *window) askToBackUp() {
	first, second := newEntry("", "").secret(), newEntry("", "").secret()
	w.ask(w.T("Make a backup"), w.T("Continue"), func(d *dialog) {
		switch passphrase := first.Text; {
		case passphrase == "":
			d.problem.set(w.T("Choose a passphrase."))
		case passphrase != second.Text:
			d.problem.set(w.T("The two passphrases differ."))
		default:
			d.close()
			w.save(w.T("Save the backup"), "peerdetect-"+time.Now().Format(time.DateOnly), ".age", func(ctx context.Context, path string) error {
				return w.engine.Backup(ctx, path, passphrase)
			})
		}
	}, paragraph(w.T("Nobody can open the backup without its passphrase, and nobody can recover a lost one. Write it down.")),
		field(w.T("Passphrase"), first), field(w.T("The passphrase again"), second)).focus(first)
}

func (w *window) askToRestore() {
	if w.stillChecking() {
		return
	}
	w.pickFile(w.T("Choose the backup"), func(path string) {
		passphrase := newEntry("", "").secret()
		replace := newCheckbox(w.T("Replace all that PeerDetect holds on this computer"), false, nil)
		inUse := errors.New(w.T("This computer already holds checks, documents or communities. Tick the box to replace them for good."))
		w.ask(w.T("Restore a backup"), w.T("Restore"), func(d *dialog) {
			passphrase, replace := passphrase.Text, replace.Checked
			d.run(func(ctx context.Context) error {
				err := w.engine.Restore(ctx, path, passphrase, replace)
				if errors.Is(err, engine.ErrHomeInUse) {
					return inUse
				}
				return err
			}, w.restored)
		}, heading(filepath.Base(path)), field(w.T("Passphrase"), passphrase), row(0, replace)).focus(passphrase)
	})
}

func (w *window) restored() {
	w.forget("")
	w.stayOnline()
	w.reloadSettings(func() {
		w.drawTray()
		w.showHistory()
		w.notify(w.T("The backup is restored."))
	})
}
