package office

import (
	"iter"
	"unicode/utf16"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// Characters with a meaning of their own in a Word 97 file.
const (
	docCellEnd      = 0x07
	docDrawing      = 0x08
	docLineBreak    = 0x0B
	docPageBreak    = 0x0C
	docParagraphEnd = 0x0D
	docColumnBreak  = 0x0E
	docFieldBegin   = 0x13
	docFieldResult  = 0x14
	docFieldEnd     = 0x15
	docHardHyphen   = 0x1E
)

// paragraphs splits a stretch of text after each mark that ends a paragraph or a cell.
func (d *docReader) paragraphs(text compose.Span) iter.Seq[compose.Span] {
	return func(yield func(compose.Span) bool) {
		for start, i := text.Start, text.Start; i < text.End; i++ {
			if c := d.text[i]; c == docParagraphEnd || c == docCellEnd || i == text.End-1 {
				if !yield(compose.Span{Start: start, End: i + 1}) {
					return
				}
				start = i + 1
			}
		}
	}
}

func (d *docReader) read(b *compose.Builder, text compose.Span, paper compose.Paint) {
	var fields openFields
	for p := range d.paragraphs(text) {
		inherited := d.formats.paragraph(int(d.offsets[p.End-1]), paper)
		deleted := false
		for i := p.Start; i < p.End; {
			format, until := d.formats.characters(int(d.offsets[i]), inherited)
			run := compose.Span{Start: i, End: i + 1}
			for run.End < p.End && d.offsets[run.End] > d.offsets[i] && int(d.offsets[run.End]) < until {
				run.End++
			}
			if deleted = format.deleted; !deleted {
				d.readRun(b, run, format.Look, &fields)
			}
			i = run.End
		}
		if !deleted && !inherited.dropCap {
			b.EndParagraph(inherited.layout())
		}
	}
}

// readRun reads characters that have one look.
func (d *docReader) readRun(b *compose.Builder, run compose.Span, l compose.Look, fields *openFields) {
	start := run.Start
	flush := func(end int) {
		if !fields.inCode() {
			text := string(utf16.Decode(d.text[start:end]))
			b.Indent(text)
			b.WriteAs(text, d.art.Behind(l))
		}
		start = end + 1
	}
	for i := run.Start; i < run.End; i++ {
		note, noted := d.notes[i]
		if d.text[i] >= ' ' && !noted {
			continue
		}
		flush(i)
		if noted {
			delete(d.notes, i)
			d.noted++
			d.read(b.Note(d.noted), note, l.Fill)
		}
		switch d.text[i] {
		case '\t':
			b.Indent("\t")
		case docColumnBreak:
			b.Separate(compose.WordGap)
		case docLineBreak:
			b.Separate(compose.LineGap)
		case docPageBreak:
			b.Separate(compose.ParagraphGap)
			b.BreakPage()
		case docHardHyphen:
			b.WriteAs("-", l)
		case docDrawing:
			d.art.Float()
		case docFieldBegin:
			fields.mark("begin")
		case docFieldResult:
			fields.mark("separate")
		case docFieldEnd:
			fields.mark("end")
		}
	}
	flush(run.End)
}
