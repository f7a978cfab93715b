package reading

import (
	"image/color"
	"slices"
	"sort"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

// documentLine draws one line of a document.
type documentLine struct {
	widget.BaseWidget
	kit.RowSlot
	document *document
}

func newDocumentLine(d *document) *documentLine {
	l := &documentLine{document: d}
	l.ExtendBaseWidget(l)
	return l
}

func (l *documentLine) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewDrawing(l, fyne.Size{}, l.draw)
}

func (l *documentLine) line() (_ typeset.Line, ok bool) {
	if lines := l.document.set.lines; l.Index >= 0 && l.Index < len(lines) {
		return lines[l.Index], true
	}
	return typeset.Line{}, false
}

func (l *documentLine) draw(p *kit.Pen, size fyne.Size) {
	d := l.document
	line, ok := l.line()
	switch {
	case !ok:
	case line.Page > 0:
		divider(p, d.w.T("Page %d", line.Page), size)
	case line.File != "":
		divider(p, line.File, size)
	case line.Start < line.End:
		l.drawAsides(p, line, size)
		l.drawMarks(p, line)
		for piece, aside := range line.CutBy(d.set.grey) {
			style, x := kit.TextStyle{Size: documentTextSize, Color: kit.ColorText}, l.xOf(line, piece.Start)
			if aside {
				style.Color = kit.ColorMuted
			}
			p.Text(strings.TrimRight(d.set.text.Slice(piece), " \t\r\n"), style, x, 0, size.Width-x, size.Height-2)
		}
	}
}

// drawAsides shades what is not the student's own writing. An aside is named on the first of its
// lines that leaves room.
func (l *documentLine) drawAsides(p *kit.Pen, line typeset.Line, size fyne.Size) {
	d := l.document
	for piece, aside := range line.CutBy(d.set.grey) {
		if aside {
			from := l.xOf(line, piece.Start)
			shade(p, from, l.xOf(line, piece.End)-from)
		}
	}
	i := sort.Search(len(d.set.asides), func(i int) bool { return d.set.asides[i].Start >= line.End }) - 1
	if i < 0 || d.set.asides[i].End <= line.Start {
		return
	}
	aside, style := d.set.asides[i], kit.TextStyle{Size: 11, Bold: true, Color: kit.ColorMuted}
	name := d.w.Role(aside.Role)
	x := size.Width - scrollerWidth - style.Width(name)
	roomy := func(line typeset.Line) bool {
		return line.Start < line.End && line.End > aside.Start && l.xOf(line, line.End)+kit.Near < x
	}
	first := min(typeset.LineAt(d.set.lines, aside.Start), l.Index)
	if roomy(line) && !slices.ContainsFunc(d.set.lines[first:l.Index], roomy) {
		p.Text(name, style, x, 0, size.Width-x, size.Height-2)
	}
}

// shade is the ground of an aside.
func shade(p *kit.Pen, x, width float32) {
	p.Box(x, 1, width, documentRow-3, kit.Mix(theme.Color(kit.ColorCard), theme.Color(kit.ColorMuted), 0.12), 0)
}

func divider(p *kit.Pen, name string, size fyne.Size) {
	style := kit.TextStyle{Size: 11, Bold: true, Color: kit.ColorMuted}
	end := gutterWidth + min(style.Width(name), size.Width*0.7)
	p.Text(name, style, gutterWidth, 0, end-gutterWidth, size.Height)
	p.Box(end+kit.Near, size.Height/2, size.Width-end-kit.Near-scrollerWidth, 1, theme.Color(kit.ColorLine), 0)
}

func (l *documentLine) drawMarks(p *kit.Pen, line typeset.Line) {
	d := l.document
	numbered := false
	for _, showing := range d.set.within(line.Span) {
		m := d.set.marks[showing.Top]
		for piece, aside := range showing.CutBy(d.set.grey) {
			if from := l.xOf(line, piece.Start); !aside || !m.counts { // words that are set aside never count
				highlight(p, m, m.Span == d.current, from, l.xOf(line, piece.End)-from)
			}
		}
		if starts := showing.First && showing.Start >= line.Start; starts && !numbered {
			numbered = true
			p.Badge(strconv.Itoa(m.number+1), m.ink(), 16, 2, 24)
			if m.noted {
				p.Icon(theme.DocumentCreateIcon(), kit.ColorText, 4, 5, 12)
			}
		}
	}
	if line.Start < d.current.End && d.current.Start < line.End {
		p.Box(0, 0, 3, documentRow, theme.Color(kit.ColorAccent), 0)
	}
}

// xOf returns where an offset lies on a line, as it will be drawn.
func (l *documentLine) xOf(line typeset.Line, offset int) float32 {
	if offset <= line.Start {
		return gutterWidth
	}
	before := typeset.Printable(l.document.set.text.Content[line.Start:min(offset, line.End)])
	if offset >= line.End {
		before = strings.TrimRight(before, " ")
	}
	if kit.RegularFace().Simple(l.document.set.text.Slice(line.Span)) {
		return gutterWidth + kit.RegularFace().Width(before)*documentTextSize
	}
	return gutterWidth + fyne.MeasureText(before, documentTextSize, fyne.TextStyle{}).Width
}

func (l *documentLine) Tapped(at *fyne.PointEvent) {
	d := l.document
	line, _ := l.line()
	var hit []result.Showing
	for _, showing := range d.set.within(line.Span) {
		if len(hit) == 0 || l.xOf(line, showing.Start) <= at.Position.X {
			hit = []result.Showing{showing}
		}
	}
	if len(hit) > 0 && line.Start < line.End {
		d.tapped(d.set.marks[hit[0].Top])
	}
}

// ink is the colour of a mark's source, or grey where it does not count.
func (m mark) ink() color.Color {
	if !m.counts {
		return theme.Color(kit.ColorMuted)
	}
	if kit.DarkTheme() {
		return kit.Mix(report.SourceColor(m.number), color.White, 0.4)
	}
	return report.SourceColor(m.number)
}

// highlight tints a stretch of a line, and underlines it in the way of its kind.
func highlight(p *kit.Pen, m mark, current bool, x, width float32) {
	const base = documentRow - 4
	ink, strength := m.ink(), float32(0.08)
	if current {
		strength = 0.16
	}
	if kit.DarkTheme() {
		strength *= 1.6
	}
	if m.counts || current {
		p.Box(x, 1, width, base, kit.Mix(theme.Color(kit.ColorCard), ink, strength), 0)
	}
	ink = kit.Mix(theme.Color(kit.ColorCard), ink, 0.75)
	switch m.kind {
	case report.Verbatim:
		p.Box(x, base, width, 2, ink, 0)
	case report.Quoted:
		p.Box(x, base-1, width, 1, ink, 0)
		p.Box(x, base+2, width, 1, ink, 0)
	case report.Reworded:
		p.Dashes(x, base, width, 7, ink)
	case report.Rewritten, report.Translated: // a wave
		p.Dashes(x, base-1, width, 3, ink)
		p.Dashes(x+3, base+1, width-3, 3, ink)
	case report.Estimated:
		p.Dashes(x, base, width, 2, ink)
	}
}
