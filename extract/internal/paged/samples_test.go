package paged_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/peerdetect/peerdetect/extract/internal/readtest"
)

// Three passages, each of six lines, that share no wording.
const (
	typedProse = `When the river rose that spring, the people of the valley moved their
cattle to the upper fields and waited for news from the town. Nobody
could remember a year in which the water had come so early, and the
older farmers said that the bridge would not hold for another week.
The council met twice in the school and agreed on nothing at all, so
each family made plans of its own and kept them from the others.`
	copiedProse = `Bread was the measure of every wage in the northern ports, because a
sailor who came home with copper could not always exchange it there.
Merchants therefore kept large ovens beside their warehouses and paid
part of each debt in loaves, which were stamped with a private mark.
This habit lasted until the harbour banks began to print paper notes
that shopkeepers along the whole coast were willing to accept again.`
	falseProse = `Our garden has three apple trees that were planted by a neighbour who
left the village long before we arrived with our boxes and our dog.
In autumn we gather what falls during the night and carry it indoors,
where it is sorted into baskets for cooking, for keeping and for gifts.
Most visitors take some away with them, although very few of them ask
which kind it might be or how much work the pruning takes in winter.`
)

func linesOf(prose string) []string { return strings.Split(prose, "\n") }

// typed draws the passage that every sample has at the top of its page.
func typed() string { return readtest.PDFText("", 70, 780, linesOf(typedProse)...) }

// A pdfSample is a PDF in which /F is Helvetica, /G is Helvetica with a map of its own, /P is a
// picture and /Form draws it.
type pdfSample struct {
	pages   []string
	says    func(drawn rune) rune // the map of /G
	picture *image.Gray
	stamp   bool // /Form is also pasted over each page
}

func (s pdfSample) bytes() []byte {
	stream := func(keys, data string) string {
		return fmt.Sprintf("<<%s/Length %d>>stream\n%s\nendstream", keys, len(data), data)
	}
	var pairs strings.Builder
	for r := ' '; r <= 'z' && s.says != nil; r++ {
		fmt.Fprintf(&pairs, "1 beginbfchar <%02X> <%04X> endbfchar\n", r, s.says(r))
	}
	if s.picture == nil {
		s.picture = image.NewGray(image.Rect(0, 0, 1, 1))
	}
	const helvetica = "/Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"
	const resources = "/Resources<</Font<</F 3 0 R/G 4 0 R>>/XObject<</P 6 0 R/Form 7 0 R>>/ExtGState<</Clear<</ca 0>>/Solid<</ca 1>>>>>>"
	size := s.picture.Rect.Size()
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>", "", "<<" + helvetica + ">>", "<<" + helvetica + "/ToUnicode 5 0 R>>",
		stream("", "begincmap 1 begincodespacerange <00> <FF> endcodespacerange\n"+pairs.String()+"endcmap"),
		stream(fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8", size.X, size.Y), string(s.picture.Pix)),
		stream("/Subtype/Form/BBox[0 0 460 120]/Resources<</XObject<</P 6 0 R>>>>", "460 0 0 120 0 0 cm /P Do"),
	}
	var kids, stamps string
	if s.stamp {
		stamps = "/Annots[<</Subtype/Stamp/Rect[70 500 530 620]/AP<</N 7 0 R>>>>]"
	}
	for _, content := range s.pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]%s%s/Contents %d 0 R>>", resources, stamps, len(objects)+2), stream("", content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(s.pages))
	file := []byte("%PDF-1.4\n") // PDFium finds the objects without a table
	for i, object := range objects {
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return append(file, "trailer\n<</Root 1 0 R>>\n%%EOF\n"...)
}

// A picture is 460 by 120 points, which placed shows at 70, 500.
const (
	placed = "q 460 0 0 120 70 500 cm /P Do Q "
	zoom   = 2
)

func regular(t *testing.T) *sfnt.Font {
	t.Helper()
	f, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func blank() *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, 460*zoom, 120*zoom))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	return picture
}

// pictureOf draws lines of 12-point type. It also returns a layer of OCR for the placed picture,
// which puts the words of layer, in turn, exactly over the drawn ones.
func pictureOf(t *testing.T, text, layer string) (picture *image.Gray, content string) {
	t.Helper()
	face, err := opentype.NewFace(regular(t), &opentype.FaceOptions{Size: 12 * zoom, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	picture = blank()
	pen, words := font.Drawer{Dst: picture, Src: image.Black, Face: face}, strings.Fields(layer)
	for i, l := range linesOf(text) {
		pen.Dot = fixed.P(4*zoom, (20+17*i)*zoom)
		for word := range strings.SplitSeq(l, " ") {
			if left, width := pen.Dot.X.Round(), pen.MeasureString(word).Round(); len(words) > 0 {
				stretch := 100 * width / pen.MeasureString(words[0]).Round()
				content += readtest.PDFText(fmt.Sprint(stretch, " Tz 3 Tr"), 70+left/zoom, 600-17*i, words[0]+" ")
				words = words[1:]
			}
			pen.DrawString(word + " ")
		}
	}
	return picture, content
}

func photograph() *image.Gray {
	picture, random := blank(), rand.New(rand.NewPCG(16, 16))
	for range 3000 {
		x, y := random.IntN(460*zoom), random.IntN(120*zoom)
		patch := image.Rect(x, y, x+2+random.IntN(30), y+2+random.IntN(30))
		draw.Draw(picture, patch, image.NewUniform(color.Gray{Y: uint8(random.IntN(256))}), image.Point{}, draw.Src)
	}
	return picture
}

func encode(t *testing.T, picture image.Image) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// outlinesOf draws a passage as one filled shape.
func outlinesOf(t *testing.T, prose string) string {
	t.Helper()
	f, size := regular(t), fixed.I(12)
	var path strings.Builder
	for i, l := range linesOf(prose) {
		x := fixed.I(70)
		for _, r := range l {
			glyph, _ := f.GlyphIndex(nil, r) // the font has all of ASCII
			segments, _ := f.LoadGlyph(nil, glyph, size, nil)
			at := func(p fixed.Point26_6) string {
				return fmt.Sprintf("%.2f %.2f ", float64(x+p.X)/64, float64(600-17*i)-float64(p.Y)/64)
			}
			for _, s := range segments {
				path.WriteString(map[sfnt.SegmentOp]string{
					sfnt.SegmentOpMoveTo: at(s.Args[0]) + "m ", sfnt.SegmentOpLineTo: at(s.Args[0]) + "l ",
					sfnt.SegmentOpQuadTo: at(s.Args[0]) + at(s.Args[1]) + "v ",
				}[s.Op])
			}
			advance, _ := f.GlyphAdvance(nil, glyph, size, font.HintingNone)
			x += advance
		}
	}
	return path.String() + "f "
}

// shareRead returns the share of a passage's pairs of words that a text has.
func shareRead(text, prose string) float64 {
	words, found := strings.Fields(prose), 0
	text = readtest.Flat(text)
	for i := range len(words) - 1 {
		if strings.Contains(text, words[i]+" "+words[i+1]) {
			found++
		}
	}
	return float64(found) / float64(len(words)-1)
}
