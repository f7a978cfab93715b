package review

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
)

// StudentMenu lists what can be done with one submission.
func (r *Review) StudentMenu(s *result.Score) []*fyne.MenuItem {
	w, id := r.Window, s.Submission.ID
	details := fyne.NewMenuItem(w.T("Details…"), func() { r.ShowDetails(s) })
	return slices.Concat([]*fyne.MenuItem{r.opinionItem(s), details}, w.OriginalItems(s.Submission), []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Export this student's report…"), func() { r.AskToExport(s.Submission) }),
		fyne.NewMenuItem(w.T("Link with this student's drafts…"), func() { r.askForDrafts(id) }),
		fyne.NewMenuItem(w.T("Declare a group…"), func() { r.askForGroup(id) }),
		fyne.NewMenuItem(w.T("Find this student everywhere…"), func() { w.Screens.ShowStudent(cmp.Or(s.Submission.Author(), s.Submission.Name)) }),
	})
}
