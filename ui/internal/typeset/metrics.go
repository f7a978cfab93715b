package typeset

import (
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// tabled is how many code points have their width looked up beforehand: Latin, Greek and Cyrillic.
const tabled = 0x530

// Face knows the widths of a font's characters. Unlike the toolkit's own measuring it may be
// used from any goroutine, and it is fast enough for a whole book. It leaves out kerning, which
// makes a line slightly narrower than measured.
type Face struct {
	font   *sfnt.Font
	widths [tabled]float32
}

// NewFace reads a TrueType font.
func NewFace(data []byte) (*Face, error) {
	parsed, err := sfnt.Parse(data)
	if err != nil {
		return nil, err
	}
	f := &Face{font: parsed}
	var buffer sfnt.Buffer
	for r := range rune(tabled) {
		f.widths[r] = f.lookUp(r, &buffer)
	}
	return f, nil
}

// advance returns a character's width in ems, as Printable shows it.
func (f *Face) advance(r rune) float32 {
	if r < tabled {
		return f.widths[r]
	}
	return f.lookUp(r, new(sfnt.Buffer))
}

func (f *Face) lookUp(r rune, buffer *sfnt.Buffer) float32 {
	if r = printable(r); r < 0 {
		return 0
	}
	glyph, err := f.font.GlyphIndex(buffer, r)
	if err != nil || glyph == 0 {
		return 1 // drawn from another font, most often a square one
	}
	em := fixed.Int26_6(f.font.UnitsPerEm())
	advance, err := f.font.GlyphAdvance(buffer, glyph, em, font.HintingNone)
	if err != nil {
		return 1
	}
	return float32(advance) / float32(em)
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
