package pdfium

import (
	"image"
	"math"
	"slices"
)

// A Drawing is part of a page, on white and in grey. Its pixels are counted from the page's corner.
type Drawing struct {
	*image.Gray
	// Scale is in pixels a point.
	Scale float64
}

// Pixels returns the pixels of the drawing that lie in a part of the page.
func (d *Drawing) Pixels(r Rect) image.Rectangle {
	return image.Rect(int(r.Left*d.Scale), int(r.Top*d.Scale), int(r.Right*d.Scale)+1, int(r.Bottom*d.Scale)+1).Intersect(d.Rect)
}

// Points returns the part of the page that some pixels show.
func (d *Drawing) Points(r image.Rectangle) Rect {
	return Rect{float64(r.Min.X) / d.Scale, float64(r.Min.Y) / d.Scale, float64(r.Max.X) / d.Scale, float64(r.Max.Y) / d.Scale}
}

// Render draws part of the page at scale pixels a point, or less if that would be too large. It
// returns nil if it cannot.
func (p *Page) Render(part Rect, scale float64) *Drawing {
	const maxPixels, grayFormat, white, withAnnotations = 12e6, 1, 0xFFFFFFFF, 1
	if part = part.Intersect(p.Bounds); !(part.Area() > 0) {
		return nil
	}
	scale = min(scale, math.Sqrt(maxPixels/part.Area()))
	area := image.Rect(int(part.Left*scale), int(part.Top*scale), int(part.Right*scale), int(part.Bottom*scale))
	width, height := uint64(area.Dx()), uint64(area.Dy())
	bitmap := p.call("FPDFBitmap_CreateEx", width, height, grayFormat, 0, 0)
	if bitmap == 0 {
		return nil
	}
	defer p.call("FPDFBitmap_Destroy", bitmap)
	var flags uint64
	if p.stamped {
		flags = withAnnotations
	}
	p.call("FPDFBitmap_FillRect", bitmap, 0, 0, width, height, white)
	p.call("FPDF_RenderPageBitmap", bitmap, p.handle, uint64(uint32(-area.Min.X)), uint64(uint32(-area.Min.Y)),
		uint64(p.Bounds.Right*scale), uint64(p.Bounds.Bottom*scale), 0, flags)
	stride := p.callInt("FPDFBitmap_GetStride", bitmap)
	pixels := slices.Clone(p.read(p.call("FPDFBitmap_GetBuffer", bitmap), stride*int(height)))
	if p.err != nil {
		return nil
	}
	return &Drawing{&image.Gray{Pix: pixels, Stride: stride, Rect: area}, scale}
}

// RenderBackdrop is Render without the text that Runs found.
func (p *Page) RenderBackdrop(part Rect, scale float64) *Drawing {
	show := func(active uint64) {
		for object := range p.styles {
			p.call("FPDFPageObj_SetIsActive", object, active)
		}
	}
	show(0)
	defer show(1)
	return p.Render(part, scale)
}
