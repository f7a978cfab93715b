package reading

import (
	"strings"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

func askForNote(r *review.Review, passage result.Ref, text, note string) {
	w := r.Window
	field := kit.NewTextArea(w.T("What you want to remember, or to tell the board"), note, 4)
	w.Ask(w.T("Note on this passage"), w.T("Save"), func(d *shell.Dialog) {
		d.Close()
		r.Decide(func(rules *result.Rules) { rules.SetNote(passage, strings.TrimSpace(field.Text)) })
	}, kit.Quotation(text), field, kit.Hint(w.T("Notes are printed in the reports. Leave it empty to remove it."))).Focus(field)
}
