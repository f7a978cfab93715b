package pdfium

// A PDF may mark what it draws with an ActualText, which PDFium gives in its place. That is meant
// for ligatures and the like, but it can be any text at all.

const actualTextKey = "ActualText\x00"

// A mark is a property list around a page's object.
type mark struct{ object, handle uint64 }

// noteActualText reports whether a text object has an ActualText, and keeps it for DrawnRuns.
func (p *Page) noteActualText(object uint64) (found bool) {
	for i := range p.callInt("FPDFPageObj_CountMarks", object) {
		handle := p.call("FPDFPageObj_GetMark", object, uint64(i))
		copy(p.read(p.out, len(actualTextKey)), actualTextKey)
		if p.call("FPDFPageObjMark_GetParamValueType", handle, p.out) != 0 {
			p.actualTexts, found = append(p.actualTexts, mark{object, handle}), true
		}
	}
	return found
}

// DrawnRuns is Runs with the characters that are drawn, and no ActualText. It must follow
// Graphics, which must then be called again.
func (p *Page) DrawnRuns() []Run {
	for _, m := range p.actualTexts {
		copy(p.read(p.out, len(actualTextKey)), actualTextKey)
		p.call("FPDFPageObjMark_RemoveParam", m.object, m.handle, p.out)
	}
	p.actualTexts = nil
	return p.loadRuns()
}
