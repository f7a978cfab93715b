package ui

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/engine"
)

func (w *window) askToAdd(paths []string) {
	author, class, date := newEntry("", ""), newEntry("", ""), newEntry(w.T("year-month-day"), "")
	what := filepath.Base(paths[0])
	if len(paths) > 1 {
		what += " " + w.T("and %d more", len(paths)-1)
	}
	w.ask(w.T("Add to your library"), w.T("Add"), func(d *dialog) {
		labels := engine.Labels{Author: strings.TrimSpace(author.Text), Class: strings.TrimSpace(class.Text), Date: strings.TrimSpace(date.Text)}
		var added engine.Added
		watcher := d.watcher()
		d.run(func(ctx context.Context) (err error) {
			added, err = w.engine.AddToLibrary(ctx, paths, labels, watcher)
			return err
		}, func() {
			w.showLibrary()
			w.tellAdded(added)
		})
	}, heading(what),
		row(near, grow(field(w.T("Author"), author)), grow(field(w.T("Class"), class)), grow(field(w.T("Date"), date))),
		hint(w.T("All three are optional. A zip from your course page gives the students' names by itself."))).focus(author)
}

func (w *window) tellAdded(added engine.Added) {
	const mostUnread = 40
	outcome := w.N("%d document is in your library.", "%d documents are in your library.", len(added.Documents))
	if len(added.Unread) == 0 {
		w.notify(outcome)
		return
	}
	var rows []fyne.CanvasObject
	for _, file := range added.Unread[:min(len(added.Unread), mostUnread)] {
		rows = append(rows, column(0, line(filepath.Base(file.Path)), hint(w.sentence(file.Reason))))
	}
	if more := len(added.Unread) - mostUnread; more > 0 {
		rows = append(rows, hint(w.T("and %d more", more)))
	}
	w.tell(w.N("%d file could not be read", "%d files could not be read", len(added.Unread)), paragraph(outcome), scrolled(340, rows...))
}
