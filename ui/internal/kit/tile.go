package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Tile makes any content work as a button.
type Tile struct {
	widget.BaseWidget
	content fyne.CanvasObject
	// OnTapped is told where the click was, or given nil for a key.
	OnTapped         func(at *fyne.PointEvent)
	ground           *Picture
	hovered, focused bool
}

// NewTile makes a tile that does the same wherever it is clicked.
func NewTile(content fyne.CanvasObject, tapped func()) *Tile {
	t := &Tile{content: content, OnTapped: func(*fyne.PointEvent) { tapped() }}
	t.ground = NewPicture(0, 0, func(p *Pen, size fyne.Size) {
		if t.hovered {
			p.Box(0, 0, size.Width, size.Height, theme.Color(theme.ColorNameHover), 6)
		}
		if t.focused {
			p.outline(size, ColorAccent, 6)
		}
	})
	t.ExtendBaseWidget(t)
	return t
}

// CreateRenderer implements fyne.Widget.
func (t *Tile) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(t.ground, t.content))
}

// Tapped implements fyne.Tappable.
func (t *Tile) Tapped(at *fyne.PointEvent) { t.OnTapped(at) }

// Cursor implements desktop.Cursorable.
func (t *Tile) Cursor() desktop.Cursor { return desktop.PointerCursor }

// MouseIn implements desktop.Hoverable.
func (t *Tile) MouseIn(*desktop.MouseEvent) { t.mark(true, t.focused) }

// MouseMoved implements desktop.Hoverable.
func (t *Tile) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (t *Tile) MouseOut() { t.mark(false, t.focused) }

// FocusGained implements fyne.Focusable.
func (t *Tile) FocusGained() { t.mark(t.hovered, true) }

// FocusLost implements fyne.Focusable.
func (t *Tile) FocusLost() { t.mark(t.hovered, false) }

// TypedRune implements fyne.Focusable.
func (t *Tile) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (t *Tile) TypedKey(key *fyne.KeyEvent) {
	if presses(key) {
		t.OnTapped(nil)
	} else {
		passOn(t, key)
	}
}

func (t *Tile) mark(hovered, focused bool) {
	t.hovered, t.focused = hovered, focused
	t.ground.Refresh()
}
