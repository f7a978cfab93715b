package office

import (
	"cmp"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// docxStyles holds the styles of a Word file by id.
type docxStyles struct {
	byID     map[string]*node
	defaults *node
	normal   string // the style of a paragraph that names none
}

func newDOCXStyles(root *node) docxStyles {
	s := docxStyles{byID: map[string]*node{}, defaults: root.child("docDefaults", "rPrDefault", "rPr")}
	for _, style := range root.all("style") {
		if style.attr("styleId") == "" {
			continue // it would be found for all that name no style
		}
		s.byID[style.attr("styleId")] = style
		if style.attr("type") == "paragraph" && style.attr("default") == "1" {
			s.normal = style.attr("styleId")
		}
	}
	return s
}

// maxStyleChain ends a chain of styles that are based on each other.
const maxStyleChain = 16

// chain returns a style after those that it is based on.
func (s docxStyles) chain(id string) (styles []*node) {
	for style := s.byID[id]; style != nil && len(styles) < maxStyleChain; style = s.byID[style.child("basedOn").attr("val")] {
		styles = append(styles, style)
	}
	slices.Reverse(styles)
	return styles
}

func (s docxStyles) paragraphLook(properties *node, l compose.Look) (compose.Look, compose.Layout) {
	id := properties.child("pStyle").attr("val")
	set := compose.Layout{Quote: compose.QuoteStyle.MatchString(id)}
	if id == "" {
		id = s.normal
	}
	var centred, italic bool
	apply := func(properties *node) {
		l.Fill = shading(properties.child("shd")).Over(l.Fill)
		set.List = set.List || properties.child("numPr") != nil || properties.child("outlineLvl") != nil
		if align := properties.child("jc"); align != nil {
			centred = align.attr("val") == "center"
		}
		if indent := properties.child("ind"); indent.attr("left") != "" || indent.attr("start") != "" {
			set.Indent = (indent.number("left") + indent.number("start") - indent.number("hanging")) / twips
		}
	}
	l = applyRunProperties(s.defaults, l)
	for _, style := range s.chain(id) {
		l = applyRunProperties(style.child("rPr"), l)
		set.Quote = set.Quote || compose.QuoteStyle.MatchString(style.child("name").attr("val"))
		if slant := style.child("rPr", "i"); slant != nil {
			italic = isOn(slant)
		}
		apply(style.child("pPr"))
	}
	apply(properties)
	set.Marked = centred || italic
	return l, set
}

// isDropCap reports whether a paragraph is only the large first letter of the next.
func (s docxStyles) isDropCap(properties *node) bool {
	kind := ""
	for _, style := range s.chain(properties.child("pStyle").attr("val")) {
		kind = cmp.Or(style.child("pPr", "framePr").attr("dropCap"), kind)
	}
	kind = cmp.Or(properties.child("framePr").attr("dropCap"), kind)
	return kind == "drop" || kind == "margin"
}

func (s docxStyles) runLook(run *node, l compose.Look) compose.Look {
	for _, properties := range run.children() {
		if properties.name != "rPr" { // a run in a formula has two
			continue
		}
		for _, style := range s.chain(properties.child("rStyle").attr("val")) {
			l = applyRunProperties(style.child("rPr"), l)
		}
		l = applyRunProperties(properties, l)
	}
	return l
}

// tableLook takes a table whose style shades some rows or columns to be patterned all over.
func (s docxStyles) tableLook(properties *node, l compose.Look) compose.Look {
	for _, style := range s.chain(properties.child("tblStyle").attr("val")) {
		if len(style.all("shd")) > 0 {
			l.Fill = compose.Paint{Kind: compose.Patterned}
		}
	}
	l.Fill = shading(properties.child("shd")).Over(l.Fill)
	return l
}

func applyRunProperties(properties *node, l compose.Look) compose.Look {
	for _, p := range properties.children() {
		switch p.name {
		case "color":
			l.Color = compose.HexPaint(p.attr("val"))
		case "sz":
			l.Size = p.number("val") / 2
		case "w":
			l.Scale = compose.Share(strings.TrimSuffix(p.attr("val"), "%"), 100) / 100
		case "spacing":
			l.Spacing = p.number("val") / twips
		case "vanish":
			l.Vanished = isOn(p)
		case "shd":
			l.Fill = shading(p).Over(l.Fill)
		}
	}
	if fill := properties.child("textFill"); fill != nil && properties.child("textOutline", "solidFill") == nil {
		l.Color = textFill(fill).Over(l.Color)
	}
	if highlight := properties.child("highlight").attr("val"); highlight != "" && highlight != "none" {
		l.Fill = compose.CSSPaint(highlight)
	}
	return l
}

// textFill reads the colour of Word 2010's text effects, whose alpha is transparency.
func textFill(fill *node) compose.Paint {
	const transparent = 100_000
	if fill.child("noFill") != nil {
		return compose.Paint{Kind: compose.Clear}
	}
	paint := compose.HexPaint(fill.child("solidFill", "srgbClr").attr("val"))
	for _, alpha := range fill.child("solidFill").all("alpha") {
		paint = paint.WithOpacity(1 - alpha.number("val")/transparent)
	}
	return paint
}

func shading(shd *node) compose.Paint {
	switch shd.attr("val") {
	case "nil":
		return compose.Paint{}
	case "", "clear":
		return compose.HexPaint(shd.attr("fill"))
	case "solid":
		return compose.HexPaint(shd.attr("color")).Over(compose.Grey(0))
	}
	return compose.Paint{Kind: compose.Patterned}
}

// isOn reads a switch, which is on when it is present without a value.
func isOn(n *node) bool {
	value := n.attr("val")
	return n != nil && value != "0" && value != "false" && value != "off"
}
