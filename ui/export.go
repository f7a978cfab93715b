package ui

import (
	"cmp"
	"context"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/report"
)

// askToExport writes a report on one student, or on the class when student is empty.
func (r *review) askToExport(student string) {
	w := r.w
	options, format := report.Options{Language: w.Language(), Student: student, Version: engine.Version()}, string(report.PDF)
	whom, hide := []option{{"", w.T("The whole class")}}, w.T("Hide the students' names")
	if student != "" {
		whom, hide = append(whom, option{student, student}), w.T("Hide other students' names")
	}
	w.ask(w.T("Export a report"), w.T("Continue"), func(d *dialog) {
		d.close()
		check := *r.evidence
		check.Rules = r.rules
		w.save(w.T("Save the report"), cmp.Or(options.Student, check.Name), "."+format, func(_ context.Context, path string) error {
			return w.engine.WriteReport(path, &check, options)
		})
	},
		row(12,
			grow(field(w.T("About"), newChoice(whom, student, func(name string) { options.Student = name }))),
			grow(field(w.T("Language"), newChoice(languages(), options.Language, func(language string) { options.Language = language })))),
		field(w.T("Format"), newRadio([]option{
			{string(report.PDF), w.T("PDF, to print or to send to a board")},
			{string(report.HTML), w.T("Web page, to read on screen or with a screen reader")},
			{string(report.CSV), w.T("Spreadsheet (CSV), with the scores only")},
		}, format, func(chosen string) { format = chosen })),
		row(0, newCheckbox(hide, false, func(on bool) { options.HideNames = on })))
}

// languages are each named in their own words, so that anyone can find theirs.
func languages() []option {
	return []option{{"en", "English"}, {"pt-BR", "Português (Brasil)"}}
}
