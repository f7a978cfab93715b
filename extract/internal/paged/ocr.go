package paged

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/extract/internal/language"
	"github.com/peerdetect/peerdetect/extract/internal/ocr"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

const (
	// ocrTime is for one picture. A page takes a few seconds on an idle machine.
	ocrTime = 3 * time.Minute
	// drawTime is for decoding a picture and looking it over.
	drawTime = 5 * time.Second
	// minConfidence, of 100, separates print, where Tesseract's mean is above 80, from
	// handwriting and photographs, where it gives nonsense that would match nothing.
	minConfidence = 60
)

// recognize returns the pages of a picture, scaled to a width in points. The caller must know
// that it is a picture.
func (r *Reader) recognize(picture []byte, width float64) []page {
	read := func(in language.Set, turn bool) (pages []page, rows int) {
		r.supervisor.Allow(ocrTime)
		table, err := r.tesseract().ReadIn(picture, in, turn)
		if err != nil {
			return nil, 0
		}
		return parseOCR(table, width), strings.Count(table, "\n")
	}
	isRead := func(p page) bool { return p.state == pageRecognized }
	pages, rows := read(0, false)
	turn := rows >= FewWords && !slices.ContainsFunc(pages, isRead)
	if turn {
		if turned, _ := read(0, true); len(turned) > 0 {
			pages = turned
		}
	}
	if i := slices.IndexFunc(pages, isRead); i >= 0 {
		if in := language.Of(textOf(pages[i].lines)); r.tesseract().HasOwnData(in) {
			if again, _ := read(in, turn); slices.ContainsFunc(again, isRead) {
				return again
			}
		}
	}
	return pages
}

// recognizeDrawing is recognize for part of a PDF's page, and gives places on that page.
func (r *Reader) recognizeDrawing(drawing *pdfium.Drawing) []page {
	box := drawing.Points(drawing.Rect)
	pages := r.recognize(ocr.Encode(drawing.Gray), box.Right-box.Left)
	for _, p := range pages {
		for i := range p.lines {
			l := &p.lines[i]
			l.baseline += box.Top
			for j := range l.words {
				l.words[j].left += box.Left
				l.words[j].right += box.Left
			}
		}
	}
	return pages
}

// recognizeWhole returns the lines that OCR reads on a page, if there is OCR.
func (r *Reader) recognizeWhole(s *sheet) []line {
	const dpi = 300
	if !r.tesseract().Installed() {
		return nil
	}
	r.supervisor.Allow(drawTime)
	drawing := s.Render(s.Bounds, dpi/72.0)
	if drawing == nil {
		return nil
	}
	if read := r.recognizeDrawing(drawing); len(read) == 1 {
		return read[0].lines
	}
	return nil
}

// parseOCR reads Tesseract's table, which has a row for each page, block, paragraph, line and word.
func parseOCR(table string, width float64) (pages []page) {
	const pageRow, lineRow, wordRow = "1", "4", "5"
	var (
		scale      float64
		current    line
		confidence []float64 // for each page, the sum over its words
	)
	for row := range strings.Lines(table) {
		cells := strings.Split(strings.TrimRight(row, "\r\n"), "\t")
		if len(cells) < 12 {
			continue
		}
		number := func(i int) float64 { v, _ := strconv.ParseFloat(cells[i], 64); return v }
		left, top, wide, high, text := number(6), number(7), number(8), number(9), strings.TrimSpace(cells[11])
		switch last := len(pages) - 1; {
		case cells[0] == pageRow:
			scale, current = width/max(wide, 1), line{}
			pages, confidence = append(pages, page{height: high * scale, state: pageRecognized}), append(confidence, 0)
		case cells[0] == lineRow:
			// A line's height depends on which letters it has, so it says nothing of the type's size.
			current = line{baseline: (top + high) * scale, size: 11}
		case cells[0] == wordRow && text != "" && last >= 0:
			p := &pages[last]
			if len(current.words) == 0 {
				p.lines = append(p.lines, line{})
			}
			current.words = append(current.words, word{text: text, left: left * scale, right: (left + wide) * scale})
			p.lines[len(p.lines)-1] = current
			confidence[last] += number(10)
		}
	}
	for i := range pages {
		if words := countWords(pages[i].lines); words < 3 || confidence[i] < minConfidence*float64(words) {
			pages[i] = page{state: pagePicture}
		}
	}
	return pages
}
