package review

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// mostDetails bounds each list among a submission's details.
const mostDetails = 12

// ShowDetails says when a submission was handed in, what was guessed of it and what its files say
// of themselves. These are facts: none is in a score.
func (r *Review) ShowDetails(s *result.Score) {
	w, check := r.Window, r.Check
	list := kit.Column(0)
	d := w.Tell(w.T("Details of %s", s.Submission.Name), list)
	shell.Load(d.Ctx, w, func(context.Context) ([]*result.Submission, error) {
		return result.CommonOrigins(check)[s.Submission.ID], nil
	},
		func(sameOrigin []*result.Submission) {
			kit.Fill(list, shell.Scrolled(460, slices.Concat(r.guessDetails(s), r.handingIn(s), r.originDetails(s, sameOrigin), r.fileDetails(s))...))
		})
}

func fact(name, value string, more ...fyne.CanvasObject) fyne.CanvasObject {
	return kit.Panes(12, kit.Wide(150, kit.Paragraph(name).In(kit.ColorMuted).UpTo(2)), kit.Grow(kit.Column(0, append([]fyne.CanvasObject{kit.Paragraph(value).UpTo(3)}, more...)...)))
}

// section puts a heading over rows, if there are any.
func section(heading string, rows []fyne.CanvasObject) []fyne.CanvasObject {
	if len(rows) == 0 {
		return nil
	}
	return slices.Concat([]fyne.CanvasObject{kit.Heading(heading)}, rows, []fyne.CanvasObject{kit.Tall(kit.Tight, kit.Grow())})
}

func (r *Review) handingIn(s *result.Score) []fyne.CanvasObject {
	w := r.Window
	var rows, classmates []fyne.CanvasObject
	if len(s.Attempts) == 0 && !s.Submission.Date.IsZero() {
		rows = append(rows, kit.Paragraph(w.DateTime(s.Submission.Date)))
	}
	for i, attempt := range s.Attempts[:min(len(s.Attempts), mostDetails)] {
		rows = append(rows, fact(w.T("Attempt %d of %d", i+1, len(s.Attempts)), kit.Dotted(attempt.Name, HandedIn(w, attempt), w.Share(r.Judgement.Score(attempt.ID)))))
	}
	for _, source := range s.Sources {
		if source.HandedIn != nil && source.Similarity > 0 && len(classmates) < mostDetails {
			classmates = append(classmates, fact(source.Classmate.Name, kit.Capitalised(w.Message(source.HandedIn))))
		}
	}
	if len(classmates) > 0 {
		classmates = append(classmates, kit.Hint(w.T("Whoever handed in first may still be the one who copied.")))
	}
	return slices.Concat(section(w.T("Handed in"), rows), section(w.T("Classmates with the same text"), classmates))
}

// HandedIn writes when a submission was handed in, or nothing where the archive does not say.
func HandedIn(w *shell.Window, s *result.Submission) string {
	if s.Date.IsZero() {
		return ""
	}
	return w.DateTime(s.Date)
}

func (r *Review) guessDetails(s *result.Score) []fyne.CanvasObject {
	w, id := r.Window, s.Submission.ID
	var rows []fyne.CanvasObject
	for _, guess := range s.Guesses[:min(len(s.Guesses), mostDetails)] {
		rows = append(rows, kit.Paragraph(w.Sentence(guess)))
	}
	apart := func(name string, apart bool) fyne.CanvasObject {
		return kit.Row(0, kit.NewButton(name, nil, func() {
			w.CloseDialogs()
			r.SetApart(id, apart)
		}))
	}
	switch {
	case slices.Contains(r.Rules().Apart, id):
		rows = append(rows, kit.Paragraph(w.T("You said that this is not the student of the files with similar names.")), apart(w.T("It is the same student"), false))
	case slices.ContainsFunc(s.Sources, func(source result.SourceScore) bool { return source.Guessed }):
		rows = append(rows, apart(w.T("Not the same student"), true))
	case len(s.Submission.Alike) > 0:
		rows = append(rows, kit.Hint(w.T("If they are different students' files, check the class anew and split this submission.")))
	}
	return section(w.T("What was guessed"), rows)
}

// SetApart says that a submission is not by the student whose version it was taken for, or that it is.
func (r *Review) SetApart(id string, apart bool) {
	r.Decide(func(rules *result.Rules) { rules.SetApart(id, apart) })
}

func (r *Review) originDetails(s *result.Score, sameOrigin []*result.Submission) []fyne.CanvasObject {
	w := r.Window
	var names []string
	for _, other := range sameOrigin {
		if other.ID != s.Submission.ID {
			names = append(names, other.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return section(w.T("Began as the same file as"), []fyne.CanvasObject{
		kit.Paragraph(strings.Join(names, ", ")).UpTo(4), kit.Hint(w.Sentence(result.AboutCommonOrigin())),
	})
}

func (r *Review) fileDetails(s *result.Score) (parts []fyne.CanvasObject) {
	w, files := r.Window, s.Submission.Files
	for _, file := range files[:min(len(files), mostDetails)] {
		var rows []fyne.CanvasObject
		for _, f := range file.Details.Facts() {
			value, more := f.Value, []fyne.CanvasObject(nil)
			if !f.Time.IsZero() {
				value = w.DateTime(f.Time)
			}
			if f.Explanation != nil {
				more = append(more, kit.Hint(w.Sentence(f.Explanation)))
			}
			rows = append(rows, fact(kit.Capitalised(w.Message(f.Name)), value, more...))
		}
		if len(rows) == 0 {
			rows = append(rows, kit.Hint(w.T("This file says nothing of who made it, or when.")))
		}
		parts = append(parts, section(file.Name, rows)...)
	}
	return parts
}
