package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// tile makes any content work as a button.
type tile struct {
	widget.BaseWidget
	content fyne.CanvasObject
	// tapped is told where the click was, or given nil for a key.
	tapped           func(at *fyne.PointEvent)
	ground           *picture
	hovered, focused bool
}

func newTile(content fyne.CanvasObject, tapped func()) *tile {
	t := &tile{content: content, tapped: func(*fyne.PointEvent) { tapped() }}
	t.ground = newPicture(0, 0, func(p *pen, size fyne.Size) {
		if t.hovered {
			p.box(0, 0, size.Width, size.Height, theme.Color(theme.ColorNameHover), 6)
		}
		if t.focused {
			p.outline(size, colorAccent, 6)
		}
	})
	t.ExtendBaseWidget(t)
	return t
}

func (t *tile) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(t.ground, t.content))
}

func (t *tile) Tapped(at *fyne.PointEvent)     { t.tapped(at) }
func (t *tile) Cursor() desktop.Cursor         { return desktop.PointerCursor }
func (t *tile) MouseIn(*desktop.MouseEvent)    { t.mark(true, t.focused) }
func (t *tile) MouseMoved(*desktop.MouseEvent) {}
func (t *tile) MouseOut()                      { t.mark(false, t.focused) }
func (t *tile) FocusGained()                   { t.mark(t.hovered, true) }
func (t *tile) FocusLost()                     { t.mark(t.hovered, false) }
func (t *tile) TypedRune(rune)                 {}

func (t *tile) TypedKey(key *fyne.KeyEvent) {
	if presses(key) {
		t.tapped(nil)
	} else {
		passOn(t, key)
	}
}

func (t *tile) mark(hovered, focused bool) {
	t.hovered, t.focused = hovered, focused
	t.ground.Refresh()
}
