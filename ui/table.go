package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// tableColumn has a width of its own, or else a weight in what the others leave.
type tableColumn struct {
	title         string
	width, weight float32
}

// table lists rows of cells. A click or Enter opens a row; the arrow keys move through them.
type table struct {
	widget.BaseWidget
	columns []tableColumn
	cells   func(row int) []cell
	// All of these may be nil. The ones that add a part are set before the table is shown.
	open   func(row int)
	menu   func(row int) []*fyne.MenuItem
	sorted func(column int)
	ground func(row int) fyne.ThemeColorName // "" for none

	sortedBy   int
	descending bool
	rows       *rows
	head       *tableHead // nil until shown, and in a table without titles
	empty      *label
	current    int
	focused    bool
}

const (
	cellPadding = 12
	menuWidth   = 44
)

func newTable(rowHeight float32, columns []tableColumn, cells func(row int) []cell) *table {
	t := &table{columns: columns, cells: cells, empty: paragraph("").in(colorMuted).centred().blank()}
	t.rows = newRows(rowHeight, func() rowView { return newTableRow(t) })
	t.ExtendBaseWidget(t)
	return t
}

// show redraws the table with so many rows, or with a message where there are none.
func (t *table) show(count int, whenEmpty string) {
	if count > 0 {
		whenEmpty = ""
	}
	t.empty.set(whenEmpty)
	t.current = max(0, min(t.current, count-1))
	t.rows.reset(count, t.rows.Offset.Y)
	if t.head != nil {
		t.head.Refresh()
	}
}

func (t *table) CreateRenderer() fyne.WidgetRenderer {
	body := grow(t.rows.object(), inset(margin, margin, row(0, grow(t.empty))))
	if t.columns[len(t.columns)-1].title == "" {
		return widget.NewSimpleRenderer(body)
	}
	t.head = newTableHead(t)
	return widget.NewSimpleRenderer(column(0, t.head, rule(), body))
}

// edges returns where each column starts, and where the last one ends.
func (t *table) edges(width float32) []float32 {
	if t.menu != nil {
		width -= menuWidth
	}
	var weights float32
	for _, c := range t.columns {
		width, weights = width-c.width, weights+c.weight
	}
	edges := []float32{0}
	for i, c := range t.columns {
		edges = append(edges, edges[i]+c.width+(width-cellPadding)*c.weight/weights)
	}
	return edges
}

func (t *table) moveTo(row int) {
	t.current = max(0, min(row, t.rows.count-1))
	t.rows.reveal(t.current)
	t.rows.arrange(true)
}

func (t *table) showMenu(row int, x float32) {
	if t.menu != nil && row < t.rows.count {
		showMenu(t.rows.Scroll, fyne.NewPos(x, float32(row+1)*t.rows.height-t.rows.Offset.Y), t.menu(row))
	}
}

func (t *table) FocusGained()   { t.setFocused(true) }
func (t *table) FocusLost()     { t.setFocused(false) }
func (t *table) TypedRune(rune) {}

func (t *table) setFocused(focused bool) {
	t.focused = focused
	t.rows.arrange(true)
}

func (t *table) TypedKey(key *fyne.KeyEvent) {
	if !t.handle(key) {
		passOn(t, key)
	}
}

func (t *table) handle(key *fyne.KeyEvent) bool {
	step, moves := scrollStep(key, t.rows)
	switch {
	case moves:
		t.moveTo(t.current + step)
	case presses(key) && t.open != nil && t.rows.count > 0:
		t.open(t.current)
	case (presses(key) || key.Name == fyne.KeyRight) && t.menu != nil:
		t.showMenu(t.current, t.Size().Width-menuWidth)
	default:
		return false
	}
	return true
}

// scrollStep returns by how many rows a key moves.
func scrollStep(key *fyne.KeyEvent, r *rows) (step int, moves bool) {
	step, moves = map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: 1 - r.page(), fyne.KeyPageDown: r.page() - 1,
		fyne.KeyHome: -r.count, fyne.KeyEnd: r.count,
	}[key.Name]
	return step, moves
}

// tableHead shows the columns' titles. A click, or Left and Right and then Enter, sorts by one.
type tableHead struct {
	widget.DisableableWidget
	table   *table
	current int
	focused bool
}

func newTableHead(t *table) *tableHead {
	h := &tableHead{table: t}
	h.ExtendBaseWidget(h)
	if t.sorted == nil {
		h.Disable()
	}
	return h
}

func (h *tableHead) CreateRenderer() fyne.WidgetRenderer {
	return newDrawing(h, fyne.NewSize(0, 34), func(p *pen, size fyne.Size) {
		edges, style := h.table.edges(size.Width), textStyle{size: 12, bold: true, color: colorMuted}
		for i, c := range h.table.columns {
			if h.focused && i == h.current {
				p.box(edges[i], 0, edges[i+1]-edges[i], size.Height, theme.Color(theme.ColorNameSelection), 0)
			}
			p.text(c.title, style, edges[i]+cellPadding, 0, edges[i+1]-edges[i]-cellPadding, size.Height)
		}
		if by := h.table.sortedBy; h.table.sorted != nil {
			arrow := theme.MenuDropUpIcon()
			if h.table.descending {
				arrow = theme.MenuDropDownIcon()
			}
			p.icon(arrow, colorMuted, edges[by]+cellPadding+style.width(h.table.columns[by].title), 7, 20)
		}
	})
}

func (h *tableHead) Tapped(at *fyne.PointEvent) {
	for i, edge := range h.table.edges(h.Size().Width)[1:] {
		if at.Position.X < edge && !h.Disabled() {
			h.table.sorted(i)
			h.point(i, h.focused)
			return
		}
	}
}

func (h *tableHead) point(column int, focused bool) {
	h.current, h.focused = max(0, min(column, len(h.table.columns)-1)), focused
	h.Refresh()
}

func (h *tableHead) FocusGained()   { h.point(h.current, true) }
func (h *tableHead) FocusLost()     { h.point(h.current, false) }
func (h *tableHead) TypedRune(rune) {}

func (h *tableHead) TypedKey(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyLeft:
		h.point(h.current-1, true)
	case key.Name == fyne.KeyRight:
		h.point(h.current+1, true)
	case presses(key):
		h.table.sorted(h.current)
		h.Refresh()
	default:
		passOn(h, key)
	}
}
