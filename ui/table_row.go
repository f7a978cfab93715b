package ui

import (
	"cmp"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// cell is what one column of a row shows. Every part is optional.
type cell struct {
	text  string
	under string // a second, smaller line
	color fyne.ThemeColorName
	bold  bool
	wraps bool // small text on two lines
	icon  fyne.Resource
	share float64     // drawn as a bar under the text
	badge color.Color // the text goes on a label of this colour
}

type tableRow struct {
	widget.BaseWidget
	rowSlot
	table   *table
	hovered bool
}

func newTableRow(t *table) *tableRow {
	r := &tableRow{table: t}
	r.ExtendBaseWidget(r)
	return r
}

func (r *tableRow) CreateRenderer() fyne.WidgetRenderer { return newDrawing(r, fyne.Size{}, r.draw) }

func (r *tableRow) draw(p *pen, size fyne.Size) {
	t := r.table
	if r.index < 0 || r.index >= t.rows.count {
		return
	}
	var ground fyne.ThemeColorName
	if t.ground != nil {
		ground = t.ground(r.index)
	}
	if ground == "" && r.hovered && t.open != nil {
		ground = theme.ColorNameHover
	}
	if ground != "" {
		p.box(0, 0, size.Width, size.Height, theme.Color(ground), 0)
	}
	p.box(0, size.Height-1, size.Width, 1, theme.Color(colorLine), 0)
	edges := t.edges(size.Width)
	for i, c := range t.cells(r.index) {
		c.draw(p, edges[i]+cellPadding, edges[i+1]-edges[i]-cellPadding, size.Height)
	}
	if t.menu != nil {
		p.text("•••", bodyStyle().in(colorMuted), size.Width-menuWidth+near, 0, menuWidth-near, size.Height)
	}
	if t.focused && t.current == r.index {
		p.outline(size, colorAccent, 0)
	}
}

func (c cell) draw(p *pen, x, width, height float32) {
	style := textStyle{size: 14, bold: c.bold, color: cmp.Or(c.color, colorText)}
	if c.icon != nil {
		p.icon(c.icon, style.color, x, (height-18)/2, 18)
		x, width = x+24, width-24
	}
	switch {
	case c.text == "":
	case c.badge != nil:
		p.badge(c.text, c.badge, x, (height-badgeHeight)/2, width)
	case c.wraps:
		style.size = 12
		lines := style.face().Wrap(c.text, width/style.size)
		if len(lines) > 2 {
			lines = []string{lines[0], strings.Join(lines[1:], " ")}
		}
		for i, text := range lines {
			p.text(text, style, x, (height-17*float32(len(lines)))/2+17*float32(i), width, 17)
		}
	case c.under != "":
		p.text(c.text, style, x, height/2-19, width, 20)
		p.text(c.under, smallStyle(), x, height/2+1, width, 17)
	case c.share > 0:
		p.text(c.text, style, x, height/2-16, width, 20)
		p.bar(x, height/2+7, width-cellPadding, c.share, cmp.Or(c.color, colorAccent))
	default:
		p.text(c.text, style, x, 0, width, height)
	}
}

const badgeHeight = 18

// badge writes a source's number on its colour.
func (p *pen) badge(text string, ground color.Color, x, y, width float32) {
	p.box(x, y, width, badgeHeight, ground, 4)
	p.text(text, textStyle{size: 11, bold: true, color: colorCard, align: fyne.TextAlignCenter}, x, y, width, badgeHeight)
}

func (r *tableRow) Tapped(at *fyne.PointEvent) {
	t := r.table
	t.current = r.index
	switch {
	case t.menu != nil && (t.open == nil || at.Position.X > r.Size().Width-menuWidth):
		t.showMenu(r.index, at.Position.X)
	case t.open != nil:
		t.open(r.index)
	}
}

func (r *tableRow) TappedSecondary(at *fyne.PointEvent) { r.table.showMenu(r.index, at.Position.X) }
func (r *tableRow) MouseIn(*desktop.MouseEvent)         { r.hover(true) }
func (r *tableRow) MouseMoved(*desktop.MouseEvent)      {}
func (r *tableRow) MouseOut()                           { r.hover(false) }

func (r *tableRow) hover(hovered bool) {
	r.hovered = hovered
	r.Refresh()
}
