package class

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/screen/reading"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// attempt says which of a student's attempts a submission is, if they made several.
func attempt(w *shell.Window, s *result.Score) string {
	if len(s.Attempts) == 0 {
		return ""
	}
	at := slices.IndexFunc(s.Attempts, func(other *result.Submission) bool { return other.ID == s.Submission.ID })
	return w.T("Attempt %d of %d", at+1, len(s.Attempts))
}

// dated returns the scores whose archive says when they were handed in, the first first.
func dated(j *result.Judgement) (scores []*result.Score) {
	for i := range j.Scores {
		if !j.Scores[i].Submission.Date.IsZero() {
			scores = append(scores, &j.Scores[i])
		}
	}
	slices.SortStableFunc(scores, func(a, b *result.Score) int { return a.Submission.Date.Compare(b.Submission.Date) })
	return scores
}

func showHandedIn(r *review.Review, scores []*result.Score) {
	w := r.Window
	list := kit.NewTable(44, []kit.TableColumn{{Title: w.T("Handed in"), Width: 160}, {Title: w.T("Student"), Weight: 1}, {Title: w.T("Similarity"), Width: 140}},
		func(i int) []kit.Cell {
			s := scores[i]
			return []kit.Cell{{Text: review.HandedIn(w, s.Submission)}, {Text: s.Submission.Name, Under: attempt(w, s)}, {Text: w.Share(s), Color: review.ShareColor(s, "")}}
		})
	list.Open = func(i int) {
		w.CloseDialogs()
		if id := scores[i].Submission.ID; r.Judgement.Score(id) != nil {
			reading.Show(r, id, "")
		}
	}
	list.SetRows(len(scores), "")
	w.Tell(w.T("Who handed in when"), kit.Tall(387, kit.SheetOf(list)), kit.Hint(w.T("Whoever handed in first may still be the one who copied.")))
}
