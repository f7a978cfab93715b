package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// The gaps between things.
const (
	Tight  = 4
	Near   = 8
	Apart  = 16
	Margin = 24
)

// The layouts here give each object its width before they ask for its height, which the
// toolkit's own do not, so that wrapped text is right in the first frame.

// Column stacks objects at their own heights. Those wrapped by grow share what is left.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&columnLayout{gap: gap}, objects...)
}

// Row sets objects side by side, centred on one line. Those wrapped by grow share what is left.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&rowLayout{gap: gap}, objects...)
}

// Panes is a row whose objects are all as tall as it is.
func Panes(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&rowLayout{gap: gap, stretch: true}, objects...)
}

// Grow lays objects over each other in the spare room of a row or column. With none it is a spring.
func Grow(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(growing{layout.NewStackLayout()}, objects...)
}

// Inset leaves room around an object.
func Inset(vertical, horizontal float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), object)
}

// Wide gives an object a width of its own.
func Wide(width float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(fixedSize{Width: width}, object)
}

// Tall gives an object a height of its own.
func Tall(height float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(fixedSize{Height: height}, object)
}

// Centred keeps an object at a comfortable width in the middle of a wider place.
func Centred(width float32, object fyne.CanvasObject) *fyne.Container {
	return Panes(0, Grow(), Wide(width, object), Grow())
}

// Fill replaces what a container holds.
func Fill(c *fyne.Container, objects ...fyne.CanvasObject) {
	c.Objects = objects
	c.Refresh()
}

// SetVisible shows or hides an object.
func SetVisible(object fyne.CanvasObject, visible bool) {
	switch {
	case visible && !object.Visible():
		object.Show()
		object.Refresh()
	case !visible && object.Visible():
		object.Hide()
	}
}

// growing is a stack that rows and columns can tell from others.
type (
	growing struct{ stack }
	stack   interface{ fyne.Layout }
)

func grows(object fyne.CanvasObject) bool {
	c, ok := object.(*fyne.Container)
	if ok {
		_, ok = c.Layout.(growing)
	}
	return ok
}

// present leaves out what is hidden and containers that are waiting to be filled.
func present(objects []fyne.CanvasObject) []fyne.CanvasObject {
	shown := make([]fyne.CanvasObject, 0, len(objects))
	for _, object := range objects {
		if c, ok := object.(*fyne.Container); object.Visible() && (!ok || len(c.Objects) > 0 || grows(c)) {
			shown = append(shown, object)
		}
	}
	return shown
}

// HeightAt gives an object a width, and returns the height that it then needs.
func HeightAt(object fyne.CanvasObject, width float32) float32 {
	object.Resize(fyne.NewSize(width, object.Size().Height))
	return object.MinSize().Height
}

// share divides a length among objects: each that grows gets an equal part of what the others,
// whose lengths need gives, leave.
func share(objects []fyne.CanvasObject, length, gap float32, need func(fyne.CanvasObject) float32) []float32 {
	lengths := make([]float32, len(objects))
	spare, growers := length+gap, float32(0)
	for i, object := range objects {
		if grows(object) {
			growers++
		} else {
			lengths[i] = need(object)
		}
		spare -= lengths[i] + gap
	}
	for i, object := range objects {
		if grows(object) {
			lengths[i] = max(0, spare/growers)
		}
	}
	return lengths
}

// settled remembers a container's last layout. The toolkit asks every container for its least
// size before a frame, but lays out anew only some of those in which that has changed.
type settled struct{ size, least fyne.Size }

func (s *settled) keep(l fyne.Layout, objects []fyne.CanvasObject, least fyne.Size) fyne.Size {
	if least != s.least {
		if s.least = least; !s.size.IsZero() {
			l.Layout(objects, s.size)
		}
	}
	return least
}

type columnLayout struct {
	settled
	gap float32
}

func (l *columnLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	for _, object := range present(objects) {
		least := object.MinSize()
		size = fyne.NewSize(max(size.Width, least.Width), size.Height+least.Height+l.gap)
	}
	return l.keep(l, objects, fyne.NewSize(size.Width, max(0, size.Height-l.gap)))
}

func (l *columnLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects, l.size = present(objects), size
	var y float32
	for i, height := range share(objects, size.Height, l.gap, func(o fyne.CanvasObject) float32 { return HeightAt(o, size.Width) }) {
		place(objects[i], 0, y, size.Width, height)
		y += height + l.gap
	}
}

type rowLayout struct {
	settled
	gap     float32
	stretch bool
}

func (l *rowLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var size fyne.Size
	for _, object := range present(objects) {
		least := object.MinSize()
		size = fyne.NewSize(size.Width+least.Width+l.gap, max(size.Height, least.Height))
	}
	return l.keep(l, objects, fyne.NewSize(max(0, size.Width-l.gap), size.Height))
}

func (l *rowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects, l.size = present(objects), size
	var x float32
	for i, width := range share(objects, size.Width, l.gap, func(o fyne.CanvasObject) float32 { return o.MinSize().Width }) {
		height := size.Height
		if !l.stretch {
			height = HeightAt(objects[i], width)
		}
		place(objects[i], x, (size.Height-height)/2, width, height)
		x += width + l.gap
	}
}

// fixedSize sets its one object's width or height, whichever is not zero.
type fixedSize fyne.Size

func (l fixedSize) MinSize(objects []fyne.CanvasObject) fyne.Size {
	if l.Width == 0 {
		return fyne.NewSize(objects[0].MinSize().Width, l.Height)
	}
	return fyne.NewSize(l.Width, HeightAt(objects[0], l.Width))
}

func (l fixedSize) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	if l.Width != 0 {
		size.Width = l.Width
	}
	objects[0].Resize(size)
}

// place puts an object on whole pixels, where text is sharp.
func place(object fyne.CanvasObject, x, y, width, height float32) {
	object.Move(fyne.NewPos(float32(int(x)), float32(int(y))))
	object.Resize(fyne.NewSize(width, height))
}
