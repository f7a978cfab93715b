package office

import (
	"golang.org/x/text/encoding/charmap"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// The format of Word 97 to 2003 is Microsoft's [MS-DOC], whose names the comments use. The text
// is one sequence of characters, stored in pieces: the body, then footnotes, headers, comments,
// endnotes and text boxes.

// Offsets in the Fib, which starts the main stream.
const (
	fibVersion = 0x02
	fibFlags   = 0x0A
	fibLengths = 0x4C // of each kind of text
	fibTables  = 0x9A // the offset and size of each table
)

// Indexes of tables in the Fib.
const (
	docStyleTable     = 1
	docFootnoteTable  = 2 // their references; the next table has their texts
	docCharacterTable = 12
	docParagraphTable = 13
	docAboutTable     = 32
	docPieceTable     = 33
	docEndnoteTable   = 46
)

// Kinds of text, in the order stored.
const (
	docBody = iota
	docFootnotes
	docHeaders
	_
	_
	docEndnotes
	docTextBoxes
	docHeaderBoxes
	docEnd
)

type docReader struct {
	main, tables field
	text         []uint16
	offsets      []int32 // of each character in the main stream, by which formatting is stored
	formats      *docFormats
	notes        map[int]compose.Span // by the place of their reference, until they are read
	noted        int
	art          compose.Backdrop
}

// readDOC has insets add the pictures and objects, after the text boxes.
func readDOC(main, tables field, insets func(*compose.Builder)) (*compose.Document, error) {
	const encrypted, word97 = 0x100, 0xC0
	switch {
	case len(main) < fibTables:
		return nil, reason.ErrDamaged
	case main.u16(fibFlags)&encrypted != 0:
		return nil, reason.ErrPassword
	case main.u16(fibVersion) < word97:
		return nil, reason.ErrOldOffice
	}
	b := &compose.Builder{}
	d := docReader{main: main, tables: tables, notes: map[int]compose.Span{}, art: compose.NewBackdrop(b)}
	var starts [docEnd + 1]int
	for kind := range docEnd {
		starts[kind+1] = starts[kind] + main.u32(fibLengths+4*kind)
	}
	if !d.readPieces() || starts[docEnd] > len(d.text) {
		return nil, reason.ErrDamaged
	}
	story := func(kind int) compose.Span { return compose.Span{Start: starts[kind], End: starts[kind+1]} }
	d.formats = newDOCFormats(main, d.table(docStyleTable), d.table(docCharacterTable), d.table(docParagraphTable))
	d.findNotes(docFootnoteTable, story(docFootnotes))
	d.findNotes(docEndnoteTable, story(docEndnotes))

	d.read(b, story(docBody), compose.Paint{})
	b.DropUnlikelyPages()
	d.read(b.Aside(), story(docTextBoxes), compose.Paint{Kind: compose.Patterned})
	insets(b)
	var margins []*compose.Builder
	for _, kind := range []int{docHeaders, docHeaderBoxes} {
		for p := range d.paragraphs(story(kind)) {
			margins = append(margins, &compose.Builder{})
			d.read(margins[len(margins)-1], p, compose.Paint{Kind: compose.Patterned})
		}
	}
	b.AppendOnce(margins)
	doc, err := b.Document()
	if err == nil {
		const title, author = 2, 6
		compose.Describe(doc, d.about(title), d.about(author))
	}
	return doc, err
}

func (d *docReader) table(index int) field {
	return d.tables.part(d.main.u32(fibTables+8*index), d.main.u32(fibTables+8*index+4))
}

// readPieces puts the text together from the Clx, and reports whether it is whole.
func (d *docReader) readPieces() bool {
	const formatting, pieceList, narrow = 1, 2, 1 << 30
	clx := d.table(docPieceTable)
	for clx.u8(0) == formatting {
		clx = clx.from(3 + clx.u16(1))
	}
	list := clx.part(5, clx.u32(1))
	count := (len(list) - 4) / 12
	for i := range count {
		length, offset, width := list.u32(4*i+4)-list.u32(4*i), list.u32(4*(count+1)+8*i+2), 2
		if offset&narrow != 0 {
			offset, width = (offset&^narrow)/2, 1
		}
		piece := d.main.part(offset, length*width)
		if len(piece) != length*width || len(d.text)+length > min(len(d.main), rawfile.MaxTextSize) {
			return false
		}
		for at := 0; at < len(piece); at += width {
			c := piece.u16(at)
			if width == 1 {
				c = int(charmap.Windows1252.DecodeByte(piece[at]))
			}
			d.text, d.offsets = append(d.text, uint16(c)), append(d.offsets, int32(offset+at))
		}
	}
	return clx.u8(0) == pieceList && count > 0
}

func (d *docReader) findNotes(table int, story compose.Span) {
	references, texts := d.table(table), d.table(table+1)
	end := story.Start
	for i := range (len(references) - 4) / 6 {
		start := min(max(story.Start+texts.u32(4*i), end), story.End)
		end = min(max(story.Start+texts.u32(4*i+4), start), story.End)
		if at := references.u32(4 * i); at < d.main.u32(fibLengths) { // only the body refers to notes
			d.notes[at] = compose.Span{Start: start, End: end}
		}
	}
}

// about returns a string of the SttbfAssoc.
func (d *docReader) about(index int) string {
	list := d.table(docAboutTable).from(6)
	for range index {
		list = list.from(2 + 2*list.u16(0))
	}
	return list.countedString()
}

// countedString reads UTF-16 that starts with its length.
func (f field) countedString() string {
	return f.part(2, 2*f.u16(0)).wide()
}
