package ui

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
)

const studentWidth = 760

// showStudent finds all that is stored about one student, to export or to erase it.
func (w *window) showStudent(name string) {
	field := newEntry(w.T("The student's whole name"), name)
	w.show(func(ctx context.Context) screen {
		found := column(12)
		if strings.TrimSpace(name) != "" {
			found.Add(hint(w.T("Searching…")))
			load(ctx, w, func(ctx context.Context) (engine.StudentData, error) { return w.engine.FindStudent(ctx, name) },
				func(data engine.StudentData) { fill(found, w.studentData(data)...) })
		}
		field.OnSubmitted = w.showStudent
		return screen{section: historySection, search: field, content: page(
			pageHead(w.T("Find a student"), w.T("See, export or erase all that is stored about one person, as data-protection law (LGPD, GDPR) allows them to ask.")),
			row(near, wide(420, field), newButton(w.T("Search"), theme.SearchIcon(), func() { w.showStudent(field.Text) }).primary()),
			scrolling(column(0, row(0, wide(studentWidth, found)))))}
	})
	w.focusSearch()
}

func (w *window) studentData(data engine.StudentData) []fyne.CanvasObject {
	if data.Empty() {
		return []fyne.CanvasObject{card(paragraph(w.T("Nothing is stored under the name %s. Write it whole, as the class's table shows it.", data.Name)))}
	}
	checks := []fyne.CanvasObject{heading(w.N("In %d check", "In %d checks", len(data.Checks)))}
	for _, c := range data.Checks {
		role := strings.Join(c.Submissions, ", ")
		if role == "" {
			role = w.T("as someone else's source")
		}
		checks = append(checks, newTile(column(0, line(c.Name), hint(dotted(w.Date(c.Created), role)).upTo(1)), func() { w.openCheck(c.ID) }))
	}
	documents := []fyne.CanvasObject{heading(w.N("%d document in your library", "%d documents in your library", len(data.Documents)))}
	for _, d := range data.Documents {
		documents = append(documents, line(dotted(d.Title, d.Class, d.Date)))
	}
	for _, p := range data.Published {
		documents = append(documents, hint(w.T("Published in %s as %s", p.Community, w.Message(p.Title))))
	}
	export := newButton(w.T("Export all of it…"), theme.DownloadIcon(), func() {
		w.save(w.T("Save the student's data"), data.Name, ".zip", func(ctx context.Context, path string) error {
			_, err := w.engine.ExportStudent(ctx, data.Name, path)
			return err
		})
	})
	erase := newButton(w.T("Erase all of it…"), theme.DeleteIcon(), func() { w.askToErase(data.Name) })
	return []fyne.CanvasObject{row(near, export, erase), card(checks...), card(documents...)}
}

func (w *window) askToErase(name string) {
	if w.stillChecking() {
		return
	}
	w.confirm(w.T("Erase %s everywhere?", name),
		w.T("Their work and name leave your checks and library for good, and what you published of theirs is withdrawn. Classmates keep their scores. Reports and backups that you saved are not touched."),
		w.T("Erase"), func(ctx context.Context) error {
			if _, err := w.engine.EraseStudent(ctx, name); err != nil {
				return err
			}
			return w.copies.remove()
		}, func() {
			w.forget("")
			w.showStudent("")
			w.notify(w.T("The student was erased."))
		})
}
