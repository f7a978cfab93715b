package viewer

import (
	"slices"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

// textLine draws one line of a textView.
type textLine struct {
	widget.BaseWidget
	kit.RowSlot
	view *textView
}

func newTextLine(t *textView) *textLine {
	l := &textLine{view: t}
	l.ExtendBaseWidget(l)
	return l
}

func (l *textLine) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewDrawing(l, fyne.Size{}, l.draw)
}

func (l *textLine) draw(p *kit.Pen, size fyne.Size) {
	t := l.view
	if !t.current() || l.Index < 0 || l.Index >= len(t.lines) {
		return
	}
	switch line := t.lines[l.Index]; {
	case line.Page > 0:
		divider(p, t.v.w.T("Page %d", line.Page), size)
	case line.File != "":
		divider(p, line.File, size)
	case line.Start < line.End:
		l.drawMarks(p, line)
		l.nameAside(p, line, size)
		for piece, aside := range line.CutBy(t.v.set.grey) {
			style, x := kit.TextStyle{Size: textSize, Color: kit.ColorText}, l.xOf(line, piece.Start)
			if aside {
				style.Color = kit.ColorMuted
			}
			p.Text(strings.TrimRight(t.text.Slice(piece), " \t\r\n"), style, x, 0, size.Width-x, size.Height-2)
		}
	}
}

func (l *textLine) drawMarks(p *kit.Pen, line typeset.Line) {
	v, b := l.view.v, onCard(p)
	starting := v.paint(b, line.Span, func(s result.Span) area {
		from := l.xOf(line, s.Start)
		return area{x: from, y: 1, width: l.xOf(line, s.End) - from, height: markHeight}
	})
	if starting != nil {
		b.badge(*starting, 16, 2, 24)
	}
	if overlap(line.Span, v.current) {
		p.Box(0, 0, 3, Row, theme.Color(kit.ColorAccent), 0)
	}
}

// nameAside names what is not the student's own writing, on the first of its lines that leaves room.
func (l *textLine) nameAside(p *kit.Pen, line typeset.Line, size fyne.Size) {
	t, asides := l.view, l.view.v.set.Asides
	i := sort.Search(len(asides), func(i int) bool { return asides[i].Start >= line.End }) - 1
	if i < 0 || asides[i].End <= line.Start {
		return
	}
	aside, style := asides[i], kit.TextStyle{Size: 11, Bold: true, Color: kit.ColorMuted}
	name := t.v.w.Role(aside.Role)
	x := size.Width - scrollerWidth - style.Width(name)
	roomy := func(line typeset.Line) bool {
		return line.Start < line.End && line.End > aside.Start && l.xOf(line, line.End)+kit.Near < x
	}
	first := min(typeset.LineAt(t.lines, aside.Start), l.Index)
	if roomy(line) && !slices.ContainsFunc(t.lines[first:l.Index], roomy) {
		p.Text(name, style, x, 0, size.Width-x, size.Height-2)
	}
}

func divider(p *kit.Pen, name string, size fyne.Size) {
	style := kit.TextStyle{Size: 11, Bold: true, Color: kit.ColorMuted}
	end := gutterWidth + min(style.Width(name), size.Width*0.7)
	p.Text(name, style, gutterWidth, 0, end-gutterWidth, size.Height)
	p.Box(end+kit.Near, size.Height/2, size.Width-end-kit.Near-scrollerWidth, 1, theme.Color(kit.ColorLine), 0)
}

// xOf returns where an offset lies on a line, as it will be drawn.
func (l *textLine) xOf(line typeset.Line, offset int) float32 {
	if offset <= line.Start {
		return gutterWidth
	}
	before := typeset.Printable(l.view.text.Content[line.Start:min(offset, line.End)])
	if offset >= line.End {
		before = strings.TrimRight(before, " ")
	}
	if kit.RegularFace().Simple(l.view.text.Slice(line.Span)) {
		return gutterWidth + kit.RegularFace().Width(before)*textSize
	}
	return gutterWidth + fyne.MeasureText(before, textSize, fyne.TextStyle{}).Width
}
