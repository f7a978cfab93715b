package extract

import (
	"bytes"
	"cmp"

	"github.com/peerdetect/peerdetect/extract/reason"
)

// odtReader walks an OpenDocument text or presentation.
type odtReader struct {
	styles odtStyles
	art    backdrop
	noted  int

	paginated bool // the writer recorded where its pages ended
}

// An odtContext is what an element passes on to its content.
type odtContext struct {
	look
	inParagraph, inList bool
}

// readFlatXML reads OpenDocument in a single file, whose root holds what the parts would.
func readFlatXML(data []byte) (*Document, error) {
	root, err := parseXML(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return readOpenDocument(root, root, root)
}

func readOpenDocument(content, styles, meta *node) (*Document, error) {
	b := &builder{}
	o := odtReader{styles: newODTStyles(styles, content), art: backdrop{text: b}}
	page := odtContext{look: look{fill: odtFill(styles.child("automatic-styles", "page-layout"))}}
	switch body := content.child("body"); {
	case body.child("text") != nil:
		o.walk(b, body.child("text"), page)
		if !o.paginated {
			b.dropUnlikelyPages()
		}
		o.styles = newODTStyles(styles, styles)
		b.appendOnce(o.margins(styles.child("master-styles"), page))
	case body.child("presentation") != nil, body.child("drawing") != nil:
		for _, slide := range body.all("page") {
			b.startPage()
			// The master slide may put anything behind the text.
			o.walk(b, slide, odtContext{look: look{fill: paint{kind: patterned}}, inList: true})
			b.endParagraph(layout{})
		}
	case body.child("spreadsheet") != nil:
		return nil, reason.ErrSpreadsheet
	case body != nil:
		return nil, reason.ErrUnsupported
	default:
		return nil, reason.ErrDamaged
	}
	doc, err := b.document()
	if err == nil {
		about := meta.child("meta")
		doc.describe(about.child("title").content(), cmp.Or(about.child("initial-creator").content(), about.child("creator").content()))
	}
	return doc, err
}

// margins reads the headers and footers.
func (o *odtReader) margins(masters *node, page odtContext) (parts []*builder) {
	for _, master := range masters.all("master-page") {
		for _, margin := range master.children() {
			if margin.attr("display") != "false" {
				parts = append(parts, &builder{})
				o.walk(parts[len(parts)-1], margin, page)
			}
		}
	}
	return parts
}

func (o *odtReader) walk(b *builder, parent *node, c odtContext) {
	for _, n := range parent.children() {
		inner := c
		switch n.name {
		case "":
			if c.inParagraph {
				b.writeAs(n.text, o.art.behind(c.look))
			}
		case "s", "tab":
			b.separate(wordGap)
		case "line-break":
			b.separate(lineGap)
		case "soft-page-break":
			o.paginated = true
			b.breakPage()
		case "p", "h":
			o.paragraph(b, n, c)
		case "span", "a":
			inner.look = o.styles.look("text", n.attr("style-name"), c.look)
			o.walk(b, n, inner)
		case "list", "table", "table-row", "table-cell", "section":
			inner.look = o.styles.look(n.name, n.attr("style-name"), c.look)
			inner.vanished = inner.vanished || n.attr("display") == "none"
			inner.inList = c.inList || n.name != "section"
			o.walk(b, n, inner)
		case "note":
			o.noted++
			o.walk(b.note(o.noted), n.child("note-body"), odtContext{look: look{fill: c.fill}})
		case "frame", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "caption", "line", "connector":
			o.shape(b, n, c)
		case "tracked-changes", "annotation", "covered-table-cell", "page-number", "page-count", "ruby-text",
			"script", "binary-data", "object", "forms", "desc", "number":
		default:
			o.walk(b, n, c)
		}
	}
}

func (o *odtReader) paragraph(b *builder, p *node, c odtContext) {
	name := p.attr("style-name")
	set, before, after := o.styles.layout(name)
	if before {
		b.breakPage()
	}
	c.look, c.inParagraph = o.styles.look("paragraph", name, c.look), true
	o.walk(b, p, c)
	set.list = c.inList || p.name == "h"
	if b.endParagraph(set); after {
		b.breakPage()
	}
}

// shape reads a text box, or the text of a drawing.
func (o *odtReader) shape(b *builder, n *node, c odtContext) {
	inside := odtContext{look: look{fill: paint{kind: patterned}, vanished: c.vanished}, inList: true}
	for _, style := range o.styles.chain("graphic", n.attr("style-name")) {
		if inside.fill = odtFill(style).over(inside.fill); style.child("graphic-properties").attr("wrap") == "run-through" {
			o.art.float()
		}
	}
	if c.inParagraph {
		b = b.aside()
	}
	o.walk(b, n, inside)
}
