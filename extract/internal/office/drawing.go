package office

import (
	"cmp"
	"fmt"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// links holds the parts that a part of an Office Open XML file refers to, by relation id.
type links map[string]string

func linksOf(relations []relation) links {
	parts := links{}
	for _, r := range relations {
		parts[r.id] = r.target
	}
	return parts
}

// inset reads an element of a DOCX or PPTX that shows another part: a picture, an object, SmartArt
// or a chart. It reports whether n was one. Width is in points, or 0.
func (o *officeFile) inset(b *compose.Builder, n *node, parts links, width float64) bool {
	switch n.name {
	case "blipFill":
		o.picturePart(b, parts[n.child("blip").attr("embed")], n.child("srcRect"), width)
	case "imagedata", "fill":
		o.picturePart(b, parts[n.attr("id")], nil, width)
	case "relIds":
		if name := parts[n.attr("dm")]; !o.has(name) {
			o.leaveUnread(b, reason.ErrEmbedded)
		} else if o.isFirstUse(name) {
			writeDrawingText(b.Aside(), o.xml(name))
		}
	case "chart":
		if name := parts[n.attr("id")]; o.isFirstUse(name) {
			writeDrawingText(b.Aside(), o.xml(name))
		}
	default:
		return false
	}
	return true
}

// objectPart reads an embedded object, or else the picture that stands for it, which may be missing.
func (o *officeFile) objectPart(b *compose.Builder, name, preview string) {
	if o.has(name) && !o.isFirstUse(name) {
		return
	}
	o.explained[o.key(preview)] = true
	if o.object(b, o.inner(b, name)) {
		return
	}
	if shown := o.inner(b, preview); isPicture(shown) {
		o.picture(b, shown, 0)
	} else {
		o.leaveUnread(b, reason.ErrEmbedded)
	}
}

func (o *officeFile) picturePart(b *compose.Builder, name string, cut *node, width float64) {
	if width > 0 && width < iconWidth || !o.isFirstUse(fmt.Sprint(name, cmp.Or(cut, &node{}).attrs)) {
		return
	}
	if o.prose(b, cropped(o.inner(b, name), cut), width) {
		o.explained[o.key(name)] = true
	}
}

// writeDrawingText adds the paragraphs of SmartArt or of a chart's titles.
func writeDrawingText(b *compose.Builder, root *node) {
	for _, p := range root.all("p") {
		for _, n := range p.children() {
			if n.name == "br" {
				b.Separate(compose.LineGap)
			}
			b.WriteAs(n.child("t").content(), theme{}.runLook(n.child("rPr"), compose.Look{Fill: compose.Paint{Kind: compose.Patterned}}))
		}
		b.EndParagraph(compose.Layout{})
	}
}

// runLook returns the look of a run of DrawingML text.
func (t theme) runLook(properties *node, l compose.Look) compose.Look {
	const opaque = 100_000
	l.Color, l.Size, l.Spacing = t.fill(properties), properties.number("sz")/100, properties.number("spc")/100
	outlined := properties.child("ln", "solidFill") != nil
	if outlined || properties.child("highlight") != nil {
		l.Fill = compose.Paint{Kind: compose.Patterned}
	}
	switch alpha := properties.child("solidFill").all("alpha"); {
	case outlined:
	case properties.child("noFill") != nil:
		l.Color = compose.Paint{Kind: compose.Clear}
	case len(alpha) > 0:
		l.Color = l.Color.WithOpacity(compose.Share(alpha[0].attr("val"), opaque) / opaque)
	}
	return l
}
