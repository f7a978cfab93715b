package kit

import (
	"cmp"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Cell is what one column of a row shows. Every part is optional.
type Cell struct {
	Text  string
	Under string // a second, smaller line
	Color fyne.ThemeColorName
	Bold  bool
	Wraps bool // small text on as many lines as fit
	Icon  fyne.Resource
	Share float64     // drawn as a bar under the text
	Badge color.Color // the text goes on a label of this colour
}

type tableRow struct {
	widget.BaseWidget
	RowSlot
	table   *Table
	hovered bool
}

func newTableRow(t *Table) *tableRow {
	r := &tableRow{table: t}
	r.ExtendBaseWidget(r)
	return r
}

func (r *tableRow) CreateRenderer() fyne.WidgetRenderer { return NewDrawing(r, fyne.Size{}, r.draw) }

func (r *tableRow) draw(p *Pen, size fyne.Size) {
	t := r.table
	if r.Index < 0 || r.Index >= t.Rows.Count {
		return
	}
	var ground fyne.ThemeColorName
	if t.Ground != nil {
		ground = t.Ground(r.Index)
	}
	if ground == "" && r.hovered && t.Open != nil {
		ground = theme.ColorNameHover
	}
	if ground != "" {
		p.Box(0, 0, size.Width, size.Height, theme.Color(ground), 0)
	}
	p.Box(0, size.Height-1, size.Width, 1, theme.Color(ColorLine), 0)
	edges := t.edges(size.Width)
	for i, c := range t.cells(r.Index) {
		c.draw(p, edges[i]+cellPadding, edges[i+1]-edges[i]-cellPadding, size.Height)
	}
	if t.Menu != nil {
		p.Text("•••", bodyStyle().In(ColorMuted), size.Width-menuWidth+Near, 0, menuWidth-Near, size.Height)
	}
	if t.focused && t.current == r.Index {
		p.outline(size, ColorAccent, 0)
	}
}

func (c Cell) draw(p *Pen, x, width, height float32) {
	style := TextStyle{Size: 14, Bold: c.Bold, Color: cmp.Or(c.Color, ColorText)}
	if c.Icon != nil {
		p.Icon(c.Icon, style.Color, x, (height-18)/2, 18)
		x, width = x+24, width-24
	}
	switch {
	case c.Text == "":
	case c.Badge != nil:
		p.Badge(c.Text, c.Badge, x, (height-BadgeHeight)/2, width)
	case c.Wraps:
		style.Size = 12
		lines := style.face().Wrap(c.Text, width/style.Size)
		const leading = 15
		if most := int(height / leading); len(lines) > most {
			lines = append(lines[:most-1], strings.Join(lines[most-1:], " "))
		}
		for i, text := range lines {
			p.Text(text, style, x, (height-leading*float32(len(lines)))/2+leading*float32(i), width, leading)
		}
	case c.Under != "" && c.Share > 0:
		p.Text(c.Text, style, x, height/2-23, width, 20)
		p.bar(x, height/2-2, width-cellPadding, c.Share, cmp.Or(c.Color, ColorAccent))
		p.Text(c.Under, SmallStyle(), x, height/2+5, width, 17)
	case c.Under != "":
		p.Text(c.Text, style, x, height/2-19, width, 20)
		p.Text(c.Under, SmallStyle(), x, height/2+1, width, 17)
	case c.Share > 0:
		p.Text(c.Text, style, x, height/2-16, width, 20)
		p.bar(x, height/2+7, width-cellPadding, c.Share, cmp.Or(c.Color, ColorAccent))
	default:
		p.Text(c.Text, style, x, 0, width, height)
	}
}

// BadgeHeight is the height of what Pen.Badge draws.
const BadgeHeight = 18

// Badge writes a source's number on its colour.
func (p *Pen) Badge(text string, ground color.Color, x, y, width float32) {
	p.Box(x, y, width, BadgeHeight, ground, 4)
	p.Text(text, TextStyle{Size: 11, Bold: true, Color: ColorCard, Align: fyne.TextAlignCenter}, x, y, width, BadgeHeight)
}

func (r *tableRow) Tapped(at *fyne.PointEvent) {
	t := r.table
	t.current = r.Index
	switch {
	case t.tapCell(r.Index, at.Position.X, r.Size().Width):
	case t.Menu != nil && (t.Open == nil || at.Position.X > r.Size().Width-menuWidth):
		t.showMenu(r.Index, at.Position.X)
	case t.Open != nil:
		t.Open(r.Index)
	}
}

func (r *tableRow) TappedSecondary(at *fyne.PointEvent) { r.table.showMenu(r.Index, at.Position.X) }
func (r *tableRow) MouseIn(*desktop.MouseEvent)         { r.hover(true) }
func (r *tableRow) MouseMoved(*desktop.MouseEvent)      {}
func (r *tableRow) MouseOut()                           { r.hover(false) }

func (r *tableRow) hover(hovered bool) {
	r.hovered = hovered
	r.Refresh()
}

// TickCell is a cell with a check box before its text.
func TickCell(text string, ticked bool) Cell {
	if ticked {
		return Cell{Text: text, Icon: theme.CheckButtonCheckedIcon(), Color: ColorAccent}
	}
	return Cell{Text: text, Icon: theme.CheckButtonIcon()}
}
