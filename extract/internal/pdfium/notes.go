package pdfium

import "unicode/utf16"

// A Note is text that was typed over a page, and is not part of it.
type Note struct {
	Text string
	Box  Rect
}

// Notes returns the text boxes that a PDF viewer added to the page.
func (p *Page) Notes() (notes []Note) {
	const freeText, hiddenFlags = 3, 2 | 32
	for i := range p.callInt("FPDFPage_GetAnnotCount", p.handle) {
		annotation := p.call("FPDFPage_GetAnnot", p.handle, uint64(i))
		if p.call("FPDFAnnot_GetSubtype", annotation) == freeText && p.call("FPDFAnnot_GetFlags", annotation)&hiddenFlags == 0 {
			p.call("FPDFAnnot_GetRect", annotation, p.out)
			box := p.Place(p.outFloat(0), p.outFloat(1), p.outFloat(2), p.outFloat(3))
			notes = append(notes, Note{p.contents(annotation), box})
		}
		p.call("FPDFPage_CloseAnnot", annotation)
	}
	return notes
}

func (p *Page) contents(annotation uint64) string {
	const key = "Contents\x00"
	copy(p.read(p.out, len(key)), key)
	size := p.call("FPDFAnnot_GetStringValue", annotation, p.out, 0, 0)
	buffer := p.call("malloc", size)
	defer p.call("free", buffer)
	if size < 2 || buffer == 0 {
		return ""
	}
	p.call("FPDFAnnot_GetStringValue", annotation, p.out, buffer, size)
	raw := p.read(buffer, int(size))
	units := make([]uint16, size/2-1)
	for i := range units {
		units[i] = uint16(raw[2*i]) | uint16(raw[2*i+1])<<8
	}
	return string(utf16.Decode(units))
}

// stamps returns the pictures that a PDF viewer pasted over the page.
func (p *Page) stamps() (pasted []Artwork) {
	const stamp = 13
	for i := range p.callInt("FPDFPage_GetAnnotCount", p.handle) {
		annotation := p.call("FPDFPage_GetAnnot", p.handle, uint64(i))
		if p.call("FPDFAnnot_GetSubtype", annotation) == stamp && p.call("FPDFAnnot_GetRect", annotation, p.out) != 0 {
			pasted = append(pasted, Artwork{Box: p.Place(p.outFloat(0), p.outFloat(1), p.outFloat(2), p.outFloat(3)), Pixels: 1})
		}
		p.call("FPDFPage_CloseAnnot", annotation)
	}
	p.stamped = len(pasted) > 0
	return pasted
}
