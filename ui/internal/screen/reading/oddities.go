package reading

import (
	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// oddities is the banner about a submission's files, where there is anything to say.
func (s *submissionScreen) oddities() fyne.CanvasObject {
	w, sub := s.Window, s.score.Submission
	warnings := review.FileWarnings(w, sub)
	if !sub.Checked() || len(warnings) == 0 {
		return kit.Column(0)
	}
	return kit.Warning(kit.Dotted(warnings...), kit.NewButton(w.T("See where"), nil, func() {
		const mostFlags = 40
		rows := s.unreadFiles()
		for _, flag := range sub.Flags[:min(len(sub.Flags), mostFlags)] {
			where := flag.File
			if flag.Page > 0 {
				where = kit.Dotted(where, w.T("page %d", flag.Page))
			}
			about := kit.Column(kit.Tight, kit.Row(kit.Near, kit.Heading(w.Flag(flag.Kind)).Unbroken(), kit.Grow(kit.Hint(where).UpTo(1))))
			if flag.Text != "" {
				about.Add(kit.Quotation(flag.Text))
			}
			rows = append(rows, kit.NewTile(kit.Inset(kit.Tight, kit.Tight, about), func() {
				w.CloseDialogs()
				s.own.point(result.Span{Start: flag.Offset, End: flag.Offset + 1}, true)
			}))
		}
		if more := len(sub.Flags) - mostFlags; more > 0 {
			rows = append(rows, kit.Hint(w.T("and %d more", more)))
		}
		w.Tell(w.T("Warnings"), kit.Hint(w.T("These can have innocent causes. Click one to go to its place.")), shell.Scrolled(380, rows...))
	}).Quiet())
}

func (s *submissionScreen) unreadFiles() (rows []fyne.CanvasObject) {
	const mostFiles = 8
	w, sub := s.Window, s.score.Submission
	for _, file := range sub.Files {
		if file.Reason != "" && len(rows) < mostFiles {
			rows = append(rows, kit.Paragraph(w.T("The file %s was not read: %s.", file.Name, w.Message(file.Reason))))
		}
	}
	if len(rows) == 0 && sub.Reason != "" {
		rows = append(rows, kit.Paragraph(w.Sentence(sub.Reason)))
	}
	return rows
}
