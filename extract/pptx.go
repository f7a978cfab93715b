package extract

import (
	"strings"

	"github.com/peerdetect/peerdetect/extract/reason"
)

// pptxReader walks the slides of a PowerPoint file. Each is a page, and ends with its
// speaker's notes.
type pptxReader struct {
	builder
	file    *officeFile
	bounds  frame
	masters map[string]*slide // layouts and masters by name, which many slides share
	footers []*builder
}

func readPPTX(o *officeFile, main string) (*Document, error) {
	root := o.xml(main)
	size := root.child("sldSz")
	p := pptxReader{file: o, bounds: frame{0, 0, size.number("cx"), size.number("cy")}, masters: map[string]*slide{}}
	parts := map[string]string{}
	for _, r := range o.relations(main) {
		parts[r.id] = r.target
	}
	for _, id := range root.child("sldIdLst").all("sldId") {
		name := parts[id.attr("id")]
		if delete(parts, id.attr("id")); !o.has(name) {
			return nil, reason.ErrDamaged
		}
		p.readSlide(name)
	}
	p.appendOnce(p.footers)
	return p.document()
}

func (p *pptxReader) readSlide(name string) {
	p.startPage()
	s := p.load(name, 0)
	for _, shape := range s.shapes() {
		f, placed := frameOf(shape)
		off := placed && p.bounds.right > 0 && !f.overlaps(p.bounds)
		p.walk(&p.builder, s, shape, look{fill: s.behind(shape), vanished: off})
	}
	for _, r := range s.relations {
		if r.kind == "diagramData" || r.kind == "notesSlide" {
			p.walk(&p.builder, s, p.file.xml(r.target), look{fill: paint{kind: patterned}})
		}
	}
}

func (p *pptxReader) walk(b *builder, s *slide, n *node, l look) {
	if n == nil {
		return
	}
	switch n.name {
	case "sp":
		switch n.child("nvSpPr", "nvPr", "ph").attr("type") {
		case "sldNum", "dt":
			return
		case "ftr", "hdr":
			b = &builder{}
			p.footers = append(p.footers, b)
		}
		l.fill = s.shapeFill(n).over(l.fill)
		l.vanished = l.vanished || n.child("nvSpPr", "cNvPr").attr("hidden") == "1"
	case "grpSp", "tbl": // whose parts may lie on each other, or be shaded by a style
		l.fill = paint{kind: patterned}
	case "tc":
		l.fill = s.colors.fill(n.child("tcPr")).over(l.fill)
	case "p":
		defer b.endParagraph(layout{})
	case "br":
		b.separate(lineGap)
	case "r", "fld":
		properties := n.child("rPr")
		l.color, l.size = s.colors.fill(properties), properties.number("sz")/100
		if properties.child("highlight") != nil || properties.child("ln", "solidFill") != nil {
			l.fill = paint{kind: patterned}
		}
		if !strings.HasPrefix(n.attr("type"), "slidenum") {
			b.writeAs(n.child("t").content(), l)
		}
		return
	}
	for _, inner := range oneAlternative(n) {
		p.walk(b, s, inner, l)
	}
}
