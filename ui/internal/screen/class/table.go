package class

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/screen/reading"
)

// The weights of the warnings' column. While it is empty, names and sources have its room.
const narrowWarnings, wideWarnings = 0.45, 1.4

type classTable struct {
	*review.Review
	search   *kit.Entry
	filter   *fyne.Container
	filtered string // the view's Decision, as the filter shows it
	count    *kit.Label
	all      *kit.Button
	table    *kit.Table
	scores   []*result.Score
}

func newClassTable(r *review.Review) *classTable {
	w := r.Window
	t := &classTable{Review: r, search: kit.NewEntry(w.T("Search by student or source"), r.View.Query), count: kit.Hint("").Unbroken(), filter: container.NewStack()}
	t.drawFilter()
	t.all = kit.NewButton(w.T("Show all"), nil, func() {
		r.View.ShowAll()
		t.search.SetText("")
		r.Changed()
	}).Quiet()
	t.search.OnChanged = func(query string) {
		r.View.Query = query
		t.update()
	}
	t.table = kit.NewTable(48, []kit.TableColumn{
		{Title: w.T("Student"), Weight: 1.05}, {Title: w.T("Similarity"), Width: 148}, {Title: w.T("Main source"), Weight: 0.95},
		{Title: w.T("Warnings"), Tapped: t.warningsTapped}, {Title: w.T("Decision"), Width: 124, Tapped: t.decisionTapped},
	}, t.cells)
	t.table.Open = func(i int) {
		r.View.Offset = t.table.Rows.Offset.Y
		reading.Show(r, t.scores[i].Submission.ID, "")
	}
	t.table.Rows.Offset.Y = r.View.Offset
	t.table.Menu = func(i int) []*fyne.MenuItem { return r.StudentMenu(t.scores[i]) }
	t.table.Ground = func(i int) fyne.ThemeColorName {
		if t.scores[i].Standing == result.Unread || t.scores[i].Decision.Reopened() {
			return kit.ColorCaution
		}
		return ""
	}
	t.table.Sorted = func(column int) {
		if column == r.View.SortedBy {
			r.View.Descending = !r.View.Descending
		} else {
			r.View.SortedBy, r.View.Descending = column, column == review.ShareColumn || column == review.WarningsColumn
		}
		t.update()
		t.table.MoveTo(0)
	}
	return t
}

// warningsTapped shows the files that a warning about a guess leaves unnamed.
func (t *classTable) warningsTapped(i int, _ func([]*fyne.MenuItem)) bool {
	s := t.scores[i]
	guessed := len(s.Warnings) > 0 && len(s.Guesses) > 0
	if guessed {
		t.ShowDetails(s)
	}
	return guessed
}

func (t *classTable) decisionTapped(i int, menu func([]*fyne.MenuItem)) bool {
	if s := t.scores[i]; s.Decision.Reopened() {
		t.AskToDecide(s)
	} else {
		menu(t.DecisionMenu(s))
	}
	return true
}

func (t *classTable) drawFilter() {
	w := t.Window
	options := []kit.Option{{Value: "", Name: w.T("Any decision")}, {Value: review.Reopened, Name: w.T("Reopened")}}
	for _, v := range result.Verdicts() {
		options = append(options, kit.Option{Value: v.Code(), Name: review.VerdictName(w, v)})
	}
	t.filtered = t.View.Decision
	kit.Fill(t.filter, kit.NewChoice(options, t.filtered, func(chosen string) {
		t.View.Decision, t.filtered = chosen, chosen
		t.update()
	}))
}

func (t *classTable) object() fyne.CanvasObject {
	return kit.SheetOf(kit.Column(0, kit.Inset(kit.Near, 12, kit.Row(12, kit.Wide(250, t.search), kit.Wide(190, t.filter), kit.Grow(), t.count, t.all)), kit.Rule(), kit.Grow(t.table),
		kit.Rule(), kit.Inset(6, 12, kit.NewLabel(t.Window.Caveat(), kit.SmallStyle(), 2))))
}

func (t *classTable) update() {
	w := t.Window
	if t.filtered != t.View.Decision {
		t.drawFilter()
	}
	t.scores = t.Listed()
	t.table.SetWeight(review.WarningsColumn, narrowWarnings)
	t.table.SortedBy, t.table.Descending = t.View.SortedBy, t.View.Descending
	if t.Check == nil {
		t.all.Hide()
		t.table.SetRows(0, w.T("The students appear here as soon as their files are read."))
		return
	}
	total, reviewed := len(t.Judgement.Scores), 0
	for i := range t.Judgement.Scores {
		if len(t.Judgement.Scores[i].Warnings) > 0 {
			t.table.SetWeight(review.WarningsColumn, wideWarnings)
		}
		if t.Judgement.Scores[i].Reviewed {
			reviewed++
		}
	}
	if kit.SetVisible(t.all, len(t.scores) < total); len(t.scores) < total {
		t.count.Set(w.T("%s of %s shown", w.Number(len(t.scores)), w.Number(total)))
	} else {
		t.count.Set(w.T("%s of %s reviewed", w.Number(reviewed), w.Number(total)))
	}
	t.table.SetRows(len(t.scores), w.T("No student fits this search."))
}

func (t *classTable) cells(i int) []kit.Cell {
	w, s := t.Window, t.scores[i]
	name := kit.Cell{Text: s.Submission.Name, Bold: !s.Reviewed, Under: cmp.Or(attempt(w, s), review.HandedIn(w, s.Submission))}
	decision := kit.Cell{Wraps: true, Bold: s.Decision.Reopened()}
	decision.Text, decision.Icon, decision.Color = review.DecisionLook(w, s.Decision)
	share := kit.Cell{Text: w.Share(s), Color: review.ShareColor(s, ""), Bold: s.Similarity > 0 || s.Standing == result.Unread || s.Standing == result.NoOwnText}
	if s.Standing.Scored() {
		share.Share, share.Under = s.Similarity, w.ByMeaning(s.ByMeaning)
	}
	source := kit.Cell{Color: kit.ColorMuted}
	switch main := review.MainSource(s); {
	case main != nil:
		source = kit.Cell{Text: w.Labels.Title(main.Source), Under: kit.Dotted(w.Percent(main.Similarity), review.WhereFound(w, main))}
	case s.Submission.Reason != nil:
		source = kit.Cell{Text: kit.Capitalised(w.Message(s.Submission.Reason)), Wraps: true}
	case s.Standing == result.NoOwnText:
		source = kit.Cell{Text: w.T("Little besides forms, references or the assignment"), Wraps: true}
	case slices.ContainsFunc(s.Sources, func(source result.SourceScore) bool { return !source.SetAside() }):
		source = kit.Cell{Text: w.T("Only matches that do not count"), Color: kit.ColorMuted, Wraps: true}
	}
	var odd kit.Cell
	if warnings := w.Warnings(s); len(warnings) > 0 {
		odd = kit.Cell{Text: kit.Dotted(warnings...), Icon: theme.WarningIcon(), Color: kit.ColorWarning, Wraps: true}
	}
	return []kit.Cell{name, share, source, odd, decision}
}
