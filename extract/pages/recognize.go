package pages

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/ocr"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// recognize returns the words that OCR reads on a page, or none if it is not installed.
func (p *painter) recognize(page int, turn bool) ([]pdfium.ShownWord, error) {
	const width = 2480 // 300 dpi on A4
	tesseract := ocr.Find()
	if !tesseract.Installed() {
		return nil, nil
	}
	size := p.size(page)
	picture, err := p.paint(page, int(width*max(1, size.Width/size.Height)))
	if err != nil {
		return nil, err
	}
	grey := image.NewGray(picture.Rect)
	draw.Draw(grey, grey.Rect, picture, image.Point{}, draw.Src)
	table, err := tesseract.Read(ocr.Encode(grey), turn)
	if err != nil {
		return nil, reason.ErrIllegible
	}
	return wordsOfTable(table, size.Width/float64(grey.Rect.Dx())), nil
}

// wordsOfTable reads Tesseract's table, at so many points a pixel. It does not say which way is
// up, so that is taken from the way in which most words follow each other.
func wordsOfTable(table string, scale float64) (words []pdfium.ShownWord) {
	const wordRow, firstOfLine = "5", "1"
	var votes [4]int
	turns := 0
	for row := range strings.Lines(table) {
		cells := strings.Split(strings.TrimRight(row, "\r\n"), "\t")
		if len(cells) < 12 || cells[0] != wordRow {
			continue
		}
		points := func(i int) float64 { v, _ := strconv.ParseFloat(cells[i], 64); return v * scale }
		box := Box{Left: points(6), Top: points(7), Right: points(6) + points(8), Bottom: points(7) + points(9)}
		if len(words) > 0 && cells[5] != firstOfLine {
			last := words[len(words)-1].Box
			way := int(math.Round(math.Atan2(box.Top-last.Top, box.Left-last.Left)/(math.Pi/2))) & 3
			if votes[way]++; votes[way] > votes[turns] {
				turns = way
			}
		}
		words = append(words, pdfium.ShownWord{Text: cells[11], Box: box})
	}
	for i := range words {
		words[i].Turns = turns
	}
	if turns%2 == 0 {
		trimTall(words)
	}
	return words
}

// trimTall lowers the boxes that take in a speck or part of another line, to about the height of
// the words around them.
func trimTall(words []pdfium.ShownWord) {
	const neighbours = 5 // on each side
	heights := make([]float64, len(words))
	for i, w := range words {
		heights[i] = w.Box.Bottom - w.Box.Top
	}
	for i := range words {
		around := slices.Sorted(slices.Values(heights[max(0, i-neighbours):min(len(words), i+neighbours+1)]))
		if excess := heights[i] - 1.3*around[len(around)*2/3]; excess > 0 {
			words[i].Box.Top, words[i].Box.Bottom = words[i].Box.Top+excess/2, words[i].Box.Bottom-excess/2
		}
	}
}
