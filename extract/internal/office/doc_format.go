package office

import (
	"math"
	"sort"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// docFormats holds the formatting of a Word 97 file, as lists of changes (Prl) to a default.
type docFormats struct {
	styles                 []docStyle
	ofCharacters, ofBlocks []docRange
	cells                  compose.Paint // patterned if any table has a shaded cell
}

// A docRange is the formatting of a range of offsets in the main stream.
type docRange struct {
	compose.Span
	changes field
}

type docStyle struct {
	quote                bool
	base                 int
	paragraph, character field
}

// A docFormat is the outcome of such changes.
type docFormat struct {
	compose.Look
	deleted, italic, centred      bool
	left, first                   int // indents, in twips
	quote, list, inTable, dropCap bool
}

func (f docFormat) layout() compose.Layout {
	return compose.Layout{Indent: float64(f.left+min(f.first, 0)) / twips, Quote: f.quote, Marked: f.centred || f.italic, List: f.list || f.inTable}
}

func newDOCFormats(main, styles, characters, paragraphs field) *docFormats {
	f := &docFormats{styles: readDOCStyles(styles)}
	f.ofCharacters = readDOCRanges(main, characters, 1, func(at field) field { return at.part(1, at.u8(0)) })
	f.ofBlocks = readDOCRanges(main, paragraphs, 13, func(at field) field {
		if at.u8(0) == 0 {
			return at.part(2, 2*at.u8(1))
		}
		return at.part(1, 2*at.u8(0)-1)
	})
	for _, r := range f.ofBlocks {
		for code, value := range docChanges(r.changes.from(2)) {
			const cellShading80, cellShading, shadingSize = 0xD609, 0xD612, 10
			for i := 0; code == cellShading && i < len(value); i += shadingSize {
				if !docShading(value.from(i)).Over(compose.Grey(255)).Resembles(compose.Grey(255)) {
					f.cells = compose.Paint{Kind: compose.Patterned}
				}
			}
			for i := 0; code == cellShading80 && i < len(value); i += 2 {
				if !docShading80(value.u16(i)).Over(compose.Grey(255)).Resembles(compose.Grey(255)) {
					f.cells = compose.Paint{Kind: compose.Patterned}
				}
			}
		}
	}
	return f
}

// readDOCRanges reads the pages (Fkp) that a PlcBte lists. Each starts with offsets, has an
// entry of the given size for each range, and ends with their count.
func readDOCRanges(main, list field, entrySize int, changes func(field) field) (ranges []docRange) {
	const pageSize = 512
	pages := (len(list) - 4) / 8
	for i := range min(pages, len(main)/pageSize) {
		page := main.part(pageSize*(list.u32(4*(pages+1)+4*i)&0x3FFFFF), pageSize)
		count := page.u8(pageSize - 1)
		for j := range count {
			r := docRange{Span: compose.Span{Start: page.u32(4 * j), End: page.u32(4*j + 4)}}
			if at := page.u8(4*(count+1) + entrySize*j); at != 0 {
				r.changes = changes(page.from(2 * at))
			}
			ranges = append(ranges, r)
		}
	}
	return ranges
}

// readDOCStyles reads the STSH.
func readDOCStyles(sheet field) (styles []docStyle) {
	const paragraphStyle, characterStyle = 1, 2
	count, nameAt := sheet.u16(2), sheet.u16(4)
	next := func(list field) (item, rest field) { // items are counted, and padded to an even size
		size := list.u16(0)
		return list.part(2, size), list.from(2 + size + size%2)
	}
	for _, sheet = next(sheet); len(sheet) > 0 && len(styles) < count; {
		var entry field
		entry, sheet = next(sheet)
		style := docStyle{base: entry.u16(2) >> 4, quote: compose.QuoteStyle.MatchString(entry.from(nameAt).countedString())}
		first, rest := next(entry.from(nameAt + 4 + 2*entry.u16(nameAt)))
		switch entry.u16(2) & 15 {
		case paragraphStyle:
			style.paragraph = first.from(2)
			style.character, _ = next(rest)
		case characterStyle:
			style.character = first
		}
		styles = append(styles, style)
	}
	return styles
}

// rangeAt returns the changes at an offset, and the offset up to which they hold.
func rangeAt(ranges []docRange, offset int) (changes field, until int) {
	switch i := sort.Search(len(ranges), func(i int) bool { return ranges[i].End > offset }); {
	case i == len(ranges):
		return nil, math.MaxInt
	case ranges[i].Start > offset:
		return nil, ranges[i].Start
	default:
		return ranges[i].changes, ranges[i].End
	}
}

// paragraph returns the format of the paragraph whose last character is at an offset.
func (f *docFormats) paragraph(offset int, paper compose.Paint) docFormat {
	changes, _ := rangeAt(f.ofBlocks, offset)
	var format docFormat
	f.applyStyle(&format, changes.u16(0), 0)
	if format.apply(changes.from(2)); format.inTable {
		paper = f.cells.Over(paper)
	}
	format.Fill = format.Fill.Over(paper)
	return format
}

func (f *docFormats) characters(offset int, format docFormat) (_ docFormat, until int) {
	const characterStyle = 0x4A30
	changes, until := rangeAt(f.ofCharacters, offset)
	for code, value := range docChanges(changes) {
		if code == characterStyle {
			f.applyStyle(&format, value.u16(0), 0)
			break
		}
	}
	format.apply(changes)
	return format, until
}

func (f *docFormats) applyStyle(format *docFormat, index, depth int) {
	if index >= len(f.styles) || depth > maxStyleChain {
		return
	}
	style := f.styles[index]
	if style.base != index {
		f.applyStyle(format, style.base, depth+1)
	}
	format.quote = format.quote || style.quote
	format.apply(style.paragraph)
	format.apply(style.character)
}
