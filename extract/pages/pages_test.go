package pages_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/extract/internal/libreoffice"
	"github.com/peerdetect/peerdetect/extract/internal/readtest"
	"github.com/peerdetect/peerdetect/extract/pages"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open reads a file as a check does, and opens its pages.
func open(t *testing.T, name string, data []byte) (*pages.Book, string) {
	t.Helper()
	cache := readtest.SharedCache(t)
	reader := extract.NewReader(cache)
	defer reader.Close()
	doc, err := reader.Read(t.Context(), name, data)
	must(t, err)
	book, err := pages.Open(t.Context(), pages.File{Name: name, Data: data, Text: doc.Text, Pages: doc.Pages}, cache)
	must(t, err)
	return book, doc.Text
}

func find(t *testing.T, book *pages.Book, text, words string) (int, pages.Box) {
	t.Helper()
	at := strings.Index(text, words)
	if at < 0 {
		t.Fatalf("%q was not read in %q", words, text)
	}
	return book.Find(at, at+len(words))
}

// inkOf returns the box around all that is drawn on a page.
func inkOf(t *testing.T, book *pages.Book, page int) (ink pages.Box) {
	picture, err := book.Draw(page, int(book.Sizes[page].Width))
	must(t, err)
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y).G < 200 {
				ink = ink.Union(pages.Box{Left: float64(x), Top: float64(y), Right: float64(x + 1), Bottom: float64(y + 1)})
			}
		}
	}
	return ink
}

func checkBox(t *testing.T, got, want pages.Box) {
	t.Helper()
	if want.Area() == 0 || got.Grow(4).Union(want) != got.Grow(4) || want.Grow(4).Union(got) != want.Grow(4) {
		t.Errorf("the words are placed at %v, and drawn at %v", got, want)
	}
}

const sentence = "Herons wait in the shallow water until a fish comes by"

func TestWordsArePlacedWhereTheyAreDrawn(t *testing.T) {
	upright := readtest.PDFOf(readtest.PDFText("", 100, 700, sentence))
	// The replacements are as long as what they replace, so the file's table stays right.
	withBox := func(entries string) string {
		return strings.Replace(upright, "/Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]", fmt.Sprintf("%-45s", entries), 1)
	}
	for name, test := range map[string]struct {
		pdf   string
		turns int
	}{
		"upright":       {upright, 0},
		"cropped":       {withBox("/Type/Page/MediaBox[50 300 500 800]"), 0},
		"rotated":       {withBox("/Type/Page/MediaBox[0 0 595 842]/Rotate 90"), 1},
		"upside down":   {withBox("/Type/Page/MediaBox[0 0 595 842]/Rotate 180"), 2},
		"sideways text": {readtest.PDFOf(readtest.PDFText("0 1 -1 0 300 100 Tm", 0, 0, sentence)), 3},
	} {
		t.Run(name, func(t *testing.T) {
			book, text := open(t, "a.pdf", []byte(test.pdf))
			_, box := book.Find(0, len(text))
			checkBox(t, box, inkOf(t, book, 0))
			if lines, err := book.Lines(0); err != nil || len(lines) != 1 || lines[0].Turns != test.turns {
				t.Errorf("got %+v, %v", lines, err)
			}
		})
	}
}

func TestRepeatedAndBrokenWordsKeepTheirOwnPlaces(t *testing.T) {
	page := readtest.PDFText("", 72, 700, sentence+".", "The second line ends in a hyphen-", "ated word, and then it repeats:", sentence+".")
	book, text := open(t, "a.pdf", []byte(readtest.PDFOf(page, page)))
	var placed []string
	for number := range book.Sizes {
		lines, err := book.Lines(number)
		must(t, err)
		for _, line := range lines {
			found, box := book.Find(line.Start, line.End)
			if found != number || box != line.Box {
				t.Errorf("%q of page %d is found on page %d at %v", text[line.Start:line.End], number, found, box)
			}
			placed = append(placed, text[line.Start:line.End])
		}
	}
	if got, want := strings.Join(strings.Fields(strings.Join(placed, "")), ""), strings.Join(strings.Fields(text), ""); got != want && strings.ReplaceAll(got, "--", "-") != want {
		t.Errorf("the lines have %q of %q", placed, text)
	}
}

func TestAScanHasTheBoxesThatOCRFinds(t *testing.T) {
	testkit.Program(t, "tesseract")
	source, _ := open(t, "a.pdf", []byte(readtest.PDFOf(readtest.PDFText("", 100, 700, sentence))))
	picture, err := source.Draw(0, 1240)
	must(t, err)
	var scan bytes.Buffer
	must(t, png.Encode(&scan, picture.SubImage(image.Rect(0, 0, 1240, 500))))
	book, text := open(t, "a.png", scan.Bytes())
	_, box := book.Find(0, len(text))
	checkBox(t, box, inkOf(t, book, 0))
}

