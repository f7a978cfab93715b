package ui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
)

const (
	nameColumn = iota
	shareColumn
	sourceColumn
	warningsColumn
)

// classView is how the professor has narrowed and sorted the class. It outlasts the screen.
type classView struct {
	query      string
	bin        int // of the histogram
	sortedBy   int
	descending bool
	offset     float32
}

type classTable struct {
	*review
	search *entry
	count  *label
	all    *button
	table  *table
	scores []*result.Score
}

func (r *review) newClassTable() *classTable {
	w := r.w
	t := &classTable{review: r, search: newEntry(w.T("Search by student or source"), r.view.query), count: hint("").unbroken()}
	t.all = newButton(w.T("Show all"), nil, func() {
		r.view.bin = noBin
		t.search.SetText("")
		r.changed()
	}).quiet()
	t.search.OnChanged = func(query string) {
		r.view.query = query
		t.update()
	}
	t.table = newTable(48, []tableColumn{
		{title: w.T("Student"), weight: 1}, {title: w.T("Similarity"), width: 132},
		{title: w.T("Main source"), weight: 1.2}, {title: w.T("Warnings"), weight: 0.8},
	}, t.cells)
	t.table.open = func(i int) {
		r.view.offset = t.table.rows.Offset.Y
		r.showSubmission(t.scores[i].Submission.Name, "")
	}
	t.table.rows.Offset.Y = r.view.offset
	t.table.menu = func(i int) []*fyne.MenuItem { return r.studentMenu(t.scores[i]) }
	t.table.ground = func(i int) fyne.ThemeColorName {
		if s := t.scores[i].Submission; !s.Checked() || s.Incomplete() {
			return colorCaution
		}
		return ""
	}
	t.table.sorted = func(column int) {
		if column == r.view.sortedBy {
			r.view.descending = !r.view.descending
		} else {
			r.view.sortedBy, r.view.descending = column, column == shareColumn || column == warningsColumn
		}
		t.update()
		t.table.moveTo(0)
	}
	return t
}

func (t *classTable) object() fyne.CanvasObject {
	return sheetOf(column(0, inset(near, 12, row(12, wide(280, t.search), grow(), t.count, t.all)), rule(), grow(t.table),
		rule(), inset(6, 12, newLabel(t.w.Caveat(), smallStyle(), 2))))
}

func (t *classTable) update() {
	w := t.w
	t.scores = t.listed()
	t.table.sortedBy, t.table.descending = t.view.sortedBy, t.view.descending
	if t.check == nil {
		t.all.Hide()
		t.table.show(0, w.T("The students appear here as soon as their files are read."))
		return
	}
	total, reviewed := len(t.judgement.Scores), 0
	for i := range t.judgement.Scores {
		if t.judgement.Scores[i].Reviewed {
			reviewed++
		}
	}
	if setVisible(t.all, len(t.scores) < total); len(t.scores) < total {
		t.count.set(w.T("%s of %s shown", w.Number(len(t.scores)), w.Number(total)))
	} else {
		t.count.set(w.T("%s of %s reviewed", w.Number(reviewed), w.Number(total)))
	}
	t.table.show(len(t.scores), w.T("No student fits this search."))
}

// listed returns the scores that the view lets through, in its order.
func (r *review) listed() []*result.Score {
	if r.judgement == nil {
		return nil
	}
	query, keys := result.FoldName(r.view.query), map[*result.Score]string{}
	var scores []*result.Score
	for i := range r.judgement.Scores {
		s := &r.judgement.Scores[i]
		if r.view.bin != noBin && binOf(s) != r.view.bin || query != "" && !mentions(s, query) {
			continue
		}
		switch scores = append(scores, s); r.view.sortedBy {
		case nameColumn:
			keys[s] = result.FoldName(s.Submission.Name)
		case warningsColumn:
			keys[s] = strings.Join(r.w.warningsOf(s), " ")
		case sourceColumn:
			if main := mainSource(s); main != nil {
				keys[s] = result.FoldName(main.Source.Title)
			}
		}
	}
	// The judgement is in order of share already, from the highest down.
	slices.SortStableFunc(scores, func(a, b *result.Score) int { return cmp.Compare(keys[a], keys[b]) })
	if r.view.descending != (r.view.sortedBy == shareColumn) {
		slices.Reverse(scores)
	}
	return scores
}

