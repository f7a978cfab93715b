package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Rows scrolls through any number of equally tall rows, and has widgets only for those in view.
// Unlike the toolkit's list it leaves no gap between rows and redraws only those that change.
type Rows struct {
	*container.Scroll
	height float32
	Count  int
	create func() RowView
	Moved  func() // after scrolling; may be nil
	views  []RowView
}

// RowView is a widget that can show any one row.
type RowView interface {
	fyne.CanvasObject
	slot() *RowSlot
}

// RowSlot is the part of a rowView that says which row it shows.
type RowSlot struct{ Index int }

func (s *RowSlot) slot() *RowSlot { return s }

// NewRows makes a list that gets its widgets from create.
func NewRows(height float32, create func() RowView) *Rows {
	r := &Rows{height: height, create: create}
	r.Scroll = container.NewVScroll(container.New(rowsLayout{r}))
	r.OnScrolled = func(fyne.Position) { r.Arrange(false) }
	return r
}

// Reset changes the number of rows, scrolls to an offset and redraws.
func (r *Rows) Reset(count int, offset float32) {
	r.Count = count
	r.Offset.Y = r.clamp(offset)
	for _, view := range r.views {
		view.slot().Index = -1
	}
	r.Content.Resize(fyne.NewSize(r.Size().Width, max(r.Size().Height, float32(count)*r.height)))
	r.Arrange(false)
	r.Base.Refresh()
}

func (r *Rows) clamp(offset float32) float32 {
	return float32(int(max(0, min(offset, float32(r.Count)*r.height-r.Size().Height))))
}

// ScrollTo goes to an offset, or as near as there are rows.
func (r *Rows) ScrollTo(offset float32) {
	r.ScrollToOffset(fyne.NewPos(0, r.clamp(offset)))
	r.Arrange(false)
}

// reveal scrolls as little as shows a row.
func (r *Rows) reveal(index int) {
	top := float32(index) * r.height
	r.ScrollTo(min(top, max(r.Offset.Y, top+r.height-r.Size().Height)))
}

// First returns the topmost row in view.
func (r *Rows) First() int { return int(r.Offset.Y / r.height) }
func (r *Rows) page() int  { return max(1, int(r.Size().Height/r.height)) }

// Arrange gives each row in view a widget. A row keeps its widget while it stays in view.
func (r *Rows) Arrange(redraw bool) {
	for len(r.views) < r.page()+2 {
		r.views = append(r.views, r.create())
		r.views[len(r.views)-1].slot().Index = -1
	}
	content := r.Content.(*fyne.Container)
	content.Objects = nil
	size := fyne.NewSize(r.Size().Width, r.height)
	for i := r.First(); i < min(r.Count, r.First()+r.page()+2); i++ {
		view := r.views[i%len(r.views)]
		stale := redraw || view.slot().Index != i
		view.slot().Index = i
		view.Move(fyne.NewPos(0, float32(i)*r.height))
		if view.Size() != size {
			view.Resize(size)
		} else if stale {
			view.Refresh()
		}
		content.Objects = append(content.Objects, view)
	}
	if r.Moved != nil {
		r.Moved()
	}
}

// Object returns the rows as they go into a container. The scroller does not lay its content
// out again when only its own height changes.
func (r *Rows) Object() fyne.CanvasObject { return container.New(rowsFrame{r}, r.Scroll) }

type rowsFrame struct{ *Rows }

func (rowsFrame) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(80, 40) }

func (f rowsFrame) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	f.Resize(size)
	f.Arrange(false)
}

type rowsLayout struct{ *Rows }

func (l rowsLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, float32(l.Count)*l.height)
}

func (l rowsLayout) Layout([]fyne.CanvasObject, fyne.Size) { l.Arrange(false) }
