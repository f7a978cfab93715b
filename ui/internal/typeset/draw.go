package typeset

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// glyphKey names a character as drawn at a size, some quarters of a pixel to the right.
type glyphKey struct {
	r       rune
	size    float32
	quarter fixed.Int26_6
}

// Simple reports whether Draw can show a text: the font has its characters, and none needs shaping.
func (f *Face) Simple(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		i, ok := slot(r)
		return !ok || f.missing[i] || r >= 0x300 && unicode.Is(unicode.M, r)
	})
}

// Draw paints a simple text with an em of size pixels, centred on the picture's height. It keeps
// each glyph that it has drawn, which makes a page several times as fast as the toolkit's own text.
// Only one goroutine may call it.
func (f *Face) Draw(text string, size float32, ink color.Color, width, height int) *image.RGBA {
	picture, paint := image.NewRGBA(image.Rect(0, 0, width, height)), image.NewUniform(ink)
	baseline := int(float32(height)/2 + f.middle*size + 0.5)
	var x float32
	for _, r := range text {
		at := fixed.Int26_6(x*size*64 + 8)
		mask := f.glyph(glyphKey{r, size, at & 48})
		draw.DrawMask(picture, mask.Rect.Add(image.Pt(at.Floor(), baseline)), paint, image.Point{}, mask, mask.Rect.Min, draw.Over)
		x += f.advance(r)
	}
	return picture
}

func (f *Face) glyph(key glyphKey) *image.Alpha {
	if mask := f.glyphs[key]; mask != nil {
		return mask
	}
	// NewFace only fills in a struct.
	sized, _ := opentype.NewFace(f.font, &opentype.FaceOptions{Size: float64(key.size), DPI: 72, Hinting: font.HintingNone})
	bounds, shape, origin, _, ok := sized.Glyph(fixed.Point26_6{X: key.quarter}, key.r)
	mask := image.NewAlpha(bounds)
	if ok {
		draw.Draw(mask, bounds, shape, origin, draw.Src)
	}
	f.glyphs[key] = mask
	return mask
}
