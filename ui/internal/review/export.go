package review

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// AskToExport writes a report on one student, or on the class when student is nil.
func (r *Review) AskToExport(student *result.Submission) {
	w := r.Window
	options, format := report.Options{Language: w.Language(), Version: engine.Version()}, string(report.PDF)
	whom, hide := []kit.Option{{Value: "", Name: w.T("The whole class")}}, w.T("Hide the students' names")
	if student != nil {
		options.Student = student.ID
		whom, hide = append(whom, kit.Option{Value: student.ID, Name: student.Name}), w.T("Hide other students' names")
	}
	w.Ask(w.T("Export a report"), w.T("Continue"), func(d *shell.Dialog) {
		d.Close()
		check, name := r.decided, r.decided.Name
		if options.Student != "" {
			name = student.Name
		}
		w.Save(w.T("Save the report"), name, "."+format, func(_ context.Context, path string) error {
			return w.Engine.WriteReport(path, check, options)
		})
	},
		kit.Row(12,
			kit.Grow(kit.Field(w.T("About"), kit.NewChoice(whom, options.Student, func(id string) { options.Student = id }))),
			kit.Grow(kit.Field(w.T("Language"), kit.NewChoice(shell.Languages(), options.Language, func(language string) { options.Language = language })))),
		kit.Field(w.T("Format"), kit.NewRadio([]kit.Option{
			{Value: string(report.PDF), Name: w.T("PDF, to print or to send to a board")},
			{Value: string(report.HTML), Name: w.T("Web page, to read on screen or with a screen reader")},
			{Value: string(report.CSV), Name: w.T("Spreadsheet (CSV), with the scores only")},
		}, format, func(chosen string) { format = chosen })),
		kit.Column(0,
			kit.Row(0, kit.NewCheckbox(hide, false, func(on bool) { options.HideNames = on })),
			kit.Explained(kit.NewCheckbox(w.T("For the board: include my private notes"), false, func(on bool) { options.PrivateNotes = on }),
				kit.Hint(w.T("A report that names the whole class always has them.")))))
}
