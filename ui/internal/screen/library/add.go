package library

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

func askToAdd(w *shell.Window, paths []string) {
	author, class, date := kit.NewEntry("", ""), kit.NewEntry("", ""), kit.NewEntry(exampleDate(w), "")
	what := filepath.Base(paths[0])
	if len(paths) > 1 {
		what += " " + w.T("and %d more", len(paths)-1)
	}
	w.Ask(w.T("Add to your library"), w.T("Add"), func(d *shell.Dialog) {
		day, ok := typedDate(w, d, date)
		if !ok {
			return
		}
		labels := engine.Labels{Author: strings.TrimSpace(author.Text), Class: strings.TrimSpace(class.Text), Date: day}
		var added engine.Added
		watcher := d.Watcher()
		d.Run(func(ctx context.Context) (err error) {
			added, err = w.Engine.AddToLibrary(ctx, paths, labels, watcher)
			if stopped := ctx.Err() != nil; err != nil && (stopped || len(added.Documents) > 0) {
				shell.Do(w.Ctx, func() {
					d.Close()
					tellKept(w, len(added.Documents), stopped, err)
				})
			}
			return err
		}, func() {
			Show(w)
			TellAdded(w, added)
		})
	}, kit.Heading(what),
		kit.Row(kit.Near, kit.Grow(kit.Field(w.T("Author"), author)), kit.Grow(kit.Field(w.T("Class"), class)), kit.Grow(kit.Field(w.T("Date"), date))),
		kit.Hint(w.T("All three are optional. A zip from your course page gives the students' names by itself."))).Focus(author)
}

// tellKept says what an import left in the library when the user or a failure cut it short.
func tellKept(w *shell.Window, kept int, stopped bool, err error) {
	if w.Screen.Section == shell.LibrarySection {
		Show(w)
	}
	var body []fyne.CanvasObject
	if !stopped {
		body = append(body, kit.Paragraph(w.Explain(err)))
	}
	if kept == 0 {
		body = append(body, kit.Paragraph(w.T("Nothing was added to your library.")))
	} else {
		body = append(body, kit.Paragraph(w.N("%d document was added by then, and stays in your library.", "%d documents were added by then, and stay in your library.", kept)),
			kit.Hint(w.T("To go on, add the same files again. None is added twice.")))
	}
	w.Tell(w.T("Adding was stopped"), body...)
}

// TellAdded says how many documents were added, and which files could not be read.
func TellAdded(w *shell.Window, added engine.Added) {
	const mostUnread = 40
	outcome := w.N("%d document is in your library.", "%d documents are in your library.", len(added.Documents))
	if len(added.Unread) == 0 {
		w.Notify(outcome)
		return
	}
	var rows []fyne.CanvasObject
	for _, file := range added.Unread[:min(len(added.Unread), mostUnread)] {
		rows = append(rows, kit.Column(0, kit.Line(filepath.Base(file.Path)), kit.Hint(w.Sentence(file.Reason))))
	}
	if more := len(added.Unread) - mostUnread; more > 0 {
		rows = append(rows, kit.Hint(w.T("and %d more", more)))
	}
	w.Tell(w.N("%d file could not be read", "%d files could not be read", len(added.Unread)), kit.Paragraph(outcome), shell.Scrolled(340, rows...))
}
