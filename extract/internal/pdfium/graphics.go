package pdfium

import "image/color"

// Graphics is what a page draws besides text.
type Graphics struct {
	Count int
	// PictureArea is the area of its pictures, in square points.
	PictureArea float64
	// Covers are the first few things large enough to lie over or under a word.
	Covers []Cover
	// Artwork is what may show words that are not among the page's text.
	Artwork []Artwork
	// Reworded reports that the file gives other text in place of some that it draws. See [Page.DrawnRuns].
	Reworded bool

	afterBlank bool
}

// An Artwork is a picture, which has Pixels, or a shape that may be letters, which has Segments.
type Artwork struct {
	Box              Rect
	Pixels, Segments int

	object uint64
}

// SegmentsPerLetter is about how many the outline of a letter has.
const SegmentsPerLetter = 25

// A Cover is a picture or a filled shape.
type Cover struct {
	Box     Rect
	Picture bool
	Color   color.NRGBA
	Order   int // among the page's objects, from 1
}

// Kinds of page object.
const (
	textObject  = 1
	pathObject  = 2
	imageObject = 3
	formObject  = 5
)

// Graphics surveys the page. It must follow Runs, whose styles it gives their order.
func (p *Page) Graphics() Graphics {
	const maxCovers = 300
	g := Graphics{Artwork: p.stamps()}
	for i := range p.callInt("FPDFPage_CountObjects", p.handle) {
		object := p.call("FPDFPage_GetObject", p.handle, uint64(i))
		if style := p.styles[object]; style != nil {
			style.Order = i + 1
		}
		before := g.Count
		picture := p.survey(object, &g, nil)
		if g.Count == before || !picture && len(g.Covers) >= maxCovers {
			continue
		}
		cover := Cover{Box: p.boxOf(object, nil), Picture: picture, Order: i + 1}
		if picture {
			g.PictureArea += cover.Box.Intersect(p.Bounds).Area()
		}
		large := cover.Box.Right-cover.Box.Left > 10 && cover.Box.Bottom-cover.Box.Top > 5
		if large && len(g.Covers) < maxCovers && (picture || p.isFilled(object)) {
			cover.Color = p.color("FPDFPageObj_GetFillColor", object)
			g.Covers = append(g.Covers, cover)
		}
	}
	return g
}

// survey adds what an object draws to g, and reports whether a picture is among it. The forms
// around the object are given from the outermost in.
func (p *Page) survey(object uint64, g *Graphics, forms []matrix) (picture bool) {
	const maxDepth, letterSegments = 16, 8
	kind := p.call("FPDFPageObj_GetType", object)
	switch {
	case kind == formObject && len(forms) < maxDepth:
		p.call("FPDFPageObj_GetMatrix", object, p.out)
		forms = append(forms, matrix{p.outFloat(0), p.outFloat(1), p.outFloat(2), p.outFloat(3), p.outFloat(4), p.outFloat(5)})
		for i := range p.callInt("FPDFFormObj_CountObjects", object) {
			picture = p.survey(p.call("FPDFFormObj_GetObject", object, uint64(i)), g, forms) || picture
		}
		return picture
	case kind == textObject:
		g.Reworded = p.noteActualText(object) || g.Reworded
		if style := p.styles[object]; style != nil {
			style.AfterBlank, g.afterBlank = g.afterBlank, false
			return false
		}
		box := p.boxOf(object, forms)
		g.afterBlank = box.Area() == 0
		// Its font gives no characters for it, so its glyphs are as good as outlines.
		if box.Bottom-box.Top > 2 && box.Right-box.Left > 2 {
			g.Artwork = append(g.Artwork, Artwork{Box: box, Segments: int(2 * SegmentsPerLetter * (box.Right - box.Left) / (box.Bottom - box.Top))})
		}
		return false
	case kind == imageObject:
		p.call("FPDFImageObj_GetImagePixelSize", object, p.out, p.out+4)
		pixels := max(int(p.outInt(0))*int(p.outInt(1)), 1)
		g.Artwork = append(g.Artwork, Artwork{Box: p.boxOf(object, forms), Pixels: pixels, object: object})
	case kind == pathObject:
		if segments := p.callInt("FPDFPath_CountSegments", object); segments >= letterSegments {
			g.Artwork = append(g.Artwork, Artwork{Box: p.boxOf(object, forms), Segments: segments})
		}
	}
	g.Count++
	return kind == imageObject
}

// StoredSize returns how many bytes of the file a picture takes, or 0 if that is not known.
func (p *Page) StoredSize(a Artwork) int {
	return p.callInt("FPDFImageObj_GetImageDataRaw", a.object, 0, 0)
}

// A matrix places what a form holds, as PDF's cm operator does.
type matrix [6]float64

func (m matrix) apply(x, y float64) (right, up float64) {
	return m[0]*x + m[2]*y + m[4], m[1]*x + m[3]*y + m[5]
}

func (p *Page) boxOf(object uint64, forms []matrix) Rect {
	p.call("FPDFPageObj_GetBounds", object, p.out, p.out+4, p.out+8, p.out+12)
	x0, y0, x1, y1 := p.outFloat(0), p.outFloat(1), p.outFloat(2), p.outFloat(3)
	for i := len(forms) - 1; i >= 0; i-- {
		x0, y0 = forms[i].apply(x0, y0)
		x1, y1 = forms[i].apply(x1, y1)
	}
	return p.Place(x0, y0, x1, y1)
}

func (p *Page) isFilled(object uint64) bool {
	return p.call("FPDFPageObj_GetType", object) == pathObject &&
		p.call("FPDFPath_GetDrawMode", object, p.out, p.out+4) != 0 && p.outInt(0) != 0
}
