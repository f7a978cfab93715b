package office

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/internal/markup"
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
	art    compose.Backdrop

	paginated bool // Word recorded where its pages ended
	inTable   bool
	rowBroken bool // an earlier cell of this row crossed a page
}

func readDOCX(o *officeFile, main string) (*compose.Document, error) {
	b := &compose.Builder{}
	d := docxReader{file: o, parts: map[string]string{}, notes: map[string]*node{}, art: compose.NewBackdrop(b)}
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
	page := compose.Look{Fill: compose.HexPaint(root.child("background").attr("color"))}
	d.walk(b, root.child("body"), page)
	if !d.paginated {
		b.DropUnlikelyPages()
	}
	var parts []*compose.Builder
	for _, margin := range margins {
		parts = append(parts, &compose.Builder{})
		d.fields = nil
		d.walk(parts[len(parts)-1], cmp.Or(margin, &node{}), page)
	}
	b.AppendOnce(parts)
	return b.Document()
}

// walk reads what is inside an element, whose text inherits the look l.
func (d *docxReader) walk(b *compose.Builder, parent *node, l compose.Look) {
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
			d.drawing(b, n, l, compose.Paint{Kind: compose.Patterned})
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
		if note := d.notes[n.name+n.attr("id")]; note != nil {
			delete(d.notes, n.name+n.attr("id"))
			d.noted++
			d.walk(b.Note(d.noted), note, compose.Look{Fill: l.Fill})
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
	if properties.child("rPr", "del") == nil {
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

// drawing reads the text boxes of a picture or shape, which has the given fill.
func (d *docxReader) drawing(b *compose.Builder, parent *node, l compose.Look, fill compose.Paint) {
	for _, n := range oneAlternative(parent) {
		switch n.name {
		case "txbxContent":
			fields := d.fields
			d.fields = nil
			d.walk(b.Aside(), n, compose.Look{Fill: fill, Vanished: l.Vanished})
			d.fields = fields
		case "wsp":
			d.drawing(b, n, l, theme{}.fill(n.child("spPr")).Over(fill))
		default:
			if n.attr("behindDoc") == "1" || strings.Contains(n.attr("style"), "z-index:-") {
				d.art.Float()
			}
			d.drawing(b, n, l, compose.HexPaint(n.attr("fillcolor")).Over(fill))
		}
	}
}

// chunk reads a whole file of HTML, RTF or text that a program put inside the document.
func (d *docxReader) chunk(b *compose.Builder, n *node) {
	name := d.parts[n.attr("id")]
	delete(d.parts, n.attr("id"))
	data := d.file.bytes(name)
	var doc *compose.Document
	var err error
	switch f := format.Detect(name, data); {
	case len(bytes.TrimSpace(data)) == 0:
		return
	case f == format.HTML:
		doc, err = markup.ReadHTML(data)
	case f == format.RTF:
		doc, err = ReadRTF(data)
	case f == format.Text:
		doc, err = markup.ReadText(data)
	default:
		err = reason.ErrEmbedded
	}
	if err != nil {
		d.file.err = cmp.Or(d.file.err, err)
		return
	}
	for _, flag := range doc.Flags {
		b.Hide(flag.Text)
	}
	b.WriteParagraphs(doc.Text)
}
