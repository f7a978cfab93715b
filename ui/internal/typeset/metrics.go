package typeset

import (
	"image"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Widths are looked up beforehand for Latin, Greek and Cyrillic, and for the block of punctuation.
const (
	letters          = 0x530
	punctuationStart = 0x2000
	tabled           = letters + 0x70
)

// slot returns a character's place in the tables.
func slot(r rune) (i rune, ok bool) {
	if r < letters {
		return r, true
	}
	return r - punctuationStart + letters, r >= punctuationStart && r < punctuationStart+tabled-letters
}

// Face knows the widths of a font's characters. Unlike the toolkit's own measuring it may be
// used from any goroutine, and it is fast enough for a whole book. It leaves out kerning.
type Face struct {
	font    *sfnt.Font
	widths  [tabled]float32
	missing [tabled]bool
	middle  float32 // of a line, above its baseline
	glyphs  map[glyphKey]*image.Alpha
}

// NewFace reads a TrueType font.
func NewFace(data []byte) (*Face, error) {
	parsed, err := sfnt.Parse(data)
	if err != nil {
		return nil, err
	}
	var buffer sfnt.Buffer
	em := fixed.Int26_6(parsed.UnitsPerEm())
	metrics, err := parsed.Metrics(&buffer, em, font.HintingNone)
	if err != nil {
		return nil, err
	}
	f := &Face{font: parsed, middle: float32(metrics.Ascent-metrics.Descent) / float32(2*em), glyphs: map[glyphKey]*image.Alpha{}}
	for r := range rune(punctuationStart + tabled - letters) {
		if i, ok := slot(r); ok {
			f.widths[i], f.missing[i] = f.lookUp(r, &buffer)
		}
	}
	return f, nil
}

// advance returns a character's width in ems, as Printable shows it.
func (f *Face) advance(r rune) float32 {
	if i, ok := slot(r); ok {
		return f.widths[i]
	}
	width, _ := f.lookUp(r, new(sfnt.Buffer))
	return width
}

func (f *Face) lookUp(r rune, buffer *sfnt.Buffer) (width float32, missing bool) {
	if r = printable(r); r < 0 {
		return 0, false
	}
	glyph, err := f.font.GlyphIndex(buffer, r)
	if err != nil || glyph == 0 {
		return 1, true // drawn from another font, most often a square one
	}
	em := fixed.Int26_6(f.font.UnitsPerEm())
	advance, err := f.font.GlyphAdvance(buffer, glyph, em, font.HintingNone)
	if err != nil {
		return 1, true
	}
	return float32(advance) / float32(em), false
}

// Width returns the width of a text in ems.
func (f *Face) Width(text string) float32 {
	var width float32
	for _, r := range text {
		width += f.advance(r)
	}
	return width
}

// printable turns every kind of space into a plain one, and drops what has no shape.
func printable(r rune) rune {
	switch {
	case r == '\r':
		return -1
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cc, unicode.Cf):
		return -1
	}
	return r
}
