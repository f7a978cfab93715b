package office

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// docxReader walks the parts of a Word file.
type docxReader struct {
	file   *officeFile
	parts  links // of the part being read
	styles docxStyles
	notes  map[string]docxPart // by kind of reference and id, until they are read
	noted  int
	fields openFields
	art    compose.Backdrop

	paginated bool // Word recorded where its pages ended
	inTable   bool
	rowBroken bool // an earlier cell of this row crossed a page
}

// A docxPart is a note, a header or a footer, which has links of its own.
type docxPart struct {
	root  *node
	parts links
}

func readDOCX(o *officeFile, main string) (*compose.Document, error) {
	b := &compose.Builder{}
	d := docxReader{file: o, parts: links{}, notes: map[string]docxPart{}, art: compose.NewBackdrop(b)}
	var margins []docxPart
	for _, r := range o.relations(main) {
		d.parts[r.id] = r.target
		switch r.kind {
		case "styles":
			d.styles = newDOCXStyles(o.xml(r.target))
		case "footnotes", "endnotes":
			parts := linksOf(o.relations(r.target))
			for _, note := range o.xml(r.target).children() {
				d.notes[note.name+"Reference"+note.attr("id")] = docxPart{note, parts}
			}
		case "header", "footer":
			margins = append(margins, docxPart{cmp.Or(o.xml(r.target), &node{}), linksOf(o.relations(r.target))})
		}
	}
	root := o.xml(main)
	if root != nil && root.name != "document" { // such as a drawing from Visio
		return nil, reason.ErrUnsupported
	}
	if root.child("body") == nil {
		return nil, reason.ErrDamaged
	}
	page := compose.Look{Fill: compose.HexPaint(root.child("background").attr("color"))}
	d.drawing(b, cmp.Or(root.child("background"), &node{}), page, docxShape{})
	d.walk(b, root.child("body"), page)
	if !d.paginated {
		b.DropUnlikelyPages()
	}
	var parts []*compose.Builder
	for _, margin := range margins {
		parts = append(parts, &compose.Builder{})
		d.fields = nil
		d.walkPart(parts[len(parts)-1], margin, page)
	}
	b.AppendOnce(parts)
	return b.Document()
}

func (d *docxReader) walkPart(b *compose.Builder, part docxPart, l compose.Look) {
	outer := d.parts
	d.parts = part.parts
	d.walk(b, part.root, l)
	d.parts = outer
}

// walk reads what is inside an element, whose text inherits the look l.
func (d *docxReader) walk(b *compose.Builder, parent *node, l compose.Look) {
	for _, n := range oneAlternative(parent) {
		switch n.name {
		case "p":
			d.paragraph(b, n, l)
		case "r":
			d.walk(b, n, d.styles.runLook(n, l))
		case "bdo":
			b.Override(n.attr("val") == "rtl", func() { d.walk(b, n, l) })
		case "tbl":
			d.walk(b, n, d.styles.tableLook(n.child("tblPr"), l))
		case "tr":
			d.tableRow(b, n, l)
		case "drawing", "pict", "object":
			d.drawing(b, n, l, docxShape{fill: compose.Paint{Kind: compose.Patterned}})
		case "altChunk":
			d.chunk(b, n)
		case "", "del", "moveFrom", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "trPr", "sectPr", "rt":
		default:
			if !d.inline(b, n, l) {
				d.walk(b, n, l)
			}
		}
	}
}

// inline reads an element of a run, and reports whether it was one.
func (d *docxReader) inline(b *compose.Builder, n *node, l compose.Look) bool {
	switch n.name {
	case "t":
		if !d.fields.inCode() {
			b.Indent(n.content())
			b.WriteAs(n.content(), d.art.Behind(l))
		}
	case "tab", "ptab":
		b.Indent("\t")
	case "br", "cr":
		if b.Separate(compose.LineGap); n.attr("type") == "page" {
			b.Separate(compose.ParagraphGap)
			b.BreakPage()
		}
	case "noBreakHyphen":
		b.WriteAs("-", l)
	case "lastRenderedPageBreak":
		// Each cell of a row that crosses a page records the break.
		if d.paginated = true; !d.rowBroken {
			b.BreakPage()
		}
	case "fldChar":
		d.fields.mark(n.attr("fldCharType"))
	case "footnoteReference", "endnoteReference":
		if note := d.notes[n.name+n.attr("id")]; note.root != nil {
			delete(d.notes, n.name+n.attr("id"))
			d.noted++
			d.walkPart(b.Note(d.noted), note, compose.Look{Fill: l.Fill})
		}
	default:
		return false
	}
	return true
}

