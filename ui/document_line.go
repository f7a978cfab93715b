package ui

import (
	"image"
	"image/color"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

// documentLine draws one line of a document.
type documentLine struct {
	widget.BaseWidget
	rowSlot
	document *document
}

func newDocumentLine(d *document) *documentLine {
	l := &documentLine{document: d}
	l.ExtendBaseWidget(l)
	return l
}

func (l *documentLine) CreateRenderer() fyne.WidgetRenderer {
	return newDrawing(l, fyne.Size{}, l.draw)
}

func (l *documentLine) line() (_ typeset.Line, ok bool) {
	if lines := l.document.set.lines; l.index >= 0 && l.index < len(lines) {
		return lines[l.index], true
	}
	return typeset.Line{}, false
}

func (l *documentLine) draw(p *pen, size fyne.Size) {
	d := l.document
	line, ok := l.line()
	switch {
	case !ok:
	case line.Page > 0:
		p.divider(d.w.T("Page %d", line.Page), size)
	case line.File != "":
		p.divider(line.File, size)
	case line.Start < line.End:
		l.drawMarks(p, line)
		text := strings.TrimRight(d.set.text.Slice(line.Span), " \t\r\n")
		p.text(text, textStyle{size: documentTextSize, color: colorText}, gutterWidth, 0, size.Width-gutterWidth, size.Height-2)
	}
}

func (p *pen) divider(name string, size fyne.Size) {
	style := textStyle{size: 11, bold: true, color: colorMuted}
	end := gutterWidth + min(style.width(name), size.Width*0.7)
	p.text(name, style, gutterWidth, 0, end-gutterWidth, size.Height)
	p.box(end+near, size.Height/2, size.Width-end-near-scrollerWidth, 1, theme.Color(colorLine), 0)
}

func (l *documentLine) drawMarks(p *pen, line typeset.Line) {
	d := l.document
	numbered := false
	for _, showing := range d.set.within(line.Span) {
		m := d.set.marks[showing.Top]
		from, to := l.xOf(line, showing.Start), l.xOf(line, showing.End)
		p.highlight(m, m.Span == d.current, from, to-from)
		if starts := showing.First && showing.Start >= line.Start; starts && !numbered {
			numbered = true
			p.badge(strconv.Itoa(m.source+1), m.ink(), 16, 2, 24)
			if m.noted {
				p.icon(theme.DocumentCreateIcon(), colorText, 4, 5, 12)
			}
		}
	}
	if line.Start < d.current.End && d.current.Start < line.End {
		p.box(0, 0, 3, documentRow, theme.Color(colorAccent), 0)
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
	if regularFace().Simple(l.document.set.text.Slice(line.Span)) {
		return gutterWidth + regularFace().Width(before)*documentTextSize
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
		return theme.Color(colorMuted)
	}
	if darkTheme() {
		return mix(report.SourceColor(m.source), color.White, 0.4)
	}
	return report.SourceColor(m.source)
}

// highlight tints a stretch of a line, and underlines it in the way of its kind.
func (p *pen) highlight(m mark, current bool, x, width float32) {
	const base = documentRow - 4
	ink, strength := m.ink(), float32(0.08)
	if current {
		strength = 0.16
	}
	if darkTheme() {
		strength *= 1.6
	}
	if m.counts || current {
		p.box(x, 1, width, base, mix(theme.Color(colorCard), ink, strength), 0)
	}
	ink = mix(theme.Color(colorCard), ink, 0.75)
	switch m.kind {
	case report.Verbatim:
		p.box(x, base, width, 2, ink, 0)
	case report.Quoted:
		p.box(x, base-1, width, 1, ink, 0)
		p.box(x, base+2, width, 1, ink, 0)
	case report.Reworded:
		p.dashes(x, base, width, 7, ink)
	case report.Estimated:
		p.dashes(x, base, width, 2, ink)
	}
}

// dashes is one picture, since a shape for each dash would make a page slow to draw.
func (p *pen) dashes(x, y, width float32, dash int, ink color.Color) {
	pattern := image.NewNRGBA(image.Rect(0, 0, max(1, int(width)), 1))
	for i := range int(width) {
		if i%(dash+3) < dash {
			pattern.Set(i, 0, ink)
		}
	}
	line := nextShape[canvas.Raster](p)
	line.Generator, line.ScaleMode = func(int, int) image.Image { return pattern }, canvas.ImageScalePixels
	place(line, x, y, float32(int(width)), 2)
}
