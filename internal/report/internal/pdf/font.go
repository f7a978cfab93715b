package pdf

import (
	"unicode"
	"unicode/utf8"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/peerdetect/peerdetect/assets"
)

// A face is an embedded font. fpdf copies into the file only the glyphs that were drawn.
type face struct {
	name     string
	data     []byte
	glyphs   *sfnt.Font
	buffer   sfnt.Buffer
	advances map[rune]float64
	added    bool
}

func loadFace(name string) (*face, error) {
	data, err := assets.Fonts.ReadFile("fonts/" + name + ".ttf")
	if err != nil {
		return nil, err
	}
	glyphs, err := sfnt.Parse(data)
	return &face{name: name, data: data, glyphs: glyphs, advances: map[rune]float64{}}, err
}

// advance returns a character's width as a share of the font's size, or -1 if it cannot be
// drawn. fpdf writes only the Basic Multilingual Plane, and only from left to right.
func (f *face) advance(r rune) float64 {
	width, known := f.advances[r]
	if known {
		return width
	}
	width = -1
	if glyph, _ := f.glyphs.GlyphIndex(&f.buffer, r); glyph != 0 && r <= utf8.RuneError && !unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Nko) {
		if units, err := f.glyphs.GlyphAdvance(&f.buffer, glyph, fixed.I(1000), font.HintingNone); err == nil {
			width = float64(units.Round()) / 1000
		}
	}
	f.advances[r] = width
	return width
}

func (f *face) use(pdf *fpdf.Fpdf, size float64) {
	if !f.added {
		pdf.AddUTF8FontFromBytes(f.name, "", f.data)
		f.added = true
	}
	pdf.SetFont(f.name, "", size)
}

type fonts struct {
	regular, bold, symbols *face
	lacking                bool // some character was in none of them
}

func loadFonts() (*fonts, error) {
	var faces [3]*face
	for i, name := range []string{"NotoSans-Regular", "NotoSans-Bold", "DejaVuSansCondensed"} {
		var err error
		if faces[i], err = loadFace(name); err != nil {
			return nil, err
		}
	}
	return &fonts{regular: faces[0], bold: faces[1], symbols: faces[2]}, nil
}

// pick returns the face that draws a character, and the character or its stand-in.
func (f *fonts) pick(r rune, bold bool) (*face, rune) {
	first := f.regular
	if bold {
		first = f.bold
	}
	switch {
	case first.advance(r) >= 0:
		return first, r
	case f.symbols.advance(r) >= 0:
		return f.symbols, r
	}
	f.lacking = true
	return first, utf8.RuneError
}
