package markup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// A styleSheet holds the rules of a page's style elements that bear on hiding and indenting.
type styleSheet struct {
	rules    []styleRule // the most specific last
	backdrop compose.Paint
}

type styleRule struct {
	selector     cascadia.Sel
	declarations string
}

const maxStyleRules = 2000

var (
	// cssNoise is comments, and rules for other media with the rules inside them.
	cssNoise    = regexp.MustCompile(`(?s)/\*.*?\*/|<!--|-->|@[^{};]*;|@[^{};]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}`)
	cssRule     = regexp.MustCompile(`([^{}]+)\{([^{}]*)\}`)
	cssScale    = regexp.MustCompile(`scalex?\(\s*([\d.]+%?)`)
	cssRelevant = regexp.MustCompile(`color|background|font-size|display|visibility|opacity|left|indent|margin|spacing|transform|direction|bidi`)
)

func newStyleSheet(root *html.Node) *styleSheet {
	s := &styleSheet{}
	for n := range root.Descendants() {
		if n.DataAtom == atom.Link && htmlAttr(n, "rel") == "stylesheet" {
			s.backdrop = compose.Paint{Kind: compose.Patterned} // a sheet that is not here may paint it
		}
		if n.DataAtom != atom.Style || n.FirstChild == nil || htmlAttr(n, "media") == "print" {
			continue
		}
		for _, m := range cssRule.FindAllStringSubmatch(cssNoise.ReplaceAllString(n.FirstChild.Data, ""), -1) {
			selectors, err := cascadia.ParseGroup(strings.TrimSpace(m[1]))
			if err != nil || !cssRelevant.MatchString(m[2]) {
				continue
			}
			for _, selector := range selectors[:min(len(selectors), maxStyleRules-len(s.rules))] {
				s.rules = append(s.rules, styleRule{selector, m[2]})
			}
		}
	}
	weight := func(r styleRule) int { w := r.selector.Specificity(); return w[0]<<20 + w[1]<<10 + w[2] }
	slices.SortStableFunc(s.rules, func(a, b styleRule) int { return weight(a) - weight(b) })
	return s
}

// apply returns the style of an element inside one of the given style.
func (s *styleSheet) apply(n *html.Node, style htmlStyle) htmlStyle {
	own := map[string]string{}
	declare := func(declarations string) {
		for declaration := range strings.SplitSeq(strings.ToLower(declarations), ";") {
			if name, value, ok := strings.Cut(declaration, ":"); ok {
				own[strings.Replace(strings.TrimSpace(name), "background-color", "background", 1)] = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value), "!important"))
			}
		}
	}
	for _, a := range n.Attr {
		switch a.Key {
		case "color", "text":
			own["color"] = a.Val
		case "bgcolor", "background":
			own["background"] = a.Val
		case "dir":
			own["direction"] = strings.ToLower(a.Val)
		case "hidden":
			own["display"] = "none"
		}
	}
	for _, rule := range s.rules {
		if rule.selector.Match(n) {
			declare(rule.declarations)
		}
	}
	declare(htmlAttr(n, "style"))
	if n.DataAtom == atom.Blockquote {
		if own["margin-left"] != "" || own["margin"] == "0" {
			style.Indent -= blockquoteIndent
		}
		style.Marked = own["border-left"] != "" || own["font-style"] == "italic"
	}
	return applyCSS(own, style, isBlock(n.DataAtom) && n.DataAtom != atom.Body)
}

func applyCSS(own map[string]string, style htmlStyle, block bool) htmlStyle {
	const offPage = -700 // points
	if len(own) == 0 {
		return style
	}
	style.Color = compose.CSSInk(cmp.Or(own["-webkit-text-fill-color"], own["color"])).Over(style.Color)
	if own["background-clip"] == "text" || own["-webkit-background-clip"] == "text" { // the background fills the letters
		style.Color = compose.Paint{Kind: compose.Patterned}
	}
	style.Fill = compose.CSSPaint(own["background-image"]).Over(compose.CSSPaint(own["background"]).Over(style.Fill))
	if size, ok := compose.Points(own["font-size"], cmp.Or(style.Size, 12)); ok {
		style.Size = max(size, 0.01)
	}
	length := func(name string) float64 { v, _ := compose.Points(own[name], 12); return v }
	width, sized := compose.Points(own["width"], 12)
	style.Vanished = style.Vanished || own["display"] == "none" || own["overflow"] == "hidden" && sized && width < 1 ||
		min(length("left"), length("top"), length("margin-left"), length("text-indent")) < offPage
	// No colour inside such an element shows.
	style.faded = style.faded || own["visibility"] == "hidden" || compose.Share(own["opacity"], 1) < 0.05
	if style.faded {
		style.Color = compose.Paint{Kind: compose.Clear}
	}
	if spacing := own["letter-spacing"]; spacing != "" {
		style.Spacing, _ = compose.Points(spacing, cmp.Or(style.Size, 12)) // "normal" is none
	}
	if m := cssScale.FindStringSubmatch(own["transform"]); m != nil {
		style.Scale = max(compose.Share(m[1], 1), 0.001)
	}
	if direction := own["direction"]; direction != "" {
		style.rightToLeft = direction == "rtl"
	}
	style.overrides = style.overrides || strings.HasSuffix(own["unicode-bidi"], "-override")
	if block {
		style.Indent += length("margin-left") + length("padding-left") + min(length("text-indent"), 0)
	}
	return style
}
