package office

import "github.com/peerdetect/peerdetect/extract/internal/compose"

// White text is honest on most slides, so telling hidden text means knowing what is behind it.

// A slide is a slide, or the layout or master that it is drawn on.
type slide struct {
	name      string
	root      *node
	under     *slide
	parts     links
	relations []relation
	colors    theme
	paper     compose.Paint
	art       []frame // of its pictures and filled shapes, and of its layout's
	drawn     map[*node]int
}

// load reads a slide, and the layout and master under it.
func (p *pptxReader) load(name string, depth int) *slide {
	const masterDepth = 2
	s := &slide{name: name, root: p.file.xml(name), relations: p.file.relations(name), drawn: map[*node]int{}}
	s.parts = linksOf(s.relations)
	for _, r := range s.relations {
		switch {
		case r.kind == "theme":
			s.colors = newTheme(p.file.xml(r.target), s.root.child("clrMap"))
		case depth < masterDepth && r.kind == [...]string{"slideLayout", "slideMaster"}[depth]:
			if p.masters[r.target] == nil {
				p.masters[r.target] = p.load(r.target, depth+1)
			}
			under := p.masters[r.target]
			s.under, s.colors, s.paper, s.art = under, under.colors, under.paper, append([]frame(nil), under.art...)
		}
	}
	if background := s.root.child("cSld", "bg"); background.child("bgRef").attr("idx") == "1001" { // the theme's plain fill
		s.paper = s.colors.color(background.child("bgRef"))
	} else if background != nil {
		s.paper = s.colors.fill(background.child("bgPr")).Over(compose.Paint{Kind: compose.Patterned})
	}
	for _, shape := range s.shapes() {
		s.drawn[shape] = len(s.art)
		drawing := shape.name == "pic" || shape.name == "grpSp" || shape.name == "graphicFrame" || shape.name == "AlternateContent"
		if drawing || s.shapeFill(shape).Kind != compose.Unpainted {
			f, _ := frameOf(shape)
			s.art = append(s.art, f)
		}
	}
	return s
}

func (s *slide) shapes() []*node { return s.root.child("cSld", "spTree").children() }

// behind returns what shows through a shape of the slide.
func (s *slide) behind(shape *node) compose.Paint {
	const crowded = 200
	f, _ := frameOf(shape)
	for i, art := range s.art[:s.drawn[shape]] {
		if i > crowded || art.overlaps(f) {
			return compose.Paint{Kind: compose.Patterned}
		}
	}
	return s.paper
}

func (s *slide) shapeFill(shape *node) compose.Paint {
	properties := shape.child("spPr")
	if shape.child("style", "fillRef").number("idx") > 0 && properties.child("noFill") == nil {
		return s.colors.fill(properties).Over(compose.Paint{Kind: compose.Patterned})
	}
	return s.colors.fill(properties)
}

// A frame is the place of a shape.
type frame struct{ left, top, right, bottom float64 }

// frameOf gives a shape that takes its place from the layout a frame that overlaps all others.
func frameOf(shape *node) (f frame, placed bool) {
	for _, place := range []*node{shape.child("spPr", "xfrm"), shape.child("grpSpPr", "xfrm"), shape.child("xfrm")} {
		if at, size := place.child("off"), place.child("ext"); size.number("cx") > 0 {
			x, y := at.number("x"), at.number("y")
			return frame{x, y, x + size.number("cx"), y + size.number("cy")}, true
		}
	}
	const far = 1e12
	return frame{-far, -far, far, far}, false
}

func (f frame) overlaps(g frame) bool {
	return f.left <= g.right && g.left <= f.right && f.top <= g.bottom && g.top <= f.bottom
}

// A theme holds the colours that a drawing refers to by name.
type theme map[string]compose.Paint

func newTheme(root, aliases *node) theme {
	t := theme{}
	for _, slot := range root.child("themeElements", "clrScheme").children() {
		t[slot.name] = t.color(slot)
	}
	for _, alias := range []string{"bg1", "bg2", "tx1", "tx2"} {
		t[alias] = t[aliases.attr(alias)]
	}
	return t
}

// fill returns the colour that the properties of a shape or of its text give.
func (t theme) fill(properties *node) compose.Paint {
	for _, p := range properties.children() {
		switch p.name {
		case "solidFill":
			return t.color(p)
		case "gradFill", "blipFill", "pattFill":
			return compose.Paint{Kind: compose.Patterned}
		}
	}
	return compose.Paint{}
}

// color returns the colour that an element holds, unless it is tinted or shaded.
func (t theme) color(holder *node) (p compose.Paint) {
	for _, c := range holder.children() {
		switch {
		case len(c.nodes) > 0:
		case c.name == "srgbClr":
			p = compose.HexPaint(c.attr("val"))
		case c.name == "sysClr":
			p = compose.HexPaint(c.attr("lastClr"))
		case c.name == "schemeClr":
			p = t[c.attr("val")]
		}
	}
	return p.Over(compose.Paint{Kind: compose.Patterned})
}
