package pdfium

import (
	"image"
	"image/color"
	"math"
	"slices"
	"unicode/utf16"
)

// Graphics is what a page draws besides text.
type Graphics struct {
	Count int
	// PictureArea is the area of its pictures, in square points.
	PictureArea float64
	// Covers are the first few things large enough to lie over or under a word.
	Covers []Cover
}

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
	var g Graphics
	for i := range p.callInt("FPDFPage_CountObjects", p.handle) {
		object := p.call("FPDFPage_GetObject", p.handle, uint64(i))
		if style := p.styles[object]; style != nil {
			style.Order = i + 1
			continue
		}
		before := g.Count
		picture := p.survey(object, &g.Count, 0)
		if g.Count == before || !picture && len(g.Covers) >= maxCovers {
			continue
		}
		p.call("FPDFPageObj_GetBounds", object, p.out, p.out+4, p.out+8, p.out+12)
		cover := Cover{Box: p.Place(p.outFloat(0), p.outFloat(1), p.outFloat(2), p.outFloat(3)), Picture: picture, Order: i + 1}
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

// survey counts the graphics in an object, and reports whether a picture is among them.
func (p *Page) survey(object uint64, count *int, depth int) (picture bool) {
	const maxDepth = 16
	kind := p.call("FPDFPageObj_GetType", object)
	if kind == formObject && depth < maxDepth {
		for i := range p.callInt("FPDFFormObj_CountObjects", object) {
			picture = p.survey(p.call("FPDFFormObj_GetObject", object, uint64(i)), count, depth+1) || picture
		}
		return picture
	}
	if kind != textObject {
		*count++
	}
	return kind == imageObject
}

func (p *Page) isFilled(object uint64) bool {
	return p.call("FPDFPageObj_GetType", object) == pathObject &&
		p.call("FPDFPath_GetDrawMode", object, p.out, p.out+4) != 0 && p.outInt(0) != 0
}

// Render draws the page on white, in grey, at scale pixels a point or less if that would be
// too large. It returns nil if it cannot.
func (p *Page) Render(scale float64) *image.Gray {
	const maxPixels, grayFormat, white = 12e6, 1, 0xFFFFFFFF
	scale = min(scale, math.Sqrt(maxPixels/p.Bounds.Area()))
	width, height := uint64(p.Bounds.Right*scale), uint64(p.Bounds.Bottom*scale)
	bitmap := p.call("FPDFBitmap_CreateEx", width, height, grayFormat, 0, 0)
	if bitmap == 0 {
		return nil
	}
	defer p.call("FPDFBitmap_Destroy", bitmap)
	p.call("FPDFBitmap_FillRect", bitmap, 0, 0, width, height, white)
	p.call("FPDF_RenderPageBitmap", bitmap, p.handle, 0, 0, width, height, 0, 0)
	stride := p.callInt("FPDFBitmap_GetStride", bitmap)
	pixels := slices.Clone(p.read(p.call("FPDFBitmap_GetBuffer", bitmap), stride*int(height)))
	if p.err != nil {
		return nil
	}
	return &image.Gray{Pix: pixels, Stride: stride, Rect: image.Rect(0, 0, int(width), int(height))}
}

// RenderBackdrop is Render without the text that Runs found.
func (p *Page) RenderBackdrop(scale float64) *image.Gray {
	show := func(active uint64) {
		for object := range p.styles {
			p.call("FPDFPageObj_SetIsActive", object, active)
		}
	}
	show(0)
	defer show(1)
	return p.Render(scale)
}

// A Note is text that was typed over a page, and is not part of it.
type Note struct {
	Text string
	Box  Rect
}

// Notes returns the text boxes that a PDF viewer added to the page.
func (p *Page) Notes() (notes []Note) {
	const freeText, hiddenFlags = 3, 2 | 32
	for i := range p.callInt("FPDFPage_GetAnnotCount", p.handle) {
		annotation := p.call("FPDFPage_GetAnnot", p.handle, uint64(i))
		if p.call("FPDFAnnot_GetSubtype", annotation) == freeText && p.call("FPDFAnnot_GetFlags", annotation)&hiddenFlags == 0 {
			p.call("FPDFAnnot_GetRect", annotation, p.out)
			box := p.Place(p.outFloat(0), p.outFloat(1), p.outFloat(2), p.outFloat(3))
			notes = append(notes, Note{p.contents(annotation), box})
		}
		p.call("FPDFPage_CloseAnnot", annotation)
	}
	return notes
}

func (p *Page) contents(annotation uint64) string {
	const key = "Contents\x00"
	copy(p.read(p.out, len(key)), key)
	size := p.call("FPDFAnnot_GetStringValue", annotation, p.out, 0, 0)
	buffer := p.call("malloc", size)
	defer p.call("free", buffer)
	if size < 2 || buffer == 0 {
		return ""
	}
	p.call("FPDFAnnot_GetStringValue", annotation, p.out, buffer, size)
	raw := p.read(buffer, int(size))
	units := make([]uint16, size/2-1)
	for i := range units {
		units[i] = uint16(raw[2*i]) | uint16(raw[2*i+1])<<8
	}
	return string(utf16.Decode(units))
}
