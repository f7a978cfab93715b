package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

// describePassage fills the bar under the two documents.
func (s *submissionScreen) describePassage() {
	w, source, text := s.w, s.score.Sources[s.source], s.score.Submission.Text
	p := source.Passages[s.passage]
	ref := result.Ref{Submission: s.name, Source: source.Source.ID, Start: p.Start}
	var page, sourcePage, excluded string
	if n := text.Page(p.Start); n > 0 {
		page = w.T("page %d", n)
	}
	if n := source.Source.Text.Page(p.Source.Start); n > 0 {
		sourcePage = w.T("page %d of the source", n)
	}
	if p.Exclusion != result.Counts {
		excluded = w.Exclusion(p.Exclusion)
	}
	name := heading(dotted(w.T("Passage %d of %d", s.passage+1, len(source.Passages)), w.Kind(report.KindOf(source.Source, p.Passage)), excluded))
	about := hint(dotted(w.N("%d word", "%d words", p.Words), page, sourcePage, w.Credit(p.Credit))).upTo(1)
	note := newButton(w.T("Add a note"), theme.DocumentCreateIcon(), func() { s.askForNote(ref, text.Slice(p.Span), p.Note) })
	toggle := newButton(w.T("Exclude passage"), nil, func() {
		s.decide(func(rules *result.Rules) {
			rules.ExcludedPassages = result.With(rules.ExcludedPassages, ref, p.Exclusion != result.ExcludedPassage)
		})
	})
	if p.Exclusion == result.ExcludedPassage {
		toggle.Text = w.T("Count passage")
	} else if p.Exclusion != result.Counts {
		toggle.Disable()
	}
	bar := column(6, row(near,
		newButton("", theme.NavigateBackIcon(), func() { s.step(-1) }), newButton("", theme.NavigateNextIcon(), func() { s.step(1) }),
		grow(column(0, name, about)), note, toggle))
	if p.Note != "" {
		note.Text = w.T("Edit the note")
		bar.Add(on(colorCaution, 6, inset(tight, 10, paragraph(p.Note).upTo(2))))
	}
	fill(s.passageBar, sheetOf(inset(6, near, bar)))
}

func (r *review) askForNote(passage result.Ref, text, note string) {
	w := r.w
	field := newTextArea(w.T("What you want to remember, or to tell the board"), note, 4)
	w.ask(w.T("Note on this passage"), w.T("Save"), func(d *dialog) {
		d.close()
		r.decide(func(rules *result.Rules) { rules.SetNote(passage, strings.TrimSpace(field.Text)) })
	}, quotation(text), field, hint(w.T("Notes are printed in the reports. Leave it empty to remove it."))).focus(field)
}

// oddities is the banner about a submission's files, where there is anything to say.
func (s *submissionScreen) oddities() fyne.CanvasObject {
	w, sub := s.w, s.score.Submission
	warnings := w.fileWarnings(sub)
	if !sub.Checked() || len(warnings) == 0 {
		return column(0)
	}
	return warning(dotted(warnings...), newButton(w.T("See where"), nil, func() {
		const mostFlags = 40
		rows := s.unreadFiles()
		for _, flag := range sub.Flags[:min(len(sub.Flags), mostFlags)] {
			where := flag.File
			if flag.Page > 0 {
				where = dotted(where, w.T("page %d", flag.Page))
			}
			about := column(tight, row(near, heading(w.Flag(flag.Kind)).unbroken(), grow(hint(where).upTo(1))))
			if flag.Text != "" {
				about.Add(quotation(flag.Text))
			}
			rows = append(rows, newTile(inset(tight, tight, about), func() {
				w.closeDialogs()
				s.own.point(result.Span{Start: flag.Offset, End: flag.Offset + 1}, true)
			}))
		}
		if more := len(sub.Flags) - mostFlags; more > 0 {
			rows = append(rows, hint(w.T("and %d more", more)))
		}
		w.tell(w.T("Warnings"), hint(w.T("These can have innocent causes. Click one to go to its place.")), scrolled(380, rows...))
	}).quiet())
}

func (s *submissionScreen) unreadFiles() (rows []fyne.CanvasObject) {
	const mostFiles = 8
	w, sub := s.w, s.score.Submission
	for _, file := range sub.Files {
		if file.Reason != "" && len(rows) < mostFiles {
			rows = append(rows, paragraph(w.T("The file %s was not read: %s.", file.Name, w.Message(file.Reason))))
		}
	}
	if len(rows) == 0 && sub.Reason != "" {
		rows = append(rows, paragraph(w.sentence(sub.Reason)))
	}
	return rows
}
