package viewer

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// sheet shows one page. Its marks lie over the picture, so that they change without drawing it again.
type sheet struct {
	object *fyne.Container
	paper  *canvas.Raster
	marks  *kit.Picture
	leaf
}

// leaf is what has come so far of a sheet's page.
type leaf struct {
	page    int
	picture *image.RGBA
	pixels  int   // the width that was asked for
	err     error // why there is no picture
	lines   []engine.PageLine
	read    bool
}

// sheetFor takes a spare sheet where there is one, since the toolkit keeps a forgotten picture's
// memory for a minute.
func (p *pageView) sheetFor(page int) *sheet {
	if last := len(p.spare) - 1; last >= 0 {
		s := p.spare[last]
		p.spare, s.page = p.spare[:last], page
		s.object.Refresh()
		return s
	}
	s := &sheet{leaf: leaf{page: page}}
	s.paper = canvas.NewRaster(func(int, int) image.Image {
		if s.picture == nil {
			return image.White
		}
		return s.picture
	})
	s.marks = kit.NewPicture(0, 0, func(pen *kit.Pen, size fyne.Size) { p.drawMarks(pen, s.leaf, size) })
	s.object = container.NewStack(s.paper, s.marks)
	return s
}

func (p *pageView) release(page int) {
	s := p.sheets[page]
	s.leaf, p.spare = leaf{}, append(p.spare, s)
	s.paper.Refresh()
	delete(p.sheets, page)
}

// next returns the page that most needs something: one in sight, or else a neighbour.
func (p *pageView) next(lacks func(*sheet) bool) (page int, found bool) {
	first, last := p.visible()
	for page := first; page <= last+1; page++ {
		if s := p.sheets[page]; s != nil && lacks(s) {
			return page, true
		}
	}
	s := p.sheets[first-1]
	return first - 1, s != nil && lacks(s)
}

// fetch asks for one picture and for one page's lines at a time, so that pages that are scrolled
// past are never asked for.
func (p *pageView) fetch() {
	w := p.v.w
	pixels, _ := w.Canvas().PixelCoordinateForPosition(fyne.NewPos(p.width, 0))
	arrived := func(page int, take func(*sheet)) func() {
		return func() {
			if s := p.sheets[page]; s != nil {
				take(s)
				s.marks.Refresh()
			}
			p.fetch()
			p.v.toolbar.update()
		}
	}
	if page, found := p.next(func(s *sheet) bool { return s.pixels != pixels && s.err == nil }); found && !p.drawing.Busy {
		p.drawing.Run(p.ctx, w, func() func() {
			picture, err := p.book.Draw(page, pixels)
			return arrived(page, func(s *sheet) {
				s.picture, s.pixels, s.err = picture, pixels, err
				s.paper.Refresh()
			})
		})
	}
	if page, found := p.next(func(s *sheet) bool { return !s.read }); found && !p.reading.Busy {
		p.reading.Run(p.ctx, w, func() func() {
			inBook, _ := p.book.Lines(page) // the page says so if it lacks marks
			lines := make([]engine.PageLine, len(inBook))
			for i, line := range inBook {
				lines[i] = line.Moved(p.part.Start)
			}
			return arrived(page, func(s *sheet) { s.lines, s.read = lines, true })
		})
	}
}

func (p *pageView) drawMarks(pen *kit.Pen, l leaf, size fyne.Size) {
	v, b := p.v, brush{Pen: pen, paper: true}
	if v.shown != p {
		return
	}
	var block engine.PageBox
	for _, line := range l.lines {
		block = block.Union(line.Box)
	}
	text := p.areaOf(l.page, block)
	for _, line := range l.lines {
		span, whole := result.Span{Start: line.Start, End: line.End}, p.areaOf(l.page, line.Box)
		starting := v.paint(b, span, func(s result.Span) area {
			box := line.Around(s.Start, s.End)
			if box.Area() == 0 {
				return area{}
			}
			a := p.areaOf(l.page, box)
			return area{a.x - 1, a.y - 1, a.width + 2, a.height + min(3, 1+a.height/5), line.Turns}
		})
		if starting == nil {
			continue
		}
		const badge = 18
		x, y := text.x-badge-3, whole.y+(whole.height-badge)/2 // in a margin, where it hides no word
		if line.Turns%2 == 1 {
			x, y = whole.x+(whole.width-badge)/2, text.y-badge-3
		} else if whole.x > text.x+text.width*0.45 { // a second column
			x = text.x + text.width + 2
		}
		b.badge(*starting, max(0, min(x, size.Width-badge)), max(0, y), badge)
	}
	if l.err != nil {
		pen.Box(0, 0, size.Width, size.Height, color.Gray{Y: 0xe0}, 0)
	}
}

// caution says what is wrong with the pages in sight. One without its marks must not look clean.
func (p *pageView) caution() string {
	w := p.v.w
	if p.tops == nil {
		return ""
	}
	first, last := p.visible()
	for page := first; page <= last; page++ {
		switch s := p.sheets[page]; {
		case s == nil:
		case s.err != nil:
			return w.T("Page %d could not be drawn. The text view has what was read of it.", page+1)
		case !s.read && s.picture != nil && p.missesMarks(s.leaf):
			return w.T("Finding the passages on page %d…", page+1)
		case s.read && p.missesMarks(s.leaf):
			return w.T("Some passages could not be placed on page %d. The text view has them all.", page+1)
		}
	}
	if p.lost {
		return w.T("That place was not found on the pages. The text view has it.")
	}
	return ""
}

// missesMarks reports whether most of what is marked in a page's text is in none of its lines.
func (p *pageView) missesMarks(l leaf) bool {
	const least = 100 // bytes
	span, exact := p.textOf(l.page)
	var placed []result.Span
	for page := l.page - 1; page <= l.page+1; page++ { // a footnote's text may go with the next page
		if s := p.sheets[page]; s != nil {
			for _, line := range s.lines {
				placed = append(placed, result.Span{Start: line.Start, End: line.End})
			}
		}
	}
	placed = result.Union(placed)
	marked, shown := 0, 0
	for _, showing := range p.v.set.within(span) {
		piece := result.Span{Start: max(showing.Start, span.Start), End: min(showing.End, span.End)}
		marked, shown = marked+piece.End-piece.Start, shown+piece.Inside(placed)
	}
	return exact && marked-shown > max(least, shown)
}
