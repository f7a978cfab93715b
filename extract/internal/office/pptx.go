package office

import (
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// pptxReader walks the slides of a PowerPoint file. Each is a page, and ends with its
// speaker's notes.
type pptxReader struct {
	compose.Builder
	file    *officeFile
	bounds  frame
	masters map[string]*slide // layouts and masters by name, which many slides share
	footers []*compose.Builder
}

func readPPTX(o *officeFile, main string) (*compose.Document, error) {
	root := o.xml(main)
	size := root.child("sldSz")
	p := pptxReader{file: o, bounds: frame{0, 0, size.number("cx"), size.number("cy")}, masters: map[string]*slide{}}
	parts := linksOf(o.relations(main))
	for _, id := range root.child("sldIdLst").all("sldId") {
		name := parts[id.attr("id")]
		if delete(parts, id.attr("id")); !o.has(name) {
			return nil, reason.ErrDamaged
		}
		p.readSlide(name)
	}
	p.AppendOnce(p.footers)
	return p.Document()
}

func (p *pptxReader) readSlide(name string) {
	p.StartPage()
	s := p.load(name, 0)
	for _, shape := range s.shapes() {
		f, placed := frameOf(shape)
		off := placed && p.bounds.right > 0 && !f.overlaps(p.bounds)
		p.walk(&p.Builder, s, shape, compose.Look{Fill: s.behind(shape), Vanished: off})
		if !off {
			p.insets(s, shape, 0)
		}
	}
	p.insets(s, s.root.child("cSld", "bg"), 0)
	for under := s.under; under != nil && p.file.isFirstUse(under.name); under = under.under {
		p.insets(under, under.root, 0)
	}
	p.EndParagraph(compose.Layout{})
	for _, r := range s.relations {
		if r.kind == "notesSlide" || r.kind == "diagramData" && p.file.isFirstUse(r.target) {
			p.walk(&p.Builder, s, p.file.xml(r.target), compose.Look{Fill: compose.Paint{Kind: compose.Patterned}})
		}
	}
}

// insets reads the pictures, objects, SmartArt and charts at or below an element of a slide.
func (p *pptxReader) insets(s *slide, n *node, width float64) {
	if n == nil || n.child("nvPicPr", "cNvPr").attr("hidden") == "1" || p.file.inset(&p.Builder, n, s.parts, width) {
		return
	}
	// Only an object's older form has its picture.
	if n.name == "graphicData" && len(n.all("oleObj")) > 0 {
		preview := ""
		for _, picture := range n.all("blip") {
			preview = s.parts[picture.attr("embed")]
		}
		p.file.objectPart(&p.Builder, s.parts[n.all("oleObj")[0].attr("id")], preview)
		return
	}
	if f, placed := frameOf(n); placed && width == 0 { // a group's parts are in units of its own
		width = (f.right - f.left) / emus
	}
	for _, inner := range oneAlternative(n) {
		p.insets(s, inner, width)
	}
}

func (p *pptxReader) walk(b *compose.Builder, s *slide, n *node, l compose.Look) {
	if n == nil {
		return
	}
	switch n.name {
	case "sp":
		switch n.child("nvSpPr", "nvPr", "ph").attr("type") {
		case "sldNum", "dt":
			return
		case "ftr", "hdr":
			b = &compose.Builder{}
			p.footers = append(p.footers, b)
		}
		l.Fill = s.shapeFill(n).Over(l.Fill)
		l.Vanished = l.Vanished || n.child("nvSpPr", "cNvPr").attr("hidden") == "1"
	case "grpSp", "tbl": // whose parts may lie on each other, or be shaded by a style
		l.Fill = compose.Paint{Kind: compose.Patterned}
	case "tc":
		l.Fill = s.colors.fill(n.child("tcPr")).Over(l.Fill)
	case "p":
		defer b.EndParagraph(compose.Layout{})
	case "br":
		b.Separate(compose.LineGap)
	case "r", "fld":
		if !strings.HasPrefix(n.attr("type"), "slidenum") {
			b.WriteAs(n.child("t").content(), s.colors.runLook(n.child("rPr"), l))
		}
		return
	}
	for _, inner := range oneAlternative(n) {
		p.walk(b, s, inner, l)
	}
}
