// Package kit holds the window's theme, layouts and widgets. It knows nothing of the window, the
// engine or any language: its callers give it their words.
package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// The widths that several screens share.
const (
	TilesWidth = 890 // of a row of large tiles
	SideWidth  = 340 // of the column beside a table
)

// Page lays a screen out under its heading.
func Page(head fyne.CanvasObject, body ...fyne.CanvasObject) fyne.CanvasObject {
	return Inset(Apart, 20, Column(12, append([]fyne.CanvasObject{head}, body...)...))
}

// PageHead is a screen's name and purpose, with its actions at the right.
func PageHead(name, purpose string, actions ...fyne.CanvasObject) fyne.CanvasObject {
	return Row(Near, append([]fyne.CanvasObject{Grow(Column(0, Title(name), Hint(purpose).UpTo(2)))}, actions...)...)
}

// Scrolling lets a column of cards be taller than the window.
func Scrolling(content fyne.CanvasObject) *fyne.Container {
	return Grow(container.NewVScroll(Panes(0, Grow(content), Wide(12, Grow()))))
}

// LargeTile is a card that leads somewhere, and says what is there.
func LargeTile(symbol fyne.Resource, name, about string, open func()) fyne.CanvasObject {
	head := NewLabel(name, TextStyle{Size: 16, Bold: true, Color: ColorText}, 1)
	return Grow(SheetOf(NewTile(Inset(20, 20, Column(Near, Row(0, Icon(symbol, ColorAccent, 32)), head, Hint(about))), open)))
}
