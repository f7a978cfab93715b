package doc

import "image/color"

// Kind is how a passage is drawn. Colour tells the source, so the kind is told by the underline.
type Kind string

// The kinds of passage.
const (
	Verbatim   Kind = "verbatim"   // a solid line
	Reworded   Kind = "reworded"   // a dashed line
	Rewritten  Kind = "rewritten"  // a wavy line
	Translated Kind = "translated" // a wavy line too: both were found by meaning
	Quoted     Kind = "quoted"     // a double line
	Estimated  Kind = "estimated"  // a dotted line
)

// SourceColors is how many colours there are before they repeat.
const SourceColors = 8

// SourceColor returns the colour of the source at an index of Score.Leading, whose number is
// that index plus one. White text is legible on each, at a contrast of 4.5 or more.
func SourceColor(index int) color.NRGBA {
	rgb := [SourceColors]uint32{0xc2362b, 0x1f66c1, 0x1d7a46, 0x8a3fb8, 0xa85b00, 0x00778a, 0xb82d7a, 0x666b00}[index%SourceColors]
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}

// Tint returns a colour pale enough to lie behind dark text.
func Tint(c color.NRGBA) color.NRGBA {
	pale := func(v uint8) uint8 { return 0xff - (0xff-v)/6 }
	return color.NRGBA{R: pale(c.R), G: pale(c.G), B: pale(c.B), A: 0xff}
}
