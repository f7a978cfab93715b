package paged

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/peerdetect/peerdetect/extract/internal/ink"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

const (
	// screenScale, in pixels a point, keeps apart the words of 7-point type.
	screenScale = 1.5
	// A document with more pages than shortDocument has too many figures to give each its due:
	// decoding all those of a thesis takes twice as long as reading its text. So, until prose is
	// found in one, only captionedPixels of those with a caption are looked at, since a caption
	// declares a picture to be no part of the author's prose; and sparedWords are let pass in
	// pictures that mix a little prose with other writing, as forms and programs' windows do.
	shortDocument   = 25
	captionedPixels = 1e6
	sparedWords     = 300
)

var caption = regexp.MustCompile(`(?i)^((fig(ur[ae])?|gr[aá]fico|tab(ela|la|le)|quadro|cuadro|imagem|imagen?|ilustra\S+|diagrama?|chart|foto\S*|photo|tela|listagem|listing)\.? ?[\dIVX]|(fonte|fuente|source) ?:)`)

// hasCaption reports whether a line just above or below a box names it as a figure.
func hasCaption(box pdfium.Rect, lines []line) bool {
	const reach = 50
	return slices.ContainsFunc(lines, func(l line) bool {
		near := l.baseline > box.Top-reach && l.baseline < box.Bottom+reach
		return near && len(l.words) > 1 && caption.MatchString(l.words[0].text+" "+l.words[1].text)
	})
}

// gather merges the pieces of artwork that lie close together, as the letters of outlined text
// and the strips of a cut picture do.
func gather(pieces []pdfium.Artwork) (groups []pdfium.Artwork) {
	const reach = 24 // more than the space between double-spaced lines
	pieces = slices.SortedFunc(slices.Values(pieces), func(a, b pdfium.Artwork) int { return cmp.Compare(a.Box.Top, b.Box.Top) })
	for _, piece := range pieces {
		if len(groups) == 0 || piece.Box.Top > groups[len(groups)-1].Box.Bottom+reach {
			groups = append(groups, piece)
			continue
		}
		g := &groups[len(groups)-1]
		g.Box, g.Pixels, g.Segments = g.Box.Union(piece.Box), g.Pixels+piece.Pixels, g.Segments+piece.Segments
	}
	return groups
}

// mayHoldProse reports whether a group of artwork has room and detail enough for a sentence.
func mayHoldProse(a pdfium.Artwork) bool {
	const letters, pixelsEach = 60, 40
	return max(a.Box.Right-a.Box.Left, a.Box.Bottom-a.Box.Top) > 2*narrowestFigure &&
		(a.Pixels > letters*pixelsEach || a.Pixels == 1 || a.Segments > letters*pdfium.SegmentsPerLetter/2)
}

// An artworkKey is the same for a logo or a background that is on every page.
type artworkKey struct {
	box                      pdfium.Rect
	pixels, segments, stored int
}

// findProse returns the parts of a page whose pictures or shapes look like prose that the page's
// text does not account for.
func (f *pdfFile) findProse(s *sheet, lines []line) (found []figure) {
	for _, group := range gather(s.graphics.Artwork) {
		box := group.Box.Intersect(s.Bounds)
		if !mayHoldProse(group) {
			continue
		}
		captioned := hasCaption(box, lines)
		sparing, cost := f.file.Pages() > shortDocument && !f.hasPicturedProse, group.Pixels+int(box.Area()*screenScale*screenScale)
		if sparing && captioned && f.captioned+cost > captionedPixels {
			continue
		}
		key := artworkKey{box, group.Pixels, group.Segments, s.StoredSize(group)}
		if f.plain[key] && !slices.Contains(s.layer, true) {
			continue
		}
		if captioned {
			f.captioned += cost
		}
		f.supervisor.Allow(drawTime)
		drawing := s.RenderBackdrop(box.Grow(2), screenScale)
		if drawing == nil {
			continue
		}
		s.eraseLayer(drawing)
		prose, ok := ink.FindProse(drawing.Gray)
		ok = ok && (!captioned || prose.IsPlain())
		if ok && sparing && !prose.IsPlain() && f.spared+prose.Words <= sparedWords {
			f.spared, ok = f.spared+prose.Words, false
		}
		if ok {
			found = append(found, figure{box.Grow(4), prose, float64(prose.Height) / drawing.Scale})
		} else if !slices.Contains(s.layer, true) {
			f.plain[key] = true
		}
	}
	return found
}

// A figure is a part of a page that looks like prose.
type figure struct {
	box    pdfium.Rect
	prose  ink.Prose
	height float64 // of its tall letters, in points
}

// eraseLayer paints over the words for which a layer of OCR stands.
func (s *sheet) eraseLayer(drawing *pdfium.Drawing) {
	for i, run := range s.runs {
		if !s.layer[i] {
			continue
		}
		area := drawing.Pixels(run.Box().Grow(run.Size / 5))
		if area.Empty() {
			continue
		}
		paper := drawing.Pix[drawing.PixOffset(area.Min.X, area.Min.Y)]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := drawing.Pix[drawing.PixOffset(area.Min.X, y):][:area.Dx()]
			for x := range row {
				row[x] = paper
			}
		}
	}
}

// readArtwork adds to a page the prose that its pictures and outlines show.
func (f *pdfFile) readArtwork(s *sheet, result *page) {
	for _, found := range f.findProse(s, result.lines) {
		if !f.tesseract().Installed() {
			result.partlyUnread = true
			continue
		}
		drawing := s.RenderBackdrop(found.box, min(max(ocrHeight/found.height, screenScale), 6))
		if drawing == nil {
			result.partlyUnread = true
			continue
		}
		s.eraseLayer(drawing)
		lines, isProse := judgeFigure(f.recognizeDrawing(drawing), found.prose)
		result.partlyUnread = result.partlyUnread || isProse && len(lines) == 0
		// Text that is drawn twice, for a shadow or for bold, is also among the artwork.
		if lines = missingFrom(result.lines, lines); len(lines) > 0 {
			result.insertPictured(lines)
			f.hasPicturedProse = true
		}
	}
}

// insertPictured puts lines that OCR read before the first of the page's own that lies under them.
func (p *page) insertPictured(lines []line) {
	first := lines[0]
	place := slices.IndexFunc(p.lines, func(l line) bool { return l.baseline > first.baseline && l.right() > first.left() })
	if place < 0 {
		place = len(p.lines)
	}
	var sizes []float64
	for _, l := range p.lines {
		sizes = append(sizes, l.size)
	}
	size := quantile(sizes, 0.5, first.size)
	for i := range lines {
		lines[i].size, lines[i].pictured = size, true
	}
	p.lines, p.partlyRecognized = slices.Insert(p.lines, place, lines...), true
}