func TestASidewaysScanHasSidewaysLines(t *testing.T) {
	testkit.Program(t, "tesseract")
	lines := []string{sentence, "and then they strike faster than the eye can follow.", "Their nests are built high in the trees near the river,",
		"where many pairs return together in every spring", "to raise their young far away from foxes and people.", "By the autumn most of them have flown to the coast."}
	source, _ := open(t, "a.pdf", []byte(readtest.PDFOf(readtest.PDFText("0 -1 1 0 300 800 Tm", 0, 0, lines...))))
	picture, err := source.Draw(0, 1654)
	must(t, err)
	var scan bytes.Buffer
	must(t, png.Encode(&scan, picture.SubImage(image.Rect(0, 0, 1654, 1100))))
	book, _ := open(t, "a.png", scan.Bytes())
	placed, err := book.Lines(0)
	must(t, err)
	var box pages.Box
	for _, line := range placed {
		if box = box.Union(line.Box); line.Turns != 1 {
			t.Errorf("a line is turned %d times", line.Turns)
		}
	}
	checkBox(t, box, inkOf(t, book, 0))
}

func TestAnOfficeFileIsLaidOutWithoutFollowingItsLinks(t *testing.T) {
	testkit.Program(t, "soffice")
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	file := `<?xml version="1.0"?><office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
		xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
		xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"
		office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text>
		<text:p><draw:frame svg:width="2cm" svg:height="2cm"><draw:image xlink:href="` + server.URL + `/a.png" xlink:type="simple"/></draw:frame></text:p>
		<text:section text:name="s"><text:section-source xlink:href="` + server.URL + `/a.odt"/><text:p>Linked.</text:p></text:section>
		<text:p>` + testkit.Prose(1, 1500) + `</text:p><text:p>` + sentence + `</text:p></office:text></office:body></office:document>`
	readtest.SharedCache(t)
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	book, text := open(t, "a.fodt", []byte(strings.ReplaceAll(file, "\n\t\t", " ")))
	if page, box := find(t, book, text, sentence); page == 0 || page != len(book.Sizes)-1 || distance(box.Bottom, inkOf(t, book, page).Bottom) > 3 {
		t.Errorf("the last line is on page %d of %d, at %v", page, len(book.Sizes), box)
	}
	if left, _ := os.ReadDir(temporary); requests.Load() > 0 || len(left) > 0 {
		t.Errorf("LibreOffice made %d requests, and left %v", requests.Load(), left)
	}
}

func distance(a, b float64) float64 { return max(a-b, b-a) }

func TestWhatHasNoPagesSaysWhy(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for data, want := range map[string]error{
		sentence:                     pages.ErrNoPages,
		"%PDF-1.4\n1 0 obj\n<<":      reason.ErrDamaged,
		`{\rtf1 ` + sentence + "}":   libreoffice.ErrAbsent,
		"\x89PNG\r\n\x1a\n\x00\x00…": pages.ErrNoPages,
	} {
		if _, err := pages.Open(t.Context(), pages.File{Name: "a", Data: []byte(data)}, readtest.SharedCache(t)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", data, err, want)
		}
	}
}

func TestABookEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	book, err := pages.Open(ctx, pages.File{Data: []byte(readtest.PDFOf("")), Pages: []int{0}}, readtest.SharedCache(t))
	must(t, err)
	if picture, err := book.Draw(0, 1<<20); err != nil || len(picture.Pix) > 50e6 {
		t.Errorf("a huge drawing was not made smaller: %v", err)
	}
	cancel()
	if _, err := book.Draw(0, 100); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheBoxesOfSkewedLinesStayLow(t *testing.T) {
	var lines []string
	for i := range 6 { // PDFium takes equal lines that overlap for one
		lines = append(lines, fmt.Sprint(i, " herons hunt fish in the clear shallow waters of the lake"))
	}
	book, _ := open(t, "a.pdf", []byte(readtest.PDFOf(readtest.PDFText("1 0.03 -0.03 1 72 700 Tm", 0, 0, lines...))))
	placed, err := book.Lines(0)
	if err != nil || len(placed) < 6 {
		t.Fatalf("got %v, %v", placed, err)
	}
	for _, line := range placed {
		if height := line.Box.Bottom - line.Box.Top; height > 12 { // the size of the type
			t.Errorf("a box is %.1f points tall", height)
		}
	}
}
