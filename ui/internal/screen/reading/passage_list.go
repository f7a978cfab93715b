package reading

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// allCredits stands for an index in a passageList's sums while none narrows the list.
const allCredits = -1

// passageList has the passages in reading order, under their sums by credit. A click on a sum
// lists only its passages.
type passageList struct {
	s       *submissionScreen
	object  fyne.CanvasObject
	heads   *fyne.Container
	table   *kit.Table
	all     []result.Position
	sums    [4]result.CreditSum
	sum     int
	current int // the row of the chosen passage, or -1
}

func newPassageList(s *submissionScreen) *passageList {
	l := &passageList{s: s, sum: allCredits, heads: kit.Column(0)}
	l.table = kit.NewTable(46, []kit.TableColumn{{Width: 38}, {Weight: 1}}, l.cells)
	l.table.Open = func(i int) { s.choose(l.listed()[i], s.own, s.other) }
	l.table.Ground = func(i int) fyne.ThemeColorName {
		if i == l.current {
			return theme.ColorNameSelection
		}
		return ""
	}
	for i := range l.sums {
		l.heads.Add(kit.NewTile(kit.NewPicture(0, 26, func(p *kit.Pen, size fyne.Size) { l.drawSum(p, size, i) }), func() {
			if i == l.sum {
				l.only(allCredits)
			} else if l.only(i); len(l.listed()) > 0 {
				s.choose(l.listed()[0], s.own, s.other)
			}
		}))
	}
	l.object = kit.Column(0, kit.Inset(kit.Tight, 0, l.heads), kit.Rule(), kit.Grow(l.table))
	return l
}

func (l *passageList) drawSum(p *kit.Pen, size fyne.Size, i int) {
	const edge, shareWidth = 12, 40
	w, sum := l.s.Window, l.sums[i]
	if i == l.sum {
		p.Box(0, 0, size.Width, size.Height, theme.Color(theme.ColorNameSelection), 0)
	}
	style := kit.TextStyle{Size: 13, Color: kit.ColorText}
	if sum.Counted == 0 {
		style.Color = kit.ColorMuted
	}
	p.Text(w.Credit(sum.Credit)+" ("+w.Number(len(sum.Passages))+")", style, edge, 0, size.Width-edge-shareWidth, size.Height)
	style.Bold = sum.Counted > 0
	p.Text(w.Percent(sum.Matched), style.Aligned(fyne.TextAlignTrailing), size.Width-shareWidth-kit.Near, 0, shareWidth, size.Height)
}

func (l *passageList) listed() []result.Position {
	if l.sum == allCredits {
		return l.all
	}
	return l.sums[l.sum].Passages
}

// update follows a new score, before a passage of it is chosen.
func (l *passageList) update() {
	l.all, l.sums = l.s.score.InReadingOrder(), l.s.score.ByCredit()
	l.show()
}

func (l *passageList) only(sum int) {
	l.sum = sum
	l.show()
	l.reveal()
}

func (l *passageList) show() {
	l.heads.Refresh()
	l.table.SetRows(len(l.listed()), l.s.Window.T("No passages."))
}

// reveal brings the chosen passage's row into sight.
func (l *passageList) reveal() {
	row, found := l.s.among(l.listed())
	if l.current = row; !found {
		l.current = -1
	}
	l.table.MoveTo(row)
}

func (l *passageList) cells(i int) []kit.Cell {
	const mostBytes = 120
	w, text, place := l.s.Window, l.s.score.Submission.Text, l.listed()[i]
	p, m := l.s.score.At(place), l.s.markOf(place)
	opening := strings.ToValidUTF8(text.Content[p.Start:min(p.End, p.Start+mostBytes)], "")
	kind := w.Kind(m.Kind)
	if !m.Counts {
		kind = w.T("Not counted")
	}
	return []kit.Cell{
		{Text: strconv.Itoa(m.Number + 1), Badge: m.Ink()},
		{Text: strings.Join(strings.Fields(opening), " "), Under: kit.Dotted(l.s.shortPage(p.Start), kind, w.N("%d word", "%d words", p.Words))},
	}
}

// shortPage names the page of an offset in the student's text, if it has pages.
func (s *submissionScreen) shortPage(offset int) string {
	if page := s.score.Submission.Text.Page(offset); page > 0 {
		return s.Window.T("p. %d", page)
	}
	return ""
}
