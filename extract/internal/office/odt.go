package office

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// odtReader walks an OpenDocument text or presentation.
type odtReader struct {
	file   *officeFile
	folder string
	styles odtStyles
	art    compose.Backdrop
	noted  int

	paginated bool // the writer recorded where its pages ended
}

// An odtContext is what an element passes on to its content.
type odtContext struct {
	compose.Look
	inParagraph, inList bool
}

// readFlatXML reads OpenDocument in a single file, whose root holds what the parts would.
func (r *reading) readFlatXML(data []byte) (*compose.Document, error) {
	root, err := parseXML(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return r.newOfficeFile().readOpenDocument("", root, root, root)
}

// readOpenDocument reads the document whose parts lie in a folder of the file.
func (o *officeFile) readOpenDocument(folder string, content, styles, meta *node) (*compose.Document, error) {
	return (&odtReader{file: o, folder: folder, styles: newODTStyles(styles, content)}).read(content, styles, meta)
}

func (o *odtReader) read(content, styles, meta *node) (*compose.Document, error) {
	b := &compose.Builder{}
	o.art = compose.NewBackdrop(b)
	page := odtContext{Look: compose.Look{Fill: odtFill(styles.child("automatic-styles", "page-layout"))}}
	switch body := content.child("body"); {
	case body.child("text") != nil:
		o.walk(b, body.child("text"), page)
		if !o.paginated {
			b.DropUnlikelyPages()
		}
		o.styles = newODTStyles(styles, styles)
		b.AppendOnce(o.margins(styles.child("master-styles"), page))
	case body.child("presentation") != nil, body.child("drawing") != nil:
		for _, slide := range body.all("page") {
			b.StartPage()
			// The master slide may put anything behind the text.
			o.walk(b, slide, odtContext{Look: compose.Look{Fill: compose.Paint{Kind: compose.Patterned}}, inList: true})
			b.EndParagraph(compose.Layout{})
		}
	case body.child("spreadsheet") != nil && o.file.depth > 0: // which the page shows as a table
		o.walk(b, body, page)
	case body.child("spreadsheet") != nil:
		return nil, reason.ErrSpreadsheet
	case body != nil:
		return nil, reason.ErrUnsupported
	default:
		return nil, reason.ErrDamaged
	}
	for _, background := range slices.Concat(styles.all("fill-image"), styles.all("background-image"), content.all("background-image")) {
		o.picture(b, background, 0)
	}
	doc, err := b.Document()
	if err == nil {
		about := meta.child("meta")
		compose.Describe(doc, about.child("title").content(), cmp.Or(about.child("initial-creator").content(), about.child("creator").content()))
	}
	return doc, err
}

// margins reads the headers and footers.
func (o *odtReader) margins(masters *node, page odtContext) (parts []*compose.Builder) {
	for _, master := range masters.all("master-page") {
		for _, margin := range master.children() {
			if margin.attr("display") != "false" {
				parts = append(parts, &compose.Builder{})
				o.walk(parts[len(parts)-1], margin, page)
			}
		}
	}
	return parts
}

func (o *odtReader) walk(b *compose.Builder, parent *node, c odtContext) {
	for _, n := range parent.children() {
		inner := c
		switch n.name {
		case "":
			if c.inParagraph {
				b.WriteAs(n.text, o.art.Behind(c.Look))
			}
		case "s":
			spaces := strings.Repeat(" ", max(1, int(min(n.number("c"), 100))))
			b.Indent(spaces)
			b.WriteAs(spaces, c.Look)
		case "tab":
			b.Indent("\t")
		case "line-break":
			b.Separate(compose.LineGap)
		case "soft-page-break":
			o.paginated = true
			b.BreakPage()
		case "p", "h":
			o.paragraph(b, n, c)
		case "span", "a":
			inner.Look = o.styles.look("text", n.attr("style-name"), c.Look)
			o.walk(b, n, inner)
		case "list", "table", "table-row", "table-cell", "section":
			inner.Look = o.styles.look(n.name, n.attr("style-name"), c.Look)
			inner.Vanished = inner.Vanished || n.attr("display") == "none"
			inner.inList = c.inList || n.name != "section"
			o.walk(b, n, inner)
		case "note":
			o.noted++
			o.walk(b.Note(o.noted), n.child("note-body"), odtContext{Look: compose.Look{Fill: c.Fill}})
		case "frame", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "caption", "line", "connector":
			o.shape(b, n, c)
		case "tracked-changes", "annotation", "covered-table-cell", "page-number", "page-count", "ruby-text",
			"script", "binary-data", "object", "object-ole", "forms", "desc", "number":
		default:
			o.walk(b, n, c)
		}
	}
}

func (o *odtReader) paragraph(b *compose.Builder, p *node, c odtContext) {
	name := p.attr("style-name")
	set, before, after := o.styles.layout(name)
	if before {
		b.BreakPage()
	}
	c.Look, c.inParagraph = o.styles.look("paragraph", name, c.Look), true
	o.walk(b, p, c)
	set.List = c.inList || p.name == "h"
	if b.EndParagraph(set); after {
		b.BreakPage()
	}
}

// shape reads a text box, or the text of a drawing.
func (o *odtReader) shape(b *compose.Builder, n *node, c odtContext) {
	inside := odtContext{Look: compose.Look{Fill: compose.Paint{Kind: compose.Patterned}, Vanished: c.Vanished}, inList: true}
	for _, style := range o.styles.chain("graphic", n.attr("style-name")) {
		if inside.Fill = odtFill(style).Over(inside.Fill); style.child("graphic-properties").attr("wrap") == "run-through" {
			o.art.Float()
		}
	}
	if n.name == "frame" && !c.Vanished {
		o.frame(b, n)
	}
	if c.inParagraph {
		b = b.Aside()
	}
	o.walk(b, n, inside)
}
