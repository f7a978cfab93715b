package reading

import (
	"strings"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

func askForNote(r *review.Review, passage result.Ref, text string, note result.Note) {
	w := r.Window
	field := kit.NewTextArea(w.T("What you want to remember, or to tell the board"), note.Text, 4)
	forStudent := kit.NewCheckbox(w.T("Show this note to the student"), note.ForStudent, nil)
	w.Ask(w.T("Note on this passage"), w.T("Save"), func(d *shell.Dialog) {
		d.Close()
		r.SetNote(result.Note{Passage: passage, Text: strings.TrimSpace(field.Text), ForStudent: forStudent.Checked})
	}, kit.Quotation(text), kit.Column(kit.Tight, field, kit.Hint(w.T("Leave it empty to remove it."))),
		kit.Explained(forStudent, kit.Hint(w.T("Otherwise it is private, and stays out of the student's copy of the report.")))).Focus(field)
}
