package pdfium

import (
	"image"
	"math"
	"slices"
	"unicode"
)

// This file is for showing a page to a person, rather than for reading it.

// PageSize returns the size in points at which a page is shown, without loading it. It is 0 by 0
// if the page is damaged.
func (d *Document) PageSize(index int) (width, height float64) {
	if d.call("FPDF_GetPageSizeByIndexF", d.handle, uint64(index), d.out) == 0 {
		return 0, 0
	}
	return d.outFloat(0), d.outFloat(1)
}

// Paint draws the whole page in colour, with its annotations. It returns nil if it cannot.
func (p *Page) Paint(size image.Point) *image.RGBA {
	const fourBytes, white, withAnnotations, redFirst = 4, 0xFFFFFFFF, 0x01, 0x10
	width, height := uint64(size.X), uint64(size.Y)
	bitmap := p.call("FPDFBitmap_CreateEx", width, height, fourBytes, 0, 0)
	if bitmap == 0 {
		return nil
	}
	defer p.call("FPDFBitmap_Destroy", bitmap)
	p.call("FPDFBitmap_FillRect", bitmap, 0, 0, width, height, white)
	p.call("FPDF_RenderPageBitmap", bitmap, p.handle, 0, 0, width, height, 0, withAnnotations|redFirst)
	pixels := slices.Clone(p.read(p.call("FPDFBitmap_GetBuffer", bitmap), 4*size.X*size.Y))
	if p.err != nil {
		return nil
	}
	return &image.RGBA{Pix: pixels, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

// A ShownWord is a word, and the box around its ink on the page as Paint draws it.
type ShownWord struct {
	Text  string
	Box   Rect
	Turns int // quarter turns clockwise from upright
}

// ShownWords returns the page's words in the order in which they are drawn.
func (p *Page) ShownWords() []ShownWord {
	words := p.loadShownWords()
	var votes [4]int
	for _, w := range words {
		votes[w.Turns]++
	}
	// PDFium mixes lines that do not run from left to right. Boxes do not depend on the turn.
	if most := slices.Index(votes[:], slices.Max(votes[:])); most != 0 {
		p.call("FPDFPage_SetRotation", p.handle, uint64((p.turns-most)&3))
		defer p.call("FPDFPage_SetRotation", p.handle, uint64(p.turns))
		return p.loadShownWords()
	}
	return words
}

func (p *Page) loadShownWords() (words []ShownWord) {
	const mostCharacters, longestWord, lineEndHyphen = 100_000, 100, 2
	text := p.call("FPDFText_LoadPage", p.handle)
	defer p.call("FPDFText_ClosePage", text)
	open := false
	for i := range uint64(max(0, min(p.callInt("FPDFText_CountChars", text), mostCharacters))) {
		r := rune(p.call("FPDFText_GetUnicode", text, i))
		if unicode.IsSpace(r) {
			open = false
			continue
		}
		p.call("FPDFText_GetCharBox", text, i, p.out, p.out+8, p.out+16, p.out+24)
		box := p.Place(p.outDouble(0), p.outDouble(2), p.outDouble(1), p.outDouble(3))
		reach := 2 * max(box.Right-box.Left, box.Bottom-box.Top, 4)
		if last := len(words) - 1; open && len(words[last].Text) < longestWord && box.Grow(reach).Intersect(words[last].Box.Grow(1)).Area() > 0 {
			words[last].Text, words[last].Box = words[last].Text+string(r), words[last].Box.Union(box)
		} else {
			p.call("FPDFText_GetMatrix", text, i, p.out)
			leans := int(math.Round(math.Atan2(p.outFloat(1), p.outFloat(0)) / (math.Pi / 2)))
			words = append(words, ShownWord{string(r), box, (p.turns - leans) & 3})
		}
		open = r != lineEndHyphen
	}
	return words
}
