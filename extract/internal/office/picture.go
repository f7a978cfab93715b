package office

import (
	"bytes"
	"image"
	"image/png"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/reason"
)

const (
	// emus is how many of DrawingML's units of length make a point.
	emus = 12700
	// iconWidth, in points, is too narrow for prose. So small a showing does not use up the one
	// reading that a picture gets.
	iconWidth = 72
	// minUnspelt lines are a paragraph, and more than a diagram's title.
	minUnspelt = 3
)

// picture reads the prose of a picture that is shown at a width in points, or 0 if that is not known.
func (r *reading) picture(b *compose.Builder, data []byte, width float64) { r.prose(b, data, width) }

// prose is picture, and reports whether the picture was found to show prose.
func (r *reading) prose(b *compose.Builder, data []byte, width float64) (found bool) {
	if len(data) == 0 || width > 0 && width < iconWidth || !r.isNew(data) {
		return false
	}
	if drawn, ok := readVector(data); ok {
		if found = drawn.isProse(); found {
			b.Include(&compose.Document{Text: drawn.text()})
		}
		if drawn.unspelt >= minUnspelt {
			r.leaveUnread(b, reason.ErrEmbedded)
			found = true
		}
		for _, bitmap := range drawn.bitmaps {
			found = r.raster(b, bitmap, width) || found
		}
		return found
	}
	return r.raster(b, data, width)
}

func (r *reading) raster(b *compose.Builder, data []byte, width float64) bool {
	figure := r.Pages.ReadFigure(data, width)
	switch {
	case figure.Text != "":
		b.Include(&compose.Document{Text: figure.Text, OCR: true})
	case figure.Prose:
		r.leaveUnread(b, reason.ErrNeedsOCR)
	}
	return figure.Prose
}

// isPicture reports whether data is in a format whose prose would be found.
func isPicture(data []byte) bool {
	_, _, err := image.DecodeConfig(bytes.NewReader(data))
	_, vector := readVector(data)
	return err == nil || vector
}

// cropped returns the part of a picture that DrawingML's srcRect leaves in sight, since a
// screenshot often holds much that the page does not show.
func cropped(data []byte, cut *node) []byte {
	const whole, slight, maxPixels = 100_000, 10_000, 40e6
	share := func(side string) float64 { return min(max(cut.number(side), 0), whole) }
	if !(share("l")+share("r")+share("t")+share("b") > slight) {
		return data
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || int64(size.Width)*int64(size.Height) > maxPixels {
		return data
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	source, ok := picture.(interface {
		SubImage(image.Rectangle) image.Image
	})
	if err != nil || !ok {
		return data
	}
	of := func(length int, side string) int { return int(float64(length) * share(side) / whole) }
	shown := image.Rect(of(size.Width, "l"), of(size.Height, "t"), size.Width-of(size.Width, "r"), size.Height-of(size.Height, "b"))
	var part bytes.Buffer
	if (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&part, source.SubImage(shown)) != nil {
		return data
	}
	return part.Bytes()
}

// styleWidth returns the width in points that a VML shape's style gives, or 0.
func styleWidth(style string) float64 {
	for declaration := range strings.SplitSeq(style, ";") {
		// Inside a group a length has no unit, and is in the group's own.
		if value, ok := strings.CutPrefix(strings.TrimSpace(declaration), "width:"); ok && strings.Trim(value, "0123456789. ") != "" {
			width, _ := compose.Points(strings.TrimSpace(value), 0)
			return width
		}
	}
	return 0
}
