package ui

import (
	"path/filepath"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

const sourcesWidth = 244

func (s *submissionScreen) sourceList() fyne.CanvasObject {
	w := s.w
	s.sources = newTable(50, []tableColumn{{width: 38}, {weight: 1}}, func(i int) []cell {
		source := s.score.Sources[i]
		m := mark{source: i, counts: source.Similarity > 0}
		share := w.Percent(source.Similarity)
		if !m.counts {
			share = w.T("Not counted")
		}
		return []cell{
			{text: strconv.Itoa(i + 1), badge: m.ink()},
			{text: w.Labels.Title(source.Source), under: dotted(share, w.sourceOrigin(source.Source)), bold: i == s.source},
		}
	})
	s.sources.open = s.chooseSource
	s.sources.ground = func(i int) fyne.ThemeColorName {
		if i == s.source {
			return theme.ColorNameSelection
		}
		return ""
	}
	return sheetOf(column(0, inset(12, 12, heading(w.T("Sources"))), rule(), grow(s.sources), rule(), w.legend()))
}

// legend shows how each kind of passage is drawn. A click explains them.
func (w *window) legend() fyne.CanvasObject {
	sample := func(m mark, name string) fyne.CanvasObject {
		style := textStyle{size: 13, color: colorText}
		return newPicture(style.width(name), documentRow, func(p *pen, size fyne.Size) {
			p.highlight(m, false, 0, style.width(name))
			p.text(name, style, 0, 0, size.Width, documentRow-2)
		})
	}
	kinds := []report.Kind{report.Verbatim, report.Reworded, report.Quoted, report.Estimated}
	kind := func(i int) fyne.CanvasObject {
		return grow(sample(mark{kind: kinds[i], counts: true}, w.Kind(kinds[i])))
	}
	uncounted := func() fyne.CanvasObject { return grow(sample(mark{kind: report.Verbatim}, w.T("Not counted"))) }
	return newTile(inset(10, 12, column(tight, row(near, kind(0), kind(1)), row(near, kind(2), kind(3)),
		row(near, uncounted(), grow(hint(w.T("Explain")).upTo(1).in(colorAccent))))), func() {
		var rows []fyne.CanvasObject
		for i := range kinds {
			rows = append(rows, row(near, wide(110, kind(i)), grow(paragraph(w.Meaning(kinds[i])))))
		}
		w.tell(w.T("How to read this"), append(rows,
			row(near, wide(110, uncounted()), grow(paragraph(w.T("Found, but left out of the score. The passage says why.")))),
			hint(w.T("Colour and number tell the source. The left and right arrow keys go from passage to passage; Esc returns to the class.")),
			paragraph(w.Caveat()))...)
	})
}

func (w *window) sourceOrigin(source *result.Source) string {
	if source.Estimated {
		return w.T("%s (estimated)", w.Origin(source.Origin))
	}
	return w.Origin(source.Origin)
}

// showSource fills the pane beside the student's text.
func (s *submissionScreen) showSource(marks []mark) {
	w := s.w
	s.sources.show(len(s.score.Sources), w.T("None found."))
	if len(s.score.Sources) == 0 {
		s.otherText.Hide()
		fill(s.otherHead, heading(w.T("Source")), hint(" "))
		fill(s.otherAbsent, paragraph(w.T("No shared text was found in the places that were searched.")),
			row(0, newButton(w.T("What was searched"), nil, s.showStages)))
		return
	}
	s.sources.moveTo(s.source)
	score := s.score.Sources[s.source]
	source := score.Source
	toggle := newButton(w.T("Exclude source"), nil, func() { s.excludeSource(source.ID, s.name, true) })
	if score.Exclusion == result.ExcludedSource {
		toggle = newButton(w.T("Count source"), nil, func() { s.excludeSource(source.ID, s.name, false) })
	}
	about := dotted(w.sourceOrigin(source), source.Author, source.Class, source.Date)
	switch source.Origin {
	case result.Web:
		about = source.Location
	case result.Batch:
		about = w.T("A classmate's text")
	}
	fill(s.otherHead, row(tight, grow(column(0, heading(w.Labels.Title(source)), hint(about).upTo(1))), toggle,
		menuButton("", func() []*fyne.MenuItem { return s.sourceMenu(score) })))
	setVisible(s.otherText, source.Text != nil)
	if source.Text != nil {
		fill(s.otherAbsent)
		s.other.show(source.Text, marks)
		return
	}
	parts := []fyne.CanvasObject{heading(w.T("This match is an estimate")), paragraph(w.sentence(source.Reason))}
	if source.Owner != "" { // an erased source has none, and cannot be obtained
		parts = append(parts, paragraph(w.Meaning(report.Estimated)), paragraph(w.T("Ask %s for the document.", source.Owner)))
	}
	fill(s.otherAbsent, parts...)
}

// excludeSource decides on a source for one student, or for the class when student is empty.
// Counting it again undoes both.
func (r *review) excludeSource(id, student string, excluded bool) {
	r.decide(func(rules *result.Rules) {
		rules.ExcludedSources = result.With(rules.ExcludedSources, result.Ref{Source: id}, false)
		rules.ExcludedSources = result.With(rules.ExcludedSources, result.Ref{Submission: student, Source: id}, excluded)
	})
}

func (s *submissionScreen) sourceMenu(score result.SourceScore) []*fyne.MenuItem {
	w, source := s.w, score.Source
	own := result.Ref{Submission: s.name, Source: source.ID}
	forAll, marked := slices.Contains(s.rules.ExcludedSources, result.Ref{Source: source.ID}), slices.Contains(s.rules.OwnWork, own)
	items := []*fyne.MenuItem{
		{Label: w.T("Exclude for the whole class"), Checked: forAll, Action: func() { s.excludeSource(source.ID, "", !forAll) }},
		{Label: w.T("This is the student's own work"), Checked: score.OwnWork, Disabled: score.OwnWork && !marked, Action: func() {
			s.decide(func(rules *result.Rules) { rules.OwnWork = result.With(rules.OwnWork, own, !marked) })
		}},
		fyne.NewMenuItem(w.T("About this source"), func() { w.describeSource(source) }),
	}
	switch {
	case source.Origin == result.Batch && s.judgement.Score(source.Title) != nil:
		items = append(items, fyne.NewMenuItem(w.T("Open this classmate's submission"), func() {
			s.showSubmission(source.Title, result.SourceID(result.Batch, s.name))
		}))
	case source.Origin == result.Web:
		items = append(items, fyne.NewMenuItem(w.T("Open the page in the browser"), func() { w.openPage(source.Location) }))
	case source.Origin == result.Library && source.FileID != "":
		items = append(items, fyne.NewMenuItem(w.T("Open the original"), func() { w.openOriginal(source.FileID, filepath.Base(source.Location)) }))
	}
	return items
}

func (w *window) describeSource(source *result.Source) {
	var rows []fyne.CanvasObject
	for _, fact := range []option{
		{w.sourceOrigin(source), w.T("Found in")}, {source.Location, w.T("Location")}, {source.Author, w.T("Author")},
		{source.Class, w.T("Class")}, {source.Date, w.T("Date")}, {source.Owner, w.T("Published by")},
	} {
		if fact.value != "" {
			rows = append(rows, row(near, wide(120, hint(fact.name)), grow(paragraph(fact.value).upTo(4))))
		}
	}
	w.tell(w.Labels.Title(source), rows...)
}
