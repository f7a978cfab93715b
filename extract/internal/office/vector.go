package office

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// A vectorPicture is what an EMF, WMF or SVG picture draws. Word makes the first two of text that is
// pasted as a picture, and of any embedded object. Their formats are [MS-EMF] and [MS-WMF].
type vectorPicture struct {
	lines   [][]byte
	bitmaps [][]byte // as BMP files
	unspelt int      // long lines given as a font's glyph numbers, which do not say their letters
	x, y    int      // where the last piece of text ended
}

// readVector reports whether data is such a picture.
func readVector(data []byte) (v vectorPicture, ok bool) {
	const placeable, placeableSize, wmfHeaderWords = 0x9AC6CDD7, 22, 9
	f := field(data)
	if f.u32(0) == placeable {
		f = f.from(placeableSize)
	}
	switch {
	case f.u32(0) == 1 && string(f.part(40, 4)) == " EMF":
		v.readEMF(f)
	case (f.u16(0) == 1 || f.u16(0) == 2) && f.u16(2) == wmfHeaderWords:
		v.readWMF(f.from(2 * wmfHeaderWords))
	case bytes.Contains(data[:min(len(data), 1000)], []byte("<svg")):
		return v, v.readSVG(data)
	default:
		return v, false
	}
	return v, true
}

func (v *vectorPicture) readEMF(rest field) {
	const bitBlt, stretchBlt, stretchDIBits, textOutA, textOutW = 76, 77, 81, 83, 84
	const lineGlyphs = 40
	const glyphIndex, twoAdvances = 0x10, 0x2000
	for len(rest) >= 8 {
		record := rest.part(0, rest.u32(4))
		if len(record) < 8 {
			return
		}
		rest = rest.from(len(record))
		switch kind := record.u32(0); kind {
		case textOutA, textOutW:
			count, options := record.u32(44), record.u32(52)
			text := ansi(record.part(record.u32(48), count))
			if kind == textOutW {
				text = record.part(record.u32(48), 2*count).wide()
			}
			advances, step, width := record.from(record.u32(72)), 4, 0
			if options&twoAdvances != 0 {
				step = 8
			}
			for i := 0; record.u32(72) > 0 && i < min(count, len(advances)); i++ {
				width += advances.u32(step * i)
			}
			if options&glyphIndex == 0 {
				v.write(text, int(int32(record.u32(36))), int(int32(record.u32(40))), width)
			} else if count >= lineGlyphs {
				v.unspelt++
			}
		case bitBlt, stretchBlt, stretchDIBits:
			at := 84
			if kind == stretchDIBits {
				at = 48
			}
			v.addBitmap(record.part(record.u32(at), record.u32(at+4)), record.part(record.u32(at+8), record.u32(at+12)))
		}
	}
}

func (v *vectorPicture) readWMF(rest field) {
	const textOut, extTextOut, dibStretchBlt, stretchDIB, hasRectangle = 0x0521, 0x0A32, 0x0B41, 0x0F43, 6
	for len(rest) >= 6 {
		record := rest.part(0, 2*rest.u32(0))
		if len(record) < 6 {
			return
		}
		rest = rest.from(len(record))
		signed := func(at int) int { return int(int16(record.u16(at))) }
		switch record.u16(4) {
		case textOut:
			count := record.u16(6)
			v.write(ansi(record.part(8, count)), signed(10+count+count%2), signed(8+count+count%2), 0)
		case extTextOut:
			count, at, width := record.u16(10), 14, 0
			if record.u16(12)&hasRectangle != 0 {
				at += 8
			}
			advances := record.part(at+count+count%2, 2*count)
			for i := 0; i < len(advances); i += 2 {
				width += advances.u16(i)
			}
			v.write(ansi(record.part(at, count)), signed(8), signed(6), width)
		case dibStretchBlt:
			v.addPackedBitmap(record.from(26))
		case stretchDIB:
			v.addPackedBitmap(record.from(28))
		}
	}
}

func (v *vectorPicture) readSVG(data []byte) bool {
	root, err := parseXML(bytes.NewReader(data))
	var spell func(n *node)
	spell = func(n *node) {
		if n.name == "text" || n.attr("y") != "" || n.attr("dy") != "" {
			v.lines = append(v.lines, nil)
		}
		v.lines[len(v.lines)-1] = append(v.lines[len(v.lines)-1], n.text...)
		for _, inner := range n.nodes {
			spell(inner)
		}
	}
	for _, text := range root.all("text") {
		spell(text)
	}
	return err == nil
}

func ansi(text field) string {
	decoded, _ := charmap.Windows1252.NewDecoder().Bytes(text) // every byte has a letter
	return string(decoded)
}

// wide reads UTF-16.
func (f field) wide() string {
	units := make([]uint16, len(f)/2)
	for i := range units {
		units[i] = uint16(f.u16(2 * i))
	}
	return string(utf16.Decode(units))
}

// write adds a piece of text, whose width is 0 if it is not known. A word may be drawn in several.
func (v *vectorPicture) write(text string, x, y, width int) {
	if text == "" {
		return
	}
	if len(v.lines) == 0 || y != v.y {
		v.lines = append(v.lines, nil)
	}
	line := &v.lines[len(v.lines)-1]
	if gap := x - v.x; width == 0 || 4*max(gap, -gap)*len(text) > width {
		*line = append(*line, ' ')
	}
	*line, v.x, v.y = append(*line, text...), x+width, y
}

// addPackedBitmap takes a header, a palette and pixels that follow each other.
func (v *vectorPicture) addPackedBitmap(dib field) {
	colours := dib.u32(32)
	if depth := dib.u16(14); colours == 0 && depth <= 8 {
		colours = 1 << depth
	}
	start := dib.u32(0) + 4*colours
	v.addBitmap(dib.part(0, start), dib.from(start))
}

func (v *vectorPicture) addBitmap(header, pixels field) {
	const fileHeader, smallest = 14, 4 << 10
	if len(header) == 0 || len(pixels) < smallest {
		return
	}
	file := []byte("BM")
	for _, number := range []int{fileHeader + len(header) + len(pixels), 0, fileHeader + len(header)} {
		file = binary.LittleEndian.AppendUint32(file, uint32(number))
	}
	v.bitmaps = append(v.bitmaps, append(append(file, header...), pixels...))
}

// isProse tells running text from the labels of a diagram, a formula or a table's cells: it has
// lines of many words.
func (v *vectorPicture) isProse() bool {
	const lineWords, minWords = 6, 15
	total := 0
	for _, line := range v.lines {
		words := 0
		for word := range bytes.FieldsSeq(line) {
			if len(word) > 1 && bytes.ContainsFunc(word, unicode.IsLower) && !bytes.ContainsAny(word, "={}_<>") {
				words++
			}
		}
		if words >= lineWords {
			total += words
		}
	}
	return total >= minWords
}

func (v *vectorPicture) text() string {
	var b compose.Builder
	for _, line := range v.lines {
		b.Write(strings.ToValidUTF8(string(line), "") + " ")
	}
	return b.String()
}
