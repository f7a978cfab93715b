package paged

import (
	"slices"

	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// A pdfFile is a PDF that is being read, with what its pages so far have shown.
type pdfFile struct {
	*Reader
	file *pdfium.Document
	info pdfInfo

	fonts                       map[*pdfium.Font]fontRecord
	samples                     int // of fonts, read by OCR
	layers                      int // pages that have a layer of OCR
	hasFalseFont, hasFalseLayer bool

	plain            map[artworkKey]bool // artwork that is no prose
	captioned        int                 // pixels of captioned figures that were looked at
	spared           int                 // words in figures that were not read
	hasPicturedProse bool
}

// A sheet is a page that PDFium has open.
type sheet struct {
	*pdfium.Page
	runs     []pdfium.Run
	graphics pdfium.Graphics
	// For each run: a reader cannot see it; it stands for words in a picture, as OCR leaves it.
	hidden, layer []bool
	// The part of the page that has doubtful text: as it is, and without its text.
	shown, behind view
	// unconfirmed reports that the glyphs say nothing of the words that the file gives for them.
	unconfirmed bool
}

// A pictureWay says what to do with a page that is a picture. That depends on whether the whole
// document is a scan, so such pages wait for the others.
type pictureWay int

const (
	leavePictures pictureWay = iota
	recognizeProse
	recognizeWriting // of any kind, as where a typed cover is followed by photographs of the work
	recognizePictures
)

// pageOfProse is the words of about half a page.
const pageOfProse = 200

func (f *pdfFile) readPage(index int, way pictureWay) page {
	p := f.file.Page(index)
	if p == nil {
		return page{state: pageDamaged}
	}
	defer p.Close()
	s := &sheet{Page: p, runs: p.Runs()}
	s.graphics = p.Graphics()
	result := page{height: p.Bounds.Bottom}
	var claimed []line
	if s.graphics.Reworded {
		claimed = s.seeThroughActualText()
	}
	joinDropCapitals(s.runs)
	s.findHidden()
	result.lines, result.hidden = buildLines(s.runs, s.hidden)
	result.hideProse(claimed)
	switch result.state = judgePage(result.lines, s.graphics, p.Bounds, slices.Contains(s.layer, true)); {
	case result.state == pageScrambled:
		result.lines = nil
		f.recognizePage(s, &result)
	case result.state == pageOfText:
		f.verify(s, &result)
	case way == recognizePictures, way == recognizeWriting && s.hasWriting():
		f.recognizePage(s, &result)
	case way != leavePictures:
		result.state = pageOfText
	}
	fields := f.info.fields[index]
	if len(fields) > 0 {
		result.sortLabels()
	}
	for _, field := range fields {
		result.insert(pdfium.Note{Text: field.value, Box: p.Place(field.box[0], field.box[1], field.box[2], field.box[3])})
	}
	for _, note := range p.Notes() {
		result.insert(note)
	}
	if result.state == pageOfText {
		f.readArtwork(s, &result)
		// A form or a catalogue card that fills a page is not worth a flag once it has been read.
		if way != leavePictures && result.partlyRecognized && countWords(result.lines) >= pageOfProse {
			result.state = pageRecognized
		}
	}
	return result
}
