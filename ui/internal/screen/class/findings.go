package class

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/screen/reading"
)

const (
	findingsAtATime = 3
	namedHolders    = 3
)

// findings lists each text that many hold once. Those that do not count wait behind a button,
// unless the professor has just flipped them and may want to flip them back.
func (s *classScreen) findings() fyne.CanvasObject {
	w, list := s.Window, kit.Column(kit.Near)
	if len(s.Judgement.Findings) == 0 {
		return list
	}
	var parts []fyne.CanvasObject
	counted, aside := 0, 0 // of those left out
	for i, f := range s.Judgement.Findings {
		switch {
		case i < s.View.MoreFindings, f.Counts && i < findingsAtATime, slices.Contains(s.View.Flipped, f.Source.ID):
			parts = append(parts, kit.Rule(), s.finding(f))
		case f.Counts:
			counted++
		default:
			aside++
		}
	}
	more := w.N("%d common text that does not count", "%d common texts that do not count", aside)
	if counted > 0 {
		more = w.T("Show more")
	}
	if shown := len(s.Judgement.Findings) - counted - aside; counted+aside > 0 {
		parts = append(parts, kit.NewButton(more, nil, func() {
			s.View.MoreFindings = shown + 2*findingsAtATime
			s.update()
		}).Quiet())
	}
	kit.Fill(list, kit.Inset(12, kit.Apart, kit.Column(kit.Near, append([]fyne.CanvasObject{kit.Heading(w.Findings())}, parts...)...)), kit.Rule())
	return list
}

func (s *classScreen) finding(f *result.JudgedFinding) fyne.CanvasObject {
	w, tint := s.Window, kit.ColorMuted
	if f.Counts {
		tint = kit.ColorText
	}
	var names []string
	for _, student := range f.Submissions[:min(len(f.Submissions), namedHolders)] {
		names = append(names, student.Name)
	}
	holders := strings.Join(names, ", ")
	if others := f.Holders() - len(names); others > 0 {
		holders += " " + w.AndOthers(others)
	}
	about := kit.Column(kit.Tight, kit.Heading(w.FindingKind(f.Kind)).In(tint), kit.Paragraph(opening(f)).In(tint).UpTo(2),
		kit.Hint(kit.Capitalised(w.Holders(f))+": "+holders).UpTo(3))
	return kit.Column(kit.Tight, kit.NewTile(about, func() { reading.ShowFinding(s.Review, f) }),
		kit.Row(kit.Near, kit.Grow(kit.Line(w.FindingCounts(f)).In(tint)), s.FlipButton(f)))
}

// opening quotes more of a finding's start than two lines hold.
func opening(f *result.JudgedFinding) string {
	const mostBytes = 400
	text := f.Source.Text.Content
	return "“" + strings.Join(strings.Fields(strings.ToValidUTF8(text[:min(len(text), mostBytes)], "")), " ") + "”"
}

// offer asks about the first finding that counts only because nobody has said what it is.
func (s *classScreen) offer() []fyne.CanvasObject {
	i := slices.IndexFunc(s.Judgement.Findings, func(f *result.JudgedFinding) bool { return f.Offered })
	if i < 0 {
		return nil
	}
	w, f := s.Window, s.Judgement.Findings[i]
	return []fyne.CanvasObject{kit.Warning(w.Offer()+" "+w.Labels.Title(f.Source),
		kit.NewButton(w.T("See that text"), nil, func() { reading.ShowFinding(s.Review, f) }).Quiet(), s.FlipButton(f))}
}
