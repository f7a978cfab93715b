package paged

import (
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// findHidden says which runs of a page cannot be seen. Size, place and colour settle most. For
// the rest it draws the page and looks, which only pages with doubtful text pay for. It also
// reports whether the page has a layer of OCR.
func findHidden(p *pdfium.Page, runs []pdfium.Run, g pdfium.Graphics) (hidden []bool, layer bool) {
	const scale = 1.5
	shown := view{p.Bounds, sync.OnceValue(func() *image.Gray { return p.Render(scale) })}
	behind := view{p.Bounds, sync.OnceValue(func() *image.Gray { return p.RenderBackdrop(scale) })}
	layer = isOCRLayer(runs, g, behind)
	hidden = make([]bool, len(runs))
	for i, run := range runs {
		box := run.Box()
		switch ink := lightness(run.Color); {
		case box.Right < 0 || box.Left > p.Bounds.Right || box.Bottom < 0 || box.Top > p.Bounds.Bottom:
			hidden[i] = true
		case isUnpainted(run):
			hidden[i] = !layer
		case run.Size < compose.TinySize*min(1, p.Bounds.Right/400):
			// Drawings are shrunk with their labels, honestly.
			hidden[i] = !inDrawing(run, g)
		case isWhite(run.Color) && g.Count == 0:
			hidden[i] = true
		case isWhite(run.Color):
			t, ok := behind.tone(box)
			hidden[i] = ok && t.mean >= ink-compose.Faint
		case mayBeCovered(run, g.Covers):
			t, ok := shown.tone(box)
			// Text under a scan is a layer of OCR, and stray marks over a margin are part of it.
			hidden[i] = ok && t.isFlat() && compose.HasWords(run.Text) && g.PictureArea < 0.8*p.Bounds.Area()
		}
	}
	return hidden, layer
}

func isUnpainted(run pdfium.Run) bool { return run.Invisible || run.Color.A < compose.Faint }

// inDrawing reports whether a run belongs to a figure that was placed on the page whole, and is
// no smaller than the labels of real figures get.
func inDrawing(run pdfium.Run, g pdfium.Graphics) bool {
	return run.Order == 0 && g.Count > 20 && run.Size > 1.2
}

// isOCRLayer reports whether the unpainted text of a page stands for words that are drawn
// otherwise, as in a scan.
func isOCRLayer(runs []pdfium.Run, g pdfium.Graphics, behind view) bool {
	unpainted := slices.DeleteFunc(slices.Clone(runs), func(run pdfium.Run) bool { return !isUnpainted(run) })
	if len(unpainted) == 0 || g.Count == 0 {
		return false
	}
	if len(runs)-len(unpainted) < FewWords && g.PictureArea > behind.page.Area()/4 {
		return true
	}
	inked := 0
	for _, run := range unpainted {
		if t, ok := behind.tone(run.Box()); ok && !t.isFlat() {
			inked++
		}
	}
	return 2*inked > len(unpainted)
}

// mayBeCovered reports whether a run is under something, or on a fill of its own colour.
func mayBeCovered(run pdfium.Run, covers []pdfium.Cover) bool {
	if !run.Upright || len(covers) == 0 {
		return false
	}
	box := run.Box()
	return slices.ContainsFunc(covers, func(c pdfium.Cover) bool {
		later := run.Order > 0 && c.Order > run.Order
		return (later || !c.Picture && onPaper(c.Color).Resembles(onPaper(run.Color))) && c.Box.Intersect(box).Area() > 0.8*box.Area()
	})
}

// onPaper returns how a colour looks on white.
func onPaper(c color.NRGBA) compose.Paint {
	blend := func(v uint8) int { return 255 - (255-int(v))*int(c.A)/255 }
	return compose.RGB(blend(c.R), blend(c.G), blend(c.B))
}

func isWhite(c color.NRGBA) bool { return onPaper(c).Resembles(compose.Grey(255)) }

func lightness(c color.NRGBA) int {
	p := onPaper(c)
	return (30*p.R + 59*p.G + 11*p.B) / 100
}

// A view is a drawing of a page, made when first needed.
type view struct {
	page    pdfium.Rect
	drawing func() *image.Gray
}

// A tone sums up the grey levels in part of a page.
type tone struct{ darkest, mean, lightest int }

func (t tone) isFlat() bool { return t.lightest-t.darkest <= compose.Faint/2 }

func (v view) tone(box pdfium.Rect) (t tone, ok bool) {
	drawing := v.drawing()
	if drawing == nil {
		return t, false
	}
	scale := float64(drawing.Rect.Dx()) / v.page.Right
	area := image.Rect(int(box.Left*scale), int(box.Top*scale), int(box.Right*scale)+1, int(box.Bottom*scale)+1).Intersect(drawing.Rect)
	if area.Empty() {
		return t, false
	}
	t.darkest = 255
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, level := range drawing.Pix[drawing.PixOffset(area.Min.X, y):][:area.Dx()] {
			t = tone{min(t.darkest, int(level)), t.mean + int(level), max(t.lightest, int(level))}
		}
	}
	t.mean /= area.Dx() * area.Dy()
	return t, true
}
