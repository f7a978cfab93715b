package office

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/paged"
	"github.com/peerdetect/peerdetect/extract/reason"
)

var proseLines = []string{"the river carries every stone down to the", "harbour where nobody counts them any more and", "the old boats wait for another morning tide"}

// labelled stands in for OCR: a picture is "prose:" and its text, or else shows none.
type labelled struct{}

func (labelled) ReadFigure(data []byte, _ float64) paged.Figure {
	_, text, prose := strings.Cut(string(data), "prose:")
	return paged.Figure{Prose: prose, Text: strings.Trim(strings.ToValidUTF8(text, ""), "\x00")}
}

func (labelled) ReadPictures([]string, func(string) []byte) (*compose.Document, error) {
	return nil, reason.ErrNeedsOCR
}

func (labelled) ReadPDF([]byte, string) (*compose.Document, error) { return nil, reason.ErrPassword }

func sampleReader() Reader { return Reader{Allow: func(uint64) {}, Pages: labelled{}} }

func packed[T uint16 | uint32](values ...T) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // which takes any list of such numbers
	return string(data)
}

// emfOf draws each line in two pieces, which part in the middle of a word.
func emfOf(lines ...string) string {
	file := packed[uint32](1, 44, 0, 0, 0, 0, 0, 0, 0, 0) + " EMF"
	for y, line := range lines {
		for x, piece := range []string{line[:2], line[2:]} {
			n := uint32(len(piece))
			file += packed(84, 76+6*n, 0, 0, 0, 0, 0, 0, 0, uint32(20*x), uint32(y), n, 76, 0, 0, 0, 0, 0, 76+2*n) +
				packed(utf16.Encode([]rune(piece))...) + strings.Repeat(packed[uint32](10), len(piece))
		}
	}
	return file
}

func emfOfBitmap(pixels string) string {
	n := uint32(len(pixels))
	return emfOf() + packed(81, 120+n, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 80, 40, 120, n, 0, 0, 0, 0) + strings.Repeat("\x00", 40) + pixels
}

func wmfOf(lines ...string) string {
	file := packed[uint16](1, 9, 0x300, 0, 0, 0, 0, 0, 0)
	for y, line := range lines {
		line += strings.Repeat(" ", len(line)%2)
		file += packed(uint32(6+len(line)/2)) + packed(0x0521, uint16(len(line))) + line + packed(uint16(y), 0)
	}
	return file
}

func svgOf(lines ...string) string {
	return `<svg><text><tspan dy="9">` + strings.Join(lines, `</tspan><tspan dy="9">`) + `</tspan></text></svg>`
}

func savedPageOf(page string) string {
	return "MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n--b\r\nContent-Type: text/html\r\n" +
		"Content-Transfer-Encoding: quoted-printable\r\n\r\n" + strings.ReplaceAll(page, "e", "=65") + "\r\n--b--\r\n"
}

// blipOf returns the record in which a DOC keeps a PNG.
func blipOf(picture string) string {
	return packed[uint16](0x6E00, 0xF01E) + packed(uint32(17+len(picture))) + strings.Repeat("\x00", 17) + picture
}

// compoundOf returns a compound file with one stream, of 4,096 bytes: a header, the table of
// sectors, the directory and the stream.
func compoundOf(name, content string) string {
	const none, end = 0xFFFFFFFF, 0xFFFFFFFE
	pad := func(text string, size int, with string) string { return text + strings.Repeat(with, size-len(text)) }
	entry := func(name string, kind uint16, child, start, size uint32) string {
		return pad(packed(utf16.Encode([]rune(name))...), 64, "\x00") + packed(uint16(2*len(name)+2), 0x100|kind) +
			pad(packed(none, none, child), 48, "\x00") + packed(start, size, 0)
	}
	return fmt.Sprint(
		pad(pad(oleMagic, 24, "\x00")+packed[uint16](0x3E, 3, 0xFFFE, 9, 6, 0, 0, 0)+packed[uint32](0, 1, 1, 0, 4096, end, 0, end, 0, 0), 512, "\xff"),
		pad(packed[uint32](0xFFFFFFFD, end, 3, 4, 5, 6, 7, 8, 9, end), 512, "\xff"),
		pad(entry("Root Entry", 5, 1, end, 0)+entry(name, 2, none, 2, 4096), 512, "\x00"),
		pad(content, 4096, " "))
}
