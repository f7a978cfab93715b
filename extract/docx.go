package extract

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/peerdetect/peerdetect/extract/reason"
)

// docxReader walks the parts of a Word file.
type docxReader struct {
	file   *officeFile
	parts  map[string]string // by relation id
	styles docxStyles
	notes  map[string]*node // by kind of reference and id, until they are read
	noted  int
	fields openFields
	art    backdrop

	paginated bool // Word recorded where its pages ended
	inTable   bool
	rowBroken bool // an earlier cell of this row crossed a page
}

func readDOCX(o *officeFile, main string) (*Document, error) {
	b := &builder{}
	d := docxReader{file: o, parts: map[string]string{}, notes: map[string]*node{}, art: backdrop{text: b}}
	var margins []*node
	for _, r := range o.relations(main) {
		d.parts[r.id] = r.target
		switch r.kind {
		case "styles":
			d.styles = newDOCXStyles(o.xml(r.target))
		case "footnotes", "endnotes":
			for _, note := range o.xml(r.target).children() {
				d.notes[note.name+"Reference"+note.attr("id")] = note
			}
		case "header", "footer":
			margins = append(margins, o.xml(r.target))
		}
	}
	root := o.xml(main)
	if root.child("body") == nil {
		return nil, reason.ErrDamaged
	}
	page := look{fill: hexPaint(root.child("background").attr("color"))}
	d.walk(b, root.child("body"), page)
	if !d.paginated {
		b.dropUnlikelyPages()
	}
	var parts []*builder
	for _, margin := range margins {
		parts = append(parts, &builder{})
		d.fields = nil
		d.walk(parts[len(parts)-1], cmp.Or(margin, &node{}), page)
	}
	b.appendOnce(parts)
	return b.document()
}

// walk reads what is inside an element, whose text inherits the look l.
func (d *docxReader) walk(b *builder, parent *node, l look) {
	for _, n := range oneAlternative(parent) {
		switch n.name {
		case "p":
			d.paragraph(b, n, l)
		case "r":
			d.walk(b, n, d.styles.runLook(n.child("rPr"), l))
		case "tbl":
			d.walk(b, n, d.styles.tableLook(n.child("tblPr"), l))
		case "tr":
			d.tableRow(b, n, l)
		case "drawing", "pict", "object":
			d.drawing(b, n, l, paint{kind: patterned})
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
func (d *docxReader) inline(b *builder, n *node, l look) bool {
	switch n.name {
	case "t":
		if !d.fields.inCode() {
			b.writeAs(n.content(), d.art.behind(l))
		}
	case "tab", "ptab":
		b.separate(wordGap)
	case "br", "cr":
		if b.separate(lineGap); n.attr("type") == "page" {
			b.breakPage()
		}
	case "noBreakHyphen":
		b.writeAs("-", l)
	case "lastRenderedPageBreak":
		// Each cell of a row that crosses a page records the break.
		if d.paginated = true; !d.rowBroken {
			b.breakPage()
		}
	case "fldChar":
		d.fields.mark(n.attr("fldCharType"))
	case "footnoteReference", "endnoteReference":
		if note := d.notes[n.name+n.attr("id")]; note != nil {
			delete(d.notes, n.name+n.attr("id"))
			d.noted++
			d.walk(b.note(d.noted), note, look{fill: l.fill})
		}
	default:
		return false
	}
	return true
}

func (d *docxReader) paragraph(b *builder, p *node, l look) {
	properties := p.child("pPr")
	l, set := d.styles.paragraphLook(properties, l)
	if isOn(properties.child("pageBreakBefore")) {
		b.breakPage()
	}
	d.walk(b, p, l)
	// A field left open must not swallow the rest of the document. Its code is in instrText,
	// which is never read.
	clear(d.fields)
	if properties.child("rPr", "del") == nil {
		set.list = set.list || d.inTable
		b.endParagraph(set)
	}
	if section := properties.child("sectPr"); section != nil && !d.paginated && section.child("type").attr("val") != "continuous" {
		b.breakPage()
	}
}

func (d *docxReader) tableRow(b *builder, row *node, l look) {
	if row.child("trPr", "del") != nil {
		return
	}
	defer func(inTable, broken bool) { d.inTable, d.rowBroken = inTable, broken }(d.inTable, d.rowBroken)
	d.inTable = true
	pages := len(b.pages)
	for _, cell := range row.all("tc") {
		inCell := l
		inCell.fill = shading(cell.child("tcPr", "shd")).over(l.fill)
		d.walk(b, cell, inCell)
		d.rowBroken = d.rowBroken || len(b.pages) > pages
	}
}

// drawing reads the text boxes of a picture or shape, which has the given fill.
func (d *docxReader) drawing(b *builder, parent *node, l look, fill paint) {
	for _, n := range oneAlternative(parent) {
		switch n.name {
		case "txbxContent":
			fields := d.fields
			d.fields = nil
			d.walk(b.aside(), n, look{fill: fill, vanished: l.vanished})
			d.fields = fields
		case "wsp":
			d.drawing(b, n, l, theme{}.fill(n.child("spPr")).over(fill))
		default:
			if n.attr("behindDoc") == "1" || strings.Contains(n.attr("style"), "z-index:-") {
				d.art.float()
			}
			d.drawing(b, n, l, hexPaint(n.attr("fillcolor")).over(fill))
		}
	}
}

// chunk reads a whole file of HTML, RTF or text that a program put inside the document.
func (d *docxReader) chunk(b *builder, n *node) {
	name := d.parts[n.attr("id")]
	delete(d.parts, n.attr("id"))
	data := d.file.bytes(name)
	var doc *Document
	var err error
	switch f := detect(name, data); {
	case len(bytes.TrimSpace(data)) == 0:
		return
	case f == formatHTML:
		doc, err = readHTML(data)
	case f == formatRTF:
		doc, err = readRTF(data)
	case f == formatText:
		doc, err = readText(data)
	default:
		err = reason.ErrEmbedded
	}
	if err != nil {
		d.file.err = cmp.Or(d.file.err, err)
		return
	}
	for _, flag := range doc.Flags {
		b.hide(flag.Text)
	}
	b.writeParagraphs(doc.Text)
}
