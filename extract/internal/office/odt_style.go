package office

import (
	"cmp"
	"slices"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// odtStyles holds the styles of an OpenDocument file by family and name.
type odtStyles map[[2]string]*node

// newODTStyles returns the named styles, and the automatic ones of the part to be read.
func newODTStyles(named, part *node) odtStyles {
	s := odtStyles{}
	for _, style := range append(named.child("styles").all("style"), part.child("automatic-styles").all("style")...) {
		s[[2]string{style.attr("family"), style.attr("name")}] = style
	}
	return s
}

// chain returns a style after those that it inherits from.
func (s odtStyles) chain(family, name string) (styles []*node) {
	for len(styles) < maxStyleChain {
		style := s[[2]string{family, name}]
		if style == nil || name == "" {
			break
		}
		styles, name = append(styles, style), style.attr("parent-style-name")
	}
	slices.Reverse(styles)
	return styles
}

func (s odtStyles) look(family, name string, l compose.Look) compose.Look {
	for _, style := range s.chain(family, name) {
		text := style.child("text-properties")
		if l.Color = compose.CSSPaint(text.attr("color")).Over(l.Color); text.attr("use-window-font-color") == "true" {
			l.Color = compose.Paint{}
		}
		if size, ok := compose.Points(text.attr("font-size"), cmp.Or(l.Size, 12)); ok {
			l.Size = size
		}
		l.Color = l.Color.WithOpacity(compose.Share(text.attr("opacity"), 1))
		l.Scale = compose.Share(text.attr("text-scale"), l.Scale)
		if spacing := text.attr("letter-spacing"); spacing != "" {
			l.Spacing, _ = compose.Points(spacing, 0) // "normal" is none
		}
		if display := text.attr("display"); display != "" {
			l.Vanished = display == "none"
		}
		l.Fill = odtFill(style).Over(l.Fill)
	}
	return l
}

// layout returns how a paragraph is set, and whether a page starts before it or after it.
func (s odtStyles) layout(name string) (set compose.Layout, before, after bool) {
	var left, first float64
	var align, slant string
	for _, style := range s.chain("paragraph", name) {
		p := style.child("paragraph-properties")
		if v, ok := compose.Points(p.attr("margin-left"), 0); ok {
			left = v
		}
		if v, ok := compose.Points(p.attr("text-indent"), 0); ok {
			first = v
		}
		align, slant = cmp.Or(p.attr("text-align"), align), cmp.Or(style.child("text-properties").attr("font-style"), slant)
		set.Quote = set.Quote || compose.QuoteStyle.MatchString(style.attr("name"))
		before = before || p.attr("break-before") == "page" || style.attr("master-page-name") != ""
		after = after || p.attr("break-after") == "page"
	}
	set.Indent, set.Marked = left+min(first, 0), align == "center" || slant == "italic"
	return set, before, after
}

// odtFill returns what a style paints behind its text.
func odtFill(style *node) (fill compose.Paint) {
	for _, p := range style.children() {
		switch kind := p.attr("fill"); {
		case kind == "solid":
			fill = compose.CSSPaint(p.attr("fill-color")).Over(compose.Paint{Kind: compose.Patterned})
		case kind != "" && kind != "none", p.child("background-image").attr("href") != "":
			fill = compose.Paint{Kind: compose.Patterned}
		default:
			fill = compose.CSSPaint(p.attr("background-color")).Over(fill)
		}
	}
	return fill
}
