package reading

import (
	"path/filepath"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

const sourcesWidth = 244

func (s *submissionScreen) sourceList() fyne.CanvasObject {
	w := s.Window
	s.sources = kit.NewTable(50, []kit.TableColumn{{Width: 38}, {Weight: 1}}, func(i int) []kit.Cell {
		source := s.score.Sources[i]
		m := mark{source: i, counts: source.Similarity > 0}
		share := w.Percent(source.Similarity)
		if !m.counts {
			share = w.T("Not counted")
		}
		return []kit.Cell{
			{Text: strconv.Itoa(i + 1), Badge: m.ink()},
			{Text: w.Labels.Title(source.Source), Under: kit.Dotted(share, review.SourceOrigin(w, source.Source)), Bold: i == s.source},
		}
	})
	s.sources.Open = s.chooseSource
	s.sources.Ground = func(i int) fyne.ThemeColorName {
		if i == s.source {
			return theme.ColorNameSelection
		}
		return ""
	}
	return kit.SheetOf(kit.Column(0, kit.Inset(12, 12, kit.Heading(w.T("Sources"))), kit.Rule(), kit.Grow(s.sources), kit.Rule(), legend(w)))
}

// showSource fills the pane beside the student's text.
func (s *submissionScreen) showSource(marks []mark) {
	w := s.Window
	none, why := w.T("None found."), w.T("No shared text was found in the places that were searched.")
	if s.score.Standing == result.NotCompared {
		none, why = "", w.T("This submission was not compared with anything. It has no score.")
	}
	s.sources.SetRows(len(s.score.Sources), none)
	if len(s.score.Sources) == 0 {
		s.otherText.Hide()
		kit.Fill(s.otherHead, kit.Heading(w.T("Source")), kit.Hint(" "))
		kit.Fill(s.otherAbsent, kit.Paragraph(why),
			kit.Row(0, kit.NewButton(w.T("What was searched"), nil, s.ShowStages)))
		return
	}
	s.sources.MoveTo(s.source)
	score := s.score.Sources[s.source]
	source := score.Source
	toggle := kit.NewButton(w.T("Exclude source"), nil, func() { excludeSource(s.Review, source.ID, s.id, true) })
	if score.Exclusion == result.ExcludedSource {
		toggle = kit.NewButton(w.T("Count source"), nil, func() { excludeSource(s.Review, source.ID, s.id, false) })
	}
	about := kit.Dotted(review.SourceOrigin(w, source), source.Author, source.Class, source.Date)
	switch source.Origin {
	case result.Web:
		about = source.Location
	case result.Batch:
		about = w.T("A classmate's text")
	}
	kit.Fill(s.otherHead, kit.Row(kit.Tight, kit.Grow(kit.Column(0, kit.Heading(w.Labels.Title(source)), kit.Hint(about).UpTo(1))), toggle,
		kit.MenuButton("", func() []*fyne.MenuItem { return s.sourceMenu(score) })))
	kit.SetVisible(s.otherText, source.Text != nil)
	if source.Text != nil {
		kit.Fill(s.otherAbsent)
		s.other.show(source.Text, marks)
		return
	}
	parts := []fyne.CanvasObject{kit.Heading(w.T("This match is an estimate")), kit.Paragraph(w.Sentence(source.Reason))}
	if source.Owner != "" { // an erased source has none, and cannot be obtained
		parts = append(parts, kit.Paragraph(w.Meaning(report.Estimated)), kit.Paragraph(w.T("Ask %s for the document.", source.Owner)))
	}
	kit.Fill(s.otherAbsent, parts...)
}

// excludeSource decides on a source for one student, or for the class when student is empty.
// Counting it again undoes both.
func excludeSource(r *review.Review, id, student string, excluded bool) {
	r.Decide(func(rules *result.Rules) {
		rules.ExcludedSources = result.With(rules.ExcludedSources, result.Ref{Source: id}, false)
		rules.ExcludedSources = result.With(rules.ExcludedSources, result.Ref{Submission: student, Source: id}, excluded)
	})
}

func (s *submissionScreen) sourceMenu(score result.SourceScore) []*fyne.MenuItem {
	w, source := s.Window, score.Source
	own := result.Ref{Submission: s.id, Source: source.ID}
	forAll, marked := slices.Contains(s.Rules().ExcludedSources, result.Ref{Source: source.ID}), slices.Contains(s.Rules().OwnWork, own)
	items := []*fyne.MenuItem{
		{Label: w.T("Exclude for the whole class"), Checked: forAll, Action: func() { excludeSource(s.Review, source.ID, "", !forAll) }},
		{Label: w.T("This is the student's own work"), Checked: score.OwnWork, Disabled: score.OwnWork && !marked, Action: func() {
			s.Decide(func(rules *result.Rules) { rules.OwnWork = result.With(rules.OwnWork, own, !marked) })
		}},
		fyne.NewMenuItem(w.T("About this source"), func() { describeSource(w, source) }),
	}
	switch {
	case source.Origin == result.Batch && s.Judgement.Score(source.Submission) != nil:
		items = append(items, fyne.NewMenuItem(w.T("Open this classmate's submission"), func() {
			Show(s.Review, source.Submission, result.SourceID(result.Batch, s.id))
		}))
	case source.Origin == result.Web:
		items = append(items, fyne.NewMenuItem(w.T("Open the page in the browser"), func() { w.OpenPage(source.Location) }))
	case source.Origin == result.Library && source.FileID != "":
		items = append(items, fyne.NewMenuItem(w.T("Open the original"), func() { w.OpenOriginal(source.FileID, filepath.Base(source.Location)) }))
	}
	return items
}

func describeSource(w *shell.Window, source *result.Source) {
	var rows []fyne.CanvasObject
	for _, fact := range []kit.Option{
		{Value: review.SourceOrigin(w, source), Name: w.T("Found in")}, {Value: source.Location, Name: w.T("Location")}, {Value: source.Author, Name: w.T("Author")},
		{Value: source.Class, Name: w.T("Class")}, {Value: source.Date, Name: w.T("Date")}, {Value: source.Owner, Name: w.T("Published by")},
	} {
		if fact.Value != "" {
			rows = append(rows, kit.Row(kit.Near, kit.Wide(120, kit.Hint(fact.Name)), kit.Grow(kit.Paragraph(fact.Value).UpTo(4))))
		}
	}
	w.Tell(w.Labels.Title(source), rows...)
}
