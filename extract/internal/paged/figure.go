package paged

import "github.com/peerdetect/peerdetect/extract/internal/compose"

// A Figure is what a picture inside a document was found to show.
type Figure struct {
	// Prose reports that it shows running text, unlike a photograph, a chart or a program's window.
	Prose bool
	// Text is that prose, with a blank line between paragraphs. It is empty if it could not be
	// read, as when there is no OCR.
	Text string
}

// ReadFigure looks for prose in a picture that a document shows at a width in points, or 0 if
// the width is not known. Data in a format that cannot be decoded is not prose.
func (r *Reader) ReadFigure(data []byte, width float64) Figure {
	const minWidth = 72
	if width > 0 && width < minWidth || !isReasonablePicture(data) {
		return Figure{}
	}
	doc, err := r.ReadPicture(data)
	if err != nil || !compose.HasWords(doc.Text) {
		return Figure{}
	}
	return Figure{Prose: true, Text: doc.Text}
}
