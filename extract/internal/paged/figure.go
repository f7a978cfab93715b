package paged

import (
	"image"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/peerdetect/peerdetect/extract/internal/ink"
	"github.com/peerdetect/peerdetect/extract/internal/language"
	"github.com/peerdetect/peerdetect/extract/internal/ocr"
)

// A Figure is what a picture inside a document was found to show.
type Figure struct {
	// Prose reports that it shows running text, unlike a photograph, a chart or a program's window.
	Prose bool
	// Text is that prose, with a blank line between paragraphs. It is empty if it could not be
	// read, as when there is no OCR.
	Text string
}

const (
	// narrowestFigure, in points, has no room for a line of legible words.
	narrowestFigure = 72
	// ocrHeight is the height of a tall letter, in pixels, that Tesseract reads best.
	ocrHeight = 26
)

// ReadFigure looks for prose in a picture that a document shows at a width in points, or 0 if
// the width is not known. Data in a format that cannot be decoded is not prose.
func (r *Reader) ReadFigure(data []byte, width float64) Figure {
	const screenSide, maxPixels = 900, 30e6
	if width > 0 && width < narrowestFigure {
		return Figure{}
	}
	r.supervisor.Allow(drawTime)
	picture := ink.Decode(data)
	if picture == nil {
		return Figure{}
	}
	size := picture.Rect.Size()
	times := max(min(size.X, size.Y)/screenSide, 1)
	prose, found := ink.FindProse(ink.Shrink(picture, times))
	if !found {
		return Figure{}
	}
	if !r.tesseract().Installed() {
		return Figure{Prose: true}
	}
	if zoom := min(ocrHeight/(prose.Height*times), 3); zoom > 1 && size.X*size.Y*zoom*zoom < maxPixels {
		large := image.NewRGBA(image.Rectangle{Max: size.Mul(zoom)}) // the only kind that scales fast
		draw.CatmullRom.Scale(large, large.Rect, picture, picture.Rect, draw.Src, nil)
		picture = image.NewGray(large.Rect)
		for i := range picture.Pix {
			picture.Pix[i] = large.Pix[4*i]
		}
	}
	lines, isProse := judgeFigure(r.recognize(ocr.Encode(picture), a4Width), prose)
	if len(lines) == 0 {
		return Figure{Prose: isProse}
	}
	doc, err := r.assemble([]page{{lines: lines, height: a4Width * float64(size.Y) / float64(size.X)}})
	if err != nil {
		return Figure{Prose: true}
	}
	return Figure{Prose: true, Text: doc.Text}
}

// judgeFigure decides from what OCR read whether a picture that looked like prose is. Prose with
// no lines could not be read.
func judgeFigure(read []page, seemed ink.Prose) (lines []line, isProse bool) {
	// With fewer words than a paragraph, what cannot be read is more likely no writing at all.
	const paragraph = 60
	if len(read) != 1 || read[0].state != pageRecognized {
		return nil, seemed.Words >= paragraph
	}
	lines = read[0].lines
	if text := textOf(lines); language.Of(text) == 0 && !language.IsWorded(text) && !slices.ContainsFunc(slices.Collect(slices.Chunk(lines, 5)), isProseLines) {
		return nil, false
	}
	return lines, true
}

func isProseLines(lines []line) bool {
	return countWords(lines) >= 2*FewWords && language.Of(textOf(lines)) != 0
}

func textOf(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		for _, w := range l.words {
			text.WriteString(w.text)
			text.WriteByte(' ')
		}
	}
	return text.String()
}
