package pdfium

import (
	"errors"
	"image/color"
)

// The reasons why a document does not open.
var (
	ErrPassword = errors.New("the PDF needs a password")
	ErrFormat   = errors.New("the PDF is malformed")
)

// A Document is an open PDF.
type Document struct {
	*Engine
	handle, data uint64
	fonts        map[uint64]*Font
}

// Open opens a PDF, with the empty password if it has one.
func (e *Engine) Open(data []byte) (*Document, error) {
	const passwordError, securityError = 4, 5
	d := &Document{Engine: e, fonts: map[uint64]*Font{}, data: e.call("malloc", uint64(len(data)))}
	if d.data == 0 {
		return nil, ErrFormat
	}
	copy(e.read(d.data, len(data)), data)
	if d.handle = e.call("FPDF_LoadMemDocument", d.data, uint64(len(data)), 0); d.handle != 0 {
		return d, nil
	}
	e.call("free", d.data)
	if code := e.call("FPDF_GetLastError"); code == passwordError || code == securityError {
		return nil, ErrPassword
	}
	return nil, ErrFormat
}

// Close releases the document.
func (d *Document) Close() {
	for _, f := range d.fonts {
		d.call("FPDFPageObj_Destroy", f.keeper)
	}
	d.call("FPDF_CloseDocument", d.handle)
	d.call("free", d.data)
}

// Pages returns the number of pages.
func (d *Document) Pages() int { return d.callInt("FPDF_GetPageCount", d.handle) }

// HasForm reports whether the document has form fields.
func (d *Document) HasForm() bool { return d.call("FPDF_GetFormType", d.handle) != 0 }

// A Rect is a rectangle in points, measured from the top left of the page as it is shown.
type Rect struct{ Left, Top, Right, Bottom float64 }

// Area returns the area in square points.
func (r Rect) Area() float64 { return max(r.Right-r.Left, 0) * max(r.Bottom-r.Top, 0) }

// Intersect returns the part that two rectangles share.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{max(r.Left, s.Left), max(r.Top, s.Top), min(r.Right, s.Right), min(r.Bottom, s.Bottom)}
}

// Union returns the smallest rectangle around two, leaving out one that is empty.
func (r Rect) Union(s Rect) Rect {
	switch {
	case r.Area() == 0:
		return s
	case s.Area() == 0:
		return r
	}
	return Rect{min(r.Left, s.Left), min(r.Top, s.Top), max(r.Right, s.Right), max(r.Bottom, s.Bottom)}
}

// Grow returns a rectangle with a margin on every side.
func (r Rect) Grow(margin float64) Rect {
	return Rect{r.Left - margin, r.Top - margin, r.Right + margin, r.Bottom + margin}
}

// A Page is a loaded page.
type Page struct {
	*Engine
	// Bounds is the part that is shown.
	Bounds Rect

	handle                   uint64
	turns                    int     // quarter turns clockwise
	left, top, right, bottom float64 // the part shown, in the PDF's own coordinates
	styles                   map[uint64]*Style
	document                 *Document
	passing                  map[uint64]*Font // fonts that the document does not keep
	actualTexts              []mark
	stamped                  bool // pictures are pasted over it
}

// Page loads a page, counted from 0. It returns nil if the page is damaged.
func (d *Document) Page(index int) *Page {
	p := &Page{Engine: d.Engine, document: d, styles: map[uint64]*Style{}, passing: map[uint64]*Font{}, handle: d.call("FPDF_LoadPage", d.handle, uint64(index))}
	if p.handle == 0 {
		return nil
	}
	p.turns = p.callInt("FPDFPage_GetRotation", p.handle)
	p.call("FPDF_GetPageBoundingBox", p.handle, p.out)
	p.left, p.top, p.right, p.bottom = p.outFloat(0), p.outFloat(1), p.outFloat(2), p.outFloat(3)
	p.Bounds = p.Place(p.left, p.top, p.right, p.bottom)
	return p
}

// Close releases the page.
func (p *Page) Close() { p.call("FPDF_ClosePage", p.handle) }

// Place returns where a rectangle given by two corners in the PDF's own coordinates is shown.
func (p *Page) Place(x0, y0, x1, y1 float64) Rect {
	x0, y0 = p.point(x0, y0)
	x1, y1 = p.point(x1, y1)
	return Rect{min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)}
}

func (p *Page) point(x, y float64) (right, down float64) {
	switch p.turns {
	case 1:
		return y - p.bottom, x - p.left
	case 2:
		return p.right - x, y - p.bottom
	case 3:
		return p.top - y, p.right - x
	}
	return x - p.left, p.top - y
}

// color returns the colour that the named function gives for an object; black if it gives none.
func (e *Engine) color(name string, object uint64) color.NRGBA {
	if e.call(name, object, e.out, e.out+4, e.out+8, e.out+12) == 0 {
		return color.NRGBA{A: 255}
	}
	return color.NRGBA{R: uint8(e.outInt(0)), G: uint8(e.outInt(1)), B: uint8(e.outInt(2)), A: uint8(e.outInt(3))}
}