func (d *docxReader) paragraph(b *compose.Builder, p *node, l compose.Look) {
	properties := p.child("pPr")
	l, set := d.styles.paragraphLook(properties, l)
	if isOn(properties.child("pageBreakBefore")) {
		b.BreakPage()
	}
	d.walk(b, p, l)
	// A field left open must not swallow the rest of the document. Its code is in instrText,
	// which is never read.
	clear(d.fields)
	if properties.child("rPr", "del") == nil && !d.styles.isDropCap(properties) {
		set.List = set.List || d.inTable
		b.EndParagraph(set)
	}
	if section := properties.child("sectPr"); section != nil && !d.paginated && section.child("type").attr("val") != "continuous" {
		b.BreakPage()
	}
}

func (d *docxReader) tableRow(b *compose.Builder, row *node, l compose.Look) {
	if row.child("trPr", "del") != nil {
		return
	}
	defer func(inTable, broken bool) { d.inTable, d.rowBroken = inTable, broken }(d.inTable, d.rowBroken)
	d.inTable = true
	pages := len(b.Pages())
	for _, cell := range row.all("tc") {
		inCell := l
		inCell.Fill = shading(cell.child("tcPr", "shd")).Over(l.Fill)
		d.walk(b, cell, inCell)
		d.rowBroken = d.rowBroken || len(b.Pages()) > pages
	}
}

// A docxShape is what a shape passes on to its content.
type docxShape struct {
	fill  compose.Paint
	width float64 // in points, or 0
}

// drawing reads the text boxes, pictures and objects of a drawing.
func (d *docxReader) drawing(b *compose.Builder, parent *node, l compose.Look, shape docxShape) {
	if object := cmp.Or(parent.child("OLEObject"), parent.child("objectEmbed")); object != nil && !l.Vanished {
		preview := ""
		for _, picture := range append(parent.all("imagedata"), parent.all("blip")...) {
			preview = d.parts[cmp.Or(picture.attr("embed"), picture.attr("id"))]
		}
		d.file.objectPart(b, d.parts[object.attr("id")], preview)
		return
	}
	for _, n := range oneAlternative(parent) {
		inner := shape
		switch {
		case n.name == "txbxContent":
			fields := d.fields
			d.fields = nil
			d.walk(b.Aside(), n, compose.Look{Fill: shape.fill, Vanished: l.Vanished})
			d.fields = fields
		case n.name == "wsp":
			inner.fill = theme{}.fill(n.child("spPr")).Over(shape.fill)
			d.drawing(b, n, l, inner)
		case !l.Vanished && d.file.inset(b, n, d.parts, shape.width):
		default:
			if n.attr("behindDoc") == "1" || strings.Contains(n.attr("style"), "z-index:-") {
				d.art.Float()
			}
			inner.fill = compose.HexPaint(n.attr("fillcolor")).Over(shape.fill)
			inner.width = cmp.Or(n.child("extent").number("cx")/emus, styleWidth(n.attr("style")), shape.width)
			look := l
			look.Vanished = l.Vanished || n.child("docPr").attr("hidden") == "1"
			d.drawing(b, n, look, inner)
		}
	}
}

// chunk reads a whole file that a program put inside the document.
func (d *docxReader) chunk(b *compose.Builder, n *node) {
	name := d.parts[n.attr("id")]
	if !d.file.isFirstUse(name) {
		return
	}
	data := d.file.inner(b, name)
	if len(bytes.TrimSpace(data)) > 0 && d.file.include(b, format.Detect(name, data), data) != nil {
		d.file.leaveUnread(b, reason.ErrEmbedded)
	}
	b.EndParagraph(compose.Layout{})
}
