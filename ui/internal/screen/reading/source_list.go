package reading

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/viewer"
)

// noSource stands for an index in a score's sources where none is chosen.
const noSource = -1

// setAsideFold names the fold of the findings that do not count. Any other has its best source's id.
const setAsideFold = "set-aside"

// sourceRow is a row of the list of sources: a source, or a line that opens and closes a fold.
type sourceRow struct {
	source     int
	fold, text string
}

// foldOf returns the fold that a source is in, or "" for one that is always listed.
func foldOf(source result.SourceScore) string {
	switch {
	case source.Under != nil:
		return source.Under.ID
	case source.SetAside():
		return setAsideFold
	}
	return ""
}

// numberSources gives each source the index of its number and colour. A folded one has its best's.
func (s *submissionScreen) numberSources() {
	s.numbers = map[string]int{}
	for i, source := range s.score.Leading() {
		s.numbers[source.Source.ID] = i
		for _, folded := range source.Also {
			s.numbers[folded.ID] = i
		}
	}
}

func (s *submissionScreen) sourceList() fyne.CanvasObject {
	s.sources = kit.NewTable(50, []kit.TableColumn{{Width: 38}, {Weight: 1}}, s.sourceCells)
	s.sources.Open = func(i int) {
		if row := s.rows[i]; row.source != noSource {
			s.chooseSource(row.source)
		} else {
			s.unfolded[row.fold] = !s.unfolded[row.fold]
			s.listSources()
		}
	}
	s.sources.Ground = func(i int) fyne.ThemeColorName {
		if s.chosen.Source != noSource && s.rows[i].source == s.chosen.Source {
			return theme.ColorNameSelection
		}
		return ""
	}
	return s.sources
}

// listSources lists the leading sources, each above its fold, and then the findings that are set aside.
func (s *submissionScreen) listSources() {
	w, folds := s.Window, map[string][]sourceRow{}
	for i, source := range s.score.Sources {
		folds[foldOf(source)] = append(folds[foldOf(source)], sourceRow{source: i})
	}
	s.rows = nil
	addFold := func(fold, text string) {
		if len(folds[fold]) > 0 {
			s.rows = append(s.rows, sourceRow{noSource, fold, text})
		}
		if s.unfolded[fold] {
			s.rows = append(s.rows, folds[fold]...)
		}
	}
	for _, row := range folds[""] {
		source := &s.score.Sources[row.source]
		s.rows = append(s.rows, row)
		addFold(source.Source.ID, w.AlsoIn(source))
	}
	addFold(setAsideFold, w.N("%d common text that does not count", "%d common texts that do not count", len(folds[setAsideFold])))
	none := w.T("None found.")
	if s.score.Standing == result.NotCompared {
		none = ""
	}
	s.sources.SetRows(len(s.rows), none)
}

// revealSource brings the chosen source's row into sight.
func (s *submissionScreen) revealSource() {
	if s.chosen.Source != noSource {
		if fold := foldOf(s.score.Sources[s.chosen.Source]); fold != "" {
			s.unfolded[fold] = true
		}
	}
	s.listSources()
	s.sources.MoveTo(slices.IndexFunc(s.rows, func(row sourceRow) bool { return row.source == s.chosen.Source }))
}

func (s *submissionScreen) sourceCells(i int) []kit.Cell {
	w, row := s.Window, s.rows[i]
	if row.source == noSource {
		arrow := theme.MenuExpandIcon()
		if s.unfolded[row.fold] {
			arrow = theme.MenuDropDownIcon()
		}
		return []kit.Cell{{Icon: arrow, Color: kit.ColorMuted}, {Text: row.text, Color: kit.ColorMuted, Wraps: true}}
	}
	source := s.score.Sources[row.source]
	m := viewer.Mark{Number: s.numbers[source.Source.ID], Counts: source.Similarity > 0}
	share, where := w.Percent(source.Similarity), review.WhereFound(w, &source)
	if !m.Counts {
		share = w.T("Not counted")
	}
	var number kit.Cell
	if source.Under == nil {
		number = kit.Cell{Text: strconv.Itoa(m.Number + 1), Badge: m.Ink()}
	}
	return []kit.Cell{number, {Text: w.Labels.Title(source.Source), Under: kit.Dotted(share, where), Bold: row.source == s.chosen.Source}}
}