func mentions(s *result.Score, query string) bool {
	about := strings.Join(append([]string{s.Submission.Name}, s.Submission.Members...), " ")
	if main := mainSource(s); main != nil {
		about += " " + main.Source.Title
	}
	return strings.Contains(result.FoldName(about), query)
}

func mainSource(s *result.Score) *result.SourceScore {
	if len(s.Sources) == 0 || s.Sources[0].Similarity == 0 {
		return nil
	}
	return &s.Sources[0]
}

func (t *classTable) cells(i int) []cell {
	w, s := t.w, t.scores[i]
	name := cell{text: s.Submission.Name, bold: !s.Reviewed}
	if s.Reviewed {
		name.icon, name.under = theme.ConfirmIcon(), w.T("Reviewed")
	}
	share := cell{text: w.Share(t.check, s), share: s.Similarity, bold: s.Similarity > 0}
	if !s.Submission.Checked() || s.Submission.Incomplete() {
		share.color, share.bold = colorWarning, true
	}
	source := cell{color: colorMuted}
	if main := mainSource(s); main != nil {
		source = cell{text: w.Labels.Title(main.Source), under: dotted(w.sourceOrigin(main.Source), w.Percent(main.Similarity))}
	} else if s.Submission.Reason != "" {
		source = cell{text: capitalised(w.Message(s.Submission.Reason)), wraps: true}
	} else if len(s.Sources) > 0 {
		source = cell{text: w.T("Only matches that do not count"), color: colorMuted, wraps: true}
	}
	var odd cell
	if warnings := w.warningsOf(s); len(warnings) > 0 {
		odd = cell{text: dotted(warnings...), icon: theme.WarningIcon(), color: colorWarning, wraps: true}
	}
	return []cell{name, share, source, odd}
}

// warningsOf lists what a score alone would hide.
func (w *window) warningsOf(s *result.Score) []string {
	if excused := w.Excused(s); excused != "" {
		return append(w.fileWarnings(s.Submission), excused)
	}
	return w.fileWarnings(s.Submission)
}

// fileWarnings names each kind of thing that is odd about a submission's files, once.
func (w *window) fileWarnings(s *result.Submission) (warnings []string) {
	switch {
	case !s.Checked():
		warnings = append(warnings, w.T("Not checked"))
	case s.Reason != "":
		warnings = append(warnings, w.T("Read only in part"))
	}
	for _, flag := range s.Flags {
		if name := w.Flag(flag.Kind); !slices.Contains(warnings, name) {
			warnings = append(warnings, name)
		}
	}
	return warnings
}

func (r *review) studentMenu(s *result.Score) []*fyne.MenuItem {
	w, name := r.w, s.Submission.Name
	reviewed := fyne.NewMenuItem(w.T("Reviewed"), func() { r.markReviewed(name, !s.Reviewed) })
	reviewed.Checked = s.Reviewed
	return slices.Concat([]*fyne.MenuItem{reviewed}, w.originalItems(s.Submission), []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Export this student's report…"), func() { r.askToExport(name) }),
		fyne.NewMenuItem(w.T("Link with this student's drafts…"), func() { r.askForDrafts(name) }),
		fyne.NewMenuItem(w.T("Declare a group…"), func() { r.askForGroup(name) }),
		fyne.NewMenuItem(w.T("Find this student everywhere…"), func() { w.showStudent(s.Submission.Student()) }),
	})
}

func (r *review) markReviewed(name string, reviewed bool) {
	r.decide(func(rules *result.Rules) { rules.Reviewed = result.With(rules.Reviewed, name, reviewed) })
}
