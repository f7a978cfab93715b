package extract

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// The targets call the parsers in this process, where a panic is seen. Whatever the input,
// the outcome is a reason or a document whose offsets can be used.

func checkOutcome(t *testing.T) func(*Document, error) {
	return func(doc *Document, err error) {
		if err != nil {
			return
		}
		if flag, found := findDisguise(doc); found {
			doc.Flags = append(doc.Flags, flag)
		}
		checkWellFormed(t, doc)
	}
}

// FuzzMarkup reads its input as plain text, as HTML with style sheets, and as Markdown.
func FuzzMarkup(f *testing.F) {
	f.Add([]byte("Ele diz:\n\n    uma cita\xe7\xe3o longa\n    em duas linhas\n\nFim."))
	f.Add([]byte("\xff\xfeo\x00l\x00\xe1\x00"))
	f.Add([]byte("# T\u0435st \u0430\u200bnd w\u043erd[^1]\n\n> quote\n\n[^1]: note"))
	f.Add([]byte(`<style>p.a{color:#fff;font-size:10%}@media print{b{left:-9in}}</style><title>T</title><p class=a>x y z<pre style="background:rgb(1,2,3);margin-left:4cm">a` + "\nb</pre><blockquote>c"))
	f.Fuzz(func(t *testing.T, data []byte) {
		detect("", data)
		checkOutcome(t)(readText(data))
		checkOutcome(t)(readHTML(data))
		checkOutcome(t)(readMarkdown(data))
	})
}

func FuzzRTF(f *testing.F) {
	f.Add([]byte(rtfSample))
	f.Add([]byte(`{\rtf1{\stylesheet{\s2 Quote;}}{\info{\title T}}{\header h\par}\pard\s2\li2268\intbl a\cell\page{\shp{\*\shpinst\shpfblwtxt1{\shptxt {\v box}\par}}}\bin2 xx\u-10240?\u-8400?}`))
	f.Fuzz(func(t *testing.T, data []byte) { checkOutcome(t)(readRTF(data)) })
}

func FuzzDOC(f *testing.F) {
	main, tables := docSample()
	f.Add(main, tables)
	f.Fuzz(func(t *testing.T, main, tables []byte) { checkOutcome(t)(readDOC(main, tables)) })
}

// FuzzOfficeXML puts its input in the body of a DOCX, of an ODT and of a slide.
func FuzzOfficeXML(f *testing.F) {
	f.Add(docxSample, "")
	f.Add(odtSample, `fo:color="#ffffff" fo:font-size="10%"`)
	f.Add(pptxShape(99999, pptxRun(`<a:rPr sz="100"><a:solidFill><a:schemeClr val="bg1"/></a:solidFill></a:rPr>`, "some text"))+"<p:pic/>", "")
	f.Fuzz(func(t *testing.T, body, properties string) {
		w := worker{report: func(reply) {}, ocr: tesseract{looked: true}}
		for _, parts := range []entries{docxParts(body), odtParts(properties, body), pptxParts("bg1", body)} {
			checkOutcome(t)(w.readPackage([]byte(zipOf(t, parts))))
		}
	})
}

// FuzzPages lays out words given as "x y size text", with a blank line between pages, and
// also reads its input as Tesseract's table.
func FuzzPages(f *testing.F) {
	f.Add("70 20 9 Head\n70 100 12 refer\u00ea-\n20 114 9 1\n70 114 12 ncia\n90 114 -2 hidden\n70 800 12 co-\n\n70 20 9 Head\n70 100 12 mit\u00ea.\n300 820 9 2")
	f.Add("1\t1\t0\t0\t0\t0\t0\t0\t600\t800\t-1\t\n4\t1\t1\t1\t1\t0\t9\t9\t90\t9\t-1\t\n" + strings.Repeat("5\t1\t1\t1\t1\t1\t9\t9\t20\t9\t96\tword-\n", 3))
	f.Fuzz(func(t *testing.T, input string) {
		w := worker{report: func(reply) {}, ocr: tesseract{looked: true}}
		var pages []page
		for sheet := range strings.SplitSeq(input, "\n\n") {
			var runs []pdfium.Run
			var hidden []bool
			for row := range strings.Lines(sheet) {
				if cells := strings.Fields(row); len(cells) == 4 {
					number := func(i int) float64 { v, _ := strconv.Atoi(cells[i]); return float64(v) }
					style := &pdfium.Style{Size: max(number(2), 1), Upright: number(2) != 13}
					runs = append(runs, pdfium.Run{Text: cells[3], Spaced: number(2) != 11, Left: number(0), Right: number(0) + 20, Baseline: number(1), Style: style})
					hidden = append(hidden, number(2) < 0)
				}
			}
			p := page{height: 842}
			if p.lines, p.hidden = buildLines(runs, hidden); len(runs)%3 == 2 {
				p.insert(pdfium.Note{Text: runs[0].Text, Box: runs[1].Box()})
			}
			pages = append(pages, p)
		}
		checkOutcome(t)(w.assemble(pages))
		checkOutcome(t)(w.assemble(parseOCR(input, a4Width)))
	})
}

// docSample returns the streams of a Word 97 file that has a field, a footnote, a deleted word
// and white ones.
func docSample() (main, tables []byte) {
	const body, note = "Shown \x13 CODE \x14result\x15\x02 gone some white words end.\r", "\x02A note.\r"
	const textAt, pageAt = 0x220, 0x400
	words := func(values ...int) (list []byte) {
		for _, v := range values {
			list = binary.LittleEndian.AppendUint32(list, uint32(v))
		}
		return list
	}
	main = make([]byte, pageAt+512)
	main[fibVersion] = 0xC1
	copy(main[fibLengths:], words(len(body), len(note)))
	for i, unit := range utf16.Encode([]rune(body + note)) {
		binary.LittleEndian.PutUint16(main[textAt+2*i:], unit)
	}
	at := func(text string) int { return textAt + 2*strings.Index(body, text) }
	copy(main[pageAt:], append(words(at("gone"), at("some"), at(" end")), 0x40, 0x50))
	copy(main[pageAt+0x80:], []byte{3, 0x00, 0x08, 1})
	copy(main[pageAt+0xA0:], []byte{6, 0x70, 0x68, 255, 255, 255, 0})
	main[pageAt+511] = 2
	add := func(index int, parts ...[]byte) {
		table := bytes.Join(parts, nil)
		copy(main[fibTables+8*index:], words(len(tables), len(table)))
		tables = append(tables, table...)
	}
	add(docPieceTable, []byte{2}, words(16, 0, len(body+note)), []byte{0, 0}, words(textAt), []byte{0, 0})
	add(docCharacterTable, words(textAt, pageAt, pageAt/512))
	add(docParagraphTable, words(textAt, pageAt, 0))
	add(docFootnoteTable, words(strings.Index(body, "\x02"), len(body)), []byte{1, 0})
	add(docFootnoteTable+1, words(0, len(note)))
	add(docStyleTable, []byte{4, 0, 1, 0, 4, 0, 20, 0, 0, 0, 0xF1, 0xFF, 1, 0, 'N', 0, 0, 0, 2, 0, 0, 0, 4, 0, 0x43, 0x4A, 24, 0})
	return main, tables
}
