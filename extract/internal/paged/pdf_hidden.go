package paged

import (
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// findHidden says which runs of a page cannot be seen, and which are a layer of OCR. Size, place
// and colour settle most. For the rest it draws the page and looks, which only pages with
// doubtful text pay for.
func (s *sheet) findHidden() {
	g, bounds := s.graphics, s.Bounds
	var doubtful pdfium.Rect // only the pictures that reach into it are decoded
	covered := make([]bool, len(s.runs))
	for i, run := range s.runs {
		if covered[i] = mayBeCovered(run, g.Covers); covered[i] || isUnpainted(run) || isWhite(run.Color) {
			doubtful = doubtful.Union(run.Box().Grow(run.Size + 1))
		}
	}
	s.shown = view{sync.OnceValue(func() *pdfium.Drawing { return s.Render(doubtful, screenScale) })}
	s.behind = view{sync.OnceValue(func() *pdfium.Drawing { return s.RenderBackdrop(doubtful, screenScale) })}
	layered := isOCRLayer(s.runs, g, bounds, s.behind)
	s.hidden, s.layer = make([]bool, len(s.runs)), make([]bool, len(s.runs))
	for i, run := range s.runs {
		box := run.Box()
		switch ink := lightness(run.Color); {
		case box.Right < 0 || box.Left > bounds.Right || box.Bottom < 0 || box.Top > bounds.Bottom:
			s.hidden[i] = true
		case isUnpainted(run):
			s.layer[i] = layered && !s.isInsideDarkWord(i)
			s.hidden[i] = !s.layer[i]
		case run.Size < compose.TinySize*min(1, bounds.Right/400):
			// Drawings are shrunk with their labels, honestly.
			s.hidden[i] = !inDrawing(run, g)
		case isSqueezed(run):
			s.hidden[i] = true
		case isWhite(run.Color) && g.Count == 0:
			s.hidden[i] = true
		case isWhite(run.Color):
			t, ok := s.behind.tone(box)
			s.hidden[i] = ok && t.mean >= ink-compose.Faint
		case ink > pale && s.isInsideDarkWord(i):
			s.hidden[i] = true
		case covered[i]:
			t, ok := s.shown.tone(box)
			// Text under a scan is a layer of OCR, and stray marks over a margin are part of it.
			s.hidden[i] = ok && t.isFlat() && compose.HasWords(run.Text) && g.PictureArea < 0.8*bounds.Area()
			s.layer[i] = ok && !s.hidden[i] && g.PictureArea > 0 && s.leavesNoMark(box)
		}
	}
	s.hideLayerOverNothing()
	s.forgetLabels()
}

// pale is the lightness, of 255, above which a letter between black ones passes for a space.
const pale = 200

// isInsideDarkWord reports whether a run is a letter or two with dark ones on both sides.
func (s *sheet) isInsideDarkWord(i int) bool {
	isDark := func(run pdfium.Run) bool { return !isUnpainted(run) && lightness(run.Color) < 128 }
	return i > 0 && i+1 < len(s.runs) && len(s.runs[i].Text) <= 3 && isDark(s.runs[i-1]) && isDark(s.runs[i+1]) &&
		(!s.runs[i].Spaced || !s.runs[i+1].Spaced) && compose.HasWords(s.runs[i].Text)
}

func isSqueezed(run pdfium.Run) bool {
	return run.Width < 0.25 && run.Upright && run.Right-run.Left < 0.15*run.Size*float64(len(run.Text))
}

// leavesNoMark reports whether part of the page looks the same without its text. Under a
// watermark, which is a picture too, it does not.
func (s *sheet) leavesNoMark(box pdfium.Rect) bool {
	with, _ := s.shown.tone(box)
	without, ok := s.behind.tone(box)
	return ok && with == without
}

// hideLayerOverNothing takes for hidden text the part of a layer that lies on bare paper, if it
// is more than the specks that OCR takes for words.
func (s *sheet) hideLayerOverNothing() {
	var bare []int
	all := 0
	for i, run := range s.runs {
		if s.layer[i] {
			all++
			if t, ok := s.behind.tone(run.Box().Grow(run.Size)); ok && t.isFlat() {
				bare = append(bare, i)
			}
		}
	}
	if len(bare) >= 2*FewWords && 5*len(bare) > all {
		for _, i := range bare {
			s.hidden[i], s.layer[i] = true, false
		}
	}
}

// forgetLabels empties the hidden runs that are labels in a diagram, so that they raise no flag:
// drawing programs leave them under shapes, crop them and shrink them to nothing. A label is a
// few words on no line of prose, on a page with many shapes.
func (s *sheet) forgetLabels() {
	const leastShapes, mostWords = 20, 6
	if s.graphics.Count < leastShapes || !slices.Contains(s.hidden, true) {
		return
	}
	for start, end := 0, 0; start < len(s.runs); start = end {
		words := 0
		for end = start; end < len(s.runs) && (end == start || followsOnLine(s.runs[end-1], s.runs[end])); end++ {
			if end == start || s.runs[end].Spaced || s.hidden[end] != s.hidden[end-1] {
				words++
			}
		}
		for i := start; i < end && words <= mostWords; i++ {
			if s.hidden[i] {
				s.runs[i].Text = ""
			}
		}
	}
}

func followsOnLine(a, b pdfium.Run) bool {
	size := max(a.Size, b.Size)
	return math.Abs(a.Baseline-b.Baseline) < size/2 && math.Abs(b.Left-a.Right) < 1.5*size
}

func isUnpainted(run pdfium.Run) bool { return run.Invisible || run.Color.A < compose.Faint }

// inDrawing reports whether a run belongs to a figure that was placed on the page whole, and is
// no smaller than the labels of real figures get.
func inDrawing(run pdfium.Run, g pdfium.Graphics) bool {
	return run.Order == 0 && g.Count > 20 && run.Size > 1.2
}

// isOCRLayer reports whether the unpainted text of a page stands for words that are drawn
// otherwise, as in a scan.
func isOCRLayer(runs []pdfium.Run, g pdfium.Graphics, bounds pdfium.Rect, behind view) bool {
	unpainted := slices.DeleteFunc(slices.Clone(runs), func(run pdfium.Run) bool { return !isUnpainted(run) })
	if len(unpainted) == 0 || g.Count == 0 {
		return false
	}
	if len(runs)-len(unpainted) < FewWords && g.PictureArea > bounds.Area()/4 {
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

// A view is a drawing of part of a page, made when first needed.
type view struct {
	drawing func() *pdfium.Drawing
}

// A tone sums up the grey levels in part of a page.
type tone struct{ darkest, mean, lightest int }

func (t tone) isFlat() bool { return t.lightest-t.darkest <= compose.Faint/2 }

func (v view) tone(box pdfium.Rect) (t tone, ok bool) {
	drawing := v.drawing()
	if drawing == nil {
		return t, false
	}
	area := drawing.Pixels(box)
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
