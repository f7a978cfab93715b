package review

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
)

// StudentMenu lists what can be done with one submission. "Reviewed" comes first.
func (r *Review) StudentMenu(s *result.Score) []*fyne.MenuItem {
	w, name := r.Window, s.Submission.Name
	reviewed := fyne.NewMenuItem(w.T("Reviewed"), func() { r.MarkReviewed(name, !s.Reviewed) })
	reviewed.Checked = s.Reviewed
	return slices.Concat([]*fyne.MenuItem{reviewed}, w.OriginalItems(s.Submission), []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Export this student's report…"), func() { r.AskToExport(name) }),
		fyne.NewMenuItem(w.T("Link with this student's drafts…"), func() { r.askForDrafts(name) }),
		fyne.NewMenuItem(w.T("Declare a group…"), func() { r.askForGroup(name) }),
		fyne.NewMenuItem(w.T("Find this student everywhere…"), func() { w.Screens.ShowStudent(s.Submission.Student()) }),
	})
}

// MarkReviewed notes whether the professor is done with a submission.
func (r *Review) MarkReviewed(name string, reviewed bool) {
	r.Decide(func(rules *result.Rules) { rules.Reviewed = result.With(rules.Reviewed, name, reviewed) })
}
