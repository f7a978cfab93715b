package review

import (
	"cmp"
	"context"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// AskToExport writes a report on one student, or on the class when student is empty.
func (r *Review) AskToExport(student string) {
	w := r.Window
	options, format := report.Options{Language: w.Language(), Student: student, Version: engine.Version()}, string(report.PDF)
	whom, hide := []kit.Option{{Value: "", Name: w.T("The whole class")}}, w.T("Hide the students' names")
	if student != "" {
		whom, hide = append(whom, kit.Option{Value: student, Name: student}), w.T("Hide other students' names")
	}
	w.Ask(w.T("Export a report"), w.T("Continue"), func(d *shell.Dialog) {
		d.Close()
		check := *r.evidence
		check.Rules = r.Rules
		w.Save(w.T("Save the report"), cmp.Or(options.Student, check.Name), "."+format, func(_ context.Context, path string) error {
			return w.Engine.WriteReport(path, &check, options)
		})
	},
		kit.Row(12,
			kit.Grow(kit.Field(w.T("About"), kit.NewChoice(whom, student, func(name string) { options.Student = name }))),
			kit.Grow(kit.Field(w.T("Language"), kit.NewChoice(shell.Languages(), options.Language, func(language string) { options.Language = language })))),
		kit.Field(w.T("Format"), kit.NewRadio([]kit.Option{
			{Value: string(report.PDF), Name: w.T("PDF, to print or to send to a board")},
			{Value: string(report.HTML), Name: w.T("Web page, to read on screen or with a screen reader")},
			{Value: string(report.CSV), Name: w.T("Spreadsheet (CSV), with the scores only")},
		}, format, func(chosen string) { format = chosen })),
		kit.Row(0, kit.NewCheckbox(hide, false, func(on bool) { options.HideNames = on })))
}
