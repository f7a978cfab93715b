package review

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/export"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// An exporter writes every student's copy at a path.
type exporter func(context.Context, string, *result.Check, export.Request) (export.Written, error)

// AskToReturn writes a copy for each student: into a folder, or as a zip for Moodle.
func (r *Review) AskToReturn() {
	const zip, folder = "zip", "folder"
	w := r.Window
	x, hide, place := export.Request{Language: w.Language()}, true, folder
	places := []kit.Option{{Value: folder, Name: w.T("A folder with a PDF for each student")}}
	if export.FromMoodle(r.Check) {
		places, place = append([]kit.Option{{Value: zip, Name: w.T("A zip to upload to Moodle as feedback")}}, places...), zip
	}
	w.Ask(w.T("Return results to the students"), w.T("Continue"), func(d *shell.Dialog) {
		x.NameSources = !hide
		name := w.T("%s - feedback", r.Check.Name)
		if place == zip {
			w.PickNewFile(w.T("Save the zip for Moodle"), name, ".zip", func(path string) {
				r.returnCopies(d, w.Engine.ExportForMoodle, x, path, filepath.Dir(path),
					w.T("In the Moodle assignment, turn on “Feedback files”. Then, among the grading actions, choose “Upload multiple feedback files in a zip”."))
			})
			return
		}
		w.PickFolder(w.T("Choose where to make the folder"), func(parent string) {
			path := filepath.Join(parent, shell.FileNameFor(name))
			r.returnCopies(d, w.Engine.ExportReports, x, path, path, w.T("Send each student only their own file."))
		})
	},
		kit.Paragraph(w.T("Each student gets their own report, with your decision, your opinion and the notes that you chose to show them. Your private notes stay out.")),
		kit.NewRadio(places, place, func(chosen string) { place = chosen }),
		kit.Row(0, kit.Wide(200, languageField(w, &x.Language))),
		kit.Column(0, checkboxFor(w.T("Hide other students' names"), &hide), checkboxFor(w.T("Leave out the full text"), &x.NoFullText)))
}

// returnCopies runs an export in its dialog, and then says where it is and what to do next.
func (r *Review) returnCopies(d *shell.Dialog, write exporter, x export.Request, path, folder, next string) {
	w, check, watcher := r.Window, r.decided, d.Watcher()
	x.Progress = func(done, total int) { watcher.Tell(progress.Report{Done: done, Total: total}) }
	var exported export.Written
	d.Run(func(ctx context.Context) (err error) {
		exported, err = write(ctx, path, check, x)
		return err
	}, func() {
		body := []fyne.CanvasObject{kit.Row(kit.Near, kit.Grow(kit.Paragraph(path).UpTo(3)), w.FolderButton(folder)), kit.Paragraph(next)}
		for _, warning := range exported.Warnings {
			body = append(body, kit.Warning(w.Sentence(warning)))
		}
		w.Tell(w.N("%d report is ready", "%d reports are ready", len(exported.Files)), body...)
	})
}
