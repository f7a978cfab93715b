package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// rows scrolls through any number of equally tall rows, and has widgets only for those in view.
// Unlike the toolkit's list it leaves no gap between rows and redraws only those that change.
type rows struct {
	*container.Scroll
	height float32
	count  int
	create func() rowView
	moved  func() // after scrolling; may be nil
	views  []rowView
}

// rowView is a widget that can show any one row.
type rowView interface {
	fyne.CanvasObject
	slot() *rowSlot
}

// rowSlot is the part of a rowView that says which row it shows.
type rowSlot struct{ index int }

func (s *rowSlot) slot() *rowSlot { return s }

func newRows(height float32, create func() rowView) *rows {
	r := &rows{height: height, create: create}
	r.Scroll = container.NewVScroll(container.New(rowsLayout{r}))
	r.OnScrolled = func(fyne.Position) { r.arrange(false) }
	return r
}

// reset changes the number of rows, scrolls to an offset and redraws.
func (r *rows) reset(count int, offset float32) {
	r.count = count
	r.Offset.Y = r.clamp(offset)
	for _, view := range r.views {
		view.slot().index = -1
	}
	r.Content.Resize(fyne.NewSize(r.Size().Width, max(r.Size().Height, float32(count)*r.height)))
	r.arrange(false)
	r.Base.Refresh()
}

func (r *rows) clamp(offset float32) float32 {
	return float32(int(max(0, min(offset, float32(r.count)*r.height-r.Size().Height))))
}

func (r *rows) scrollTo(offset float32) {
	r.ScrollToOffset(fyne.NewPos(0, r.clamp(offset)))
	r.arrange(false)
}

// reveal scrolls as little as shows a row.
func (r *rows) reveal(index int) {
	top := float32(index) * r.height
	r.scrollTo(min(top, max(r.Offset.Y, top+r.height-r.Size().Height)))
}

func (r *rows) first() int { return int(r.Offset.Y / r.height) }
func (r *rows) page() int  { return max(1, int(r.Size().Height/r.height)) }

// arrange gives each row in view a widget. A row keeps its widget while it stays in view.
func (r *rows) arrange(redraw bool) {
	for len(r.views) < r.page()+2 {
		r.views = append(r.views, r.create())
		r.views[len(r.views)-1].slot().index = -1
	}
	content := r.Content.(*fyne.Container)
	content.Objects = nil
	size := fyne.NewSize(r.Size().Width, r.height)
	for i := r.first(); i < min(r.count, r.first()+r.page()+2); i++ {
		view := r.views[i%len(r.views)]
		stale := redraw || view.slot().index != i
		view.slot().index = i
		view.Move(fyne.NewPos(0, float32(i)*r.height))
		if view.Size() != size {
			view.Resize(size)
		} else if stale {
			view.Refresh()
		}
		content.Objects = append(content.Objects, view)
	}
	if r.moved != nil {
		r.moved()
	}
}

// object returns the rows as they go into a container. The scroller does not lay its content
// out again when only its own height changes.
func (r *rows) object() fyne.CanvasObject { return container.New(rowsFrame{r}, r.Scroll) }

type rowsFrame struct{ *rows }

func (rowsFrame) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(80, 40) }

func (f rowsFrame) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	f.Resize(size)
	f.arrange(false)
}

type rowsLayout struct{ *rows }

func (l rowsLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, float32(l.count)*l.height)
}

func (l rowsLayout) Layout([]fyne.CanvasObject, fyne.Size) { l.arrange(false) }
