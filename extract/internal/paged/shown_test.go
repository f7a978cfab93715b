package paged_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/extract/internal/paged"
	"github.com/peerdetect/peerdetect/extract/internal/readtest"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

func inFalseFont() string { return readtest.PDFText("/G 12 Tf", 70, 600, linesOf(copiedProse)...) }

func swapping(from, to string) func(rune) rune {
	return func(r rune) rune {
		if i := strings.IndexRune(from, r); i >= 0 {
			return []rune(to)[i]
		}
		return r
	}
}

// A disguise shows copiedProse on its last page, and gives something else or nothing for it.
type disguise struct {
	pdfSample
	// subtle ones are noticed only with OCR.
	subtle bool
}

func disguises(t *testing.T) map[string]disguise {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	picture, falseLayer := pictureOf(t, copiedProse, falseProse)
	falseFont := func(says func(rune) rune) pdfSample {
		return pdfSample{pages: []string{typed(), typed() + inFalseFont()}, says: says}
	}
	pictured := func(content string) pdfSample { return pdfSample{pages: []string{typed() + content}, picture: picture} }
	var strips string
	for y := 500; y < 620; y += 10 {
		strips += fmt.Sprintf("q 70 %d 460 10 re W n %s Q ", y, placed)
	}
	return map[string]disguise{
		"one font shuffled":       {pdfSample: falseFont(swapping(alphabet, "qwertyuiopasdfghjklzxcvbnm"))},
		"one font, vowels only":   {pdfSample: falseFont(swapping("aeo", "eoa"))},
		"one font gives spaces":   {pdfSample: falseFont(func(rune) rune { return ' ' })},
		"one font gives Hebrew":   {falseFont(swapping(alphabet, "אבגדהוזחטיכלמנסעפצקרשתךםןף")), true},
		"layer in the same boxes": {pictured(placed + falseLayer), true},
		"text under a picture":    {pdfSample: pictured(readtest.PDFText("17 TL", 74, 600, linesOf(falseProse)...) + placed)},
		"picture in a form":       {pdfSample: pictured("q 1 0 0 1 70 500 cm /Form Do Q")},
		"picture in strips":       {pdfSample: pictured(strips)},
		"picture as a stamp":      {pdfSample: pdfSample{pages: []string{typed()}, picture: picture, stamp: true}},
		"picture as a page":       {pdfSample: pdfSample{pages: []string{typed(), placed}, picture: picture}},
		"captioned picture":       {pdfSample: pictured(placed + readtest.PDFText("", 70, 480, "Figure 1: Bread"))},
		"picture in a long text":  {pdfSample: pdfSample{pages: append(slices.Repeat([]string{readtest.PDFText("", 70, 600, linesOf(typedProse)...)}, 30), typed()+placed), picture: picture}},
		"outlines in one shape":   {pdfSample: pictured(outlinesOf(t, copiedProse))},
	}
}

func unreadPages(doc *extract.Document) (pages []int) {
	for _, flag := range readtest.FlagsOf(doc, extract.PagesWithoutText) {
		if flag.Text == "" {
			pages = append(pages, flag.Page)
		}
	}
	return slices.Compact(pages)
}

func TestWithoutOCRTheDisguisedPageIsUnread(t *testing.T) {
	t.Setenv("PATH", "")
	r := newReader(t)
	for name, d := range disguises(t) {
		if d.subtle {
			continue
		}
		doc := readtest.MustRead(t, r, "", d.bytes())
		if !slices.Equal(unreadPages(doc), []int{len(d.pages)}) || shareRead(doc.Text, typedProse) < 1 {
			t.Errorf("%s: flags %+v: %q", name, doc.Flags, doc.Text)
		}
		if advice := r.Advice(doc); strings.HasPrefix(name, "picture") && advice.FirstCode() != "pictures-need-ocr" {
			t.Errorf("%s: advice %v", name, advice)
		}
	}
}

func TestActualTextGivesWayToWhatIsDrawn(t *testing.T) {
	t.Setenv("PATH", "")
	claims, lines := strings.Fields(falseProse), linesOf(copiedProse)
	for i, l := range lines {
		lines[i] = ""
		for word := range strings.FieldsSeq(l) {
			lines[i] += fmt.Sprintf(") Tj /Span<</ActualText(%s)>>BDC (%s) Tj EMC ( ", claims[0], word)
			claims = claims[1:]
		}
	}
	doc := readtest.MustRead(t, newReader(t), "", pdfSample{pages: []string{typed() + readtest.PDFText("", 70, 600, lines...)}}.bytes())
	hidden := readtest.FlagsOf(doc, extract.HiddenText)
	if readtest.Flat(doc.Text) != readtest.Flat(typedProse+" "+copiedProse) || len(hidden) != 1 || hidden[0].Text+" "+strings.Join(claims, " ") != readtest.Flat(falseProse) {
		t.Errorf("flags %+v: %q", doc.Flags, doc.Text)
	}
}

const program = `func total(items []Item) (sum int) {
    for _, item := range items {
        sum += item.Price * item.Count
    }
    return sum
}`

func TestHonestPagesRaiseNothing(t *testing.T) {
	code, _ := pictureOf(t, program, "")
	scan, layer := pictureOf(t, copiedProse, copiedProse)
	ligatures := strings.NewReplacer("th", ") Tj /Span<</ActualText(th)>>BDC (#) Tj EMC (").Replace(copiedProse)
	diagram := strings.Repeat("70 300 50 20 re S ", 25) + readtest.PDFText("", 700, 300, "Send order", "Check stock", "Ship goods")
	samples := map[string]pdfSample{
		"photograph":      {pages: []string{typed() + placed, "q 595 0 0 842 0 0 cm /P Do Q"}, picture: photograph()},
		"picture of code": {pages: []string{typed() + placed}, picture: code},
		"layer of OCR":    {pages: []string{typed() + placed + layer}, picture: scan},
		"ligatures":       {pages: []string{typed() + readtest.PDFText("", 70, 600, linesOf(ligatures)...)}},
		"capitals": {
			pages: []string{typed() + readtest.PDFText("/G 9 Tf", 70, 600, linesOf(strings.ToUpper(copiedProse))...)},
			says:  func(r rune) rune { return []rune(strings.ToLower(string(r)))[0] },
		},
		"cropped diagram": {pages: []string{typed() + diagram}},
	}
	check := func(t *testing.T) {
		r := newReader(t)
		for name, sample := range samples {
			doc := readtest.MustRead(t, r, "", sample.bytes())
			if doc.OCR || len(doc.Flags) > 0 || name == "ligatures" && shareRead(doc.Text, copiedProse) < 1 {
				t.Errorf("%s: OCR %v, flags %+v: %q", name, doc.OCR, doc.Flags, doc.Text)
			}
		}
	}
	t.Run("with OCR", func(t *testing.T) { testkit.Program(t, "tesseract"); check(t) })
	t.Run("without", func(t *testing.T) { t.Setenv("PATH", ""); check(t) })
}

func TestPagesOfWritingAfterACoverAreUnread(t *testing.T) {
	t.Setenv("PATH", "")
	verses, _ := pictureOf(t, "Bread was the measure of every wage in the ports\nfor a sailor\nwho came home with copper in his bag\nand could not\nchange it there, though he tried at every door\nin the town", "")
	sheet := "q 460 0 0 120 70 300 cm /P Do Q " + placed
	doc := readtest.MustRead(t, newReader(t), "", pdfSample{pages: []string{typed(), sheet}, picture: verses}.bytes())
	if !slices.Equal(unreadPages(doc), []int{2}) {
		t.Errorf("flags %+v", doc.Flags)
	}
}

func TestWedgesInWordsAreSeenThrough(t *testing.T) {
	t.Setenv("PATH", "")
	r := newReader(t)
	inside := func(wedge string) string {
		return strings.NewReplacer("ou", "o"+wedge+"u", "er", "e"+wedge+"r", "th", "t"+wedge+"h").Replace(copiedProse)
	}
	between := func(wedge string) string { return strings.ReplaceAll(copiedProse, " ", wedge) }
	for name, c := range map[string]struct{ text, flag string }{
		"tiny spaces":         {inside(") Tj /F 1 Tf ( ) Tj /F 12 Tf ("), extract.ReplacedCharacters},
		"squeezed spaces":     {inside(") Tj 10 Tz ( ) Tj 100 Tz ("), extract.ReplacedCharacters},
		"hair spaces":         {inside(") Tj /G 5 Tf ( ) Tj /F 12 Tf ("), extract.ReplacedCharacters},
		"squeezed letters":    {inside(") Tj 2 Tz (x) Tj 100 Tz ("), extract.HiddenText},
		"transparent letters": {between(") Tj /Clear gs (i) Tj /Solid gs ("), extract.HiddenText},
		"pale letters":        {between(") Tj 0.88 g (i) Tj 0 g ("), extract.HiddenText},
	} {
		sample := pdfSample{pages: []string{readtest.PDFText("", 70, 600, linesOf(c.text)...)}, says: swapping(" ", "\u200a")}
		doc := readtest.MustRead(t, r, "", sample.bytes())
		if readtest.Flat(doc.Text) != readtest.Flat(copiedProse) || len(doc.Flags) != 1 || doc.Flags[0].Kind != c.flag {
			t.Errorf("%s: flags %+v: %q", name, doc.Flags, doc.Text)
		}
	}
}

func TestDropCapitalsJoinTheirWord(t *testing.T) {
	r := newReader(t)
	for _, c := range []struct{ initial, rest, want string }{
		{"B", "read was the measure", "Bread was the measure"},
		{"A", "lthough it was the measure", "Although it was the measure"},
		{"A", "wage was the measure", "A wage was the measure"},
	} {
		initial := readtest.PDFText("/F 44 Tf", 70, 572, c.initial)
		body := readtest.PDFText("", 102, 600, c.rest, "of every wage in the port", "and all along the coast")
		for _, content := range []string{initial + body, body + initial} {
			if doc := readtest.MustRead(t, r, "", []byte(readtest.PDFOf(content))); readtest.Flat(doc.Text) != c.want+" of every wage in the port and all along the coast" {
				t.Errorf("got %q", doc.Text)
			}
		}
	}
}

func TestFigures(t *testing.T) {
	prose, _ := pictureOf(t, copiedProse, "")
	code, _ := pictureOf(t, program, "")
	dark := image.NewGray(prose.Rect)
	for i, level := range prose.Pix {
		dark.Pix[i] = 220 - level/4*3
	}
	check := func(t *testing.T, least float64) {
		r := paged.NewReader(readtest.Unsupervised{})
		for _, picture := range []*image.Gray{prose, dark} {
			if f := r.ReadFigure(encode(t, picture), 400); !f.Prose || shareRead(f.Text, copiedProse) < least {
				t.Errorf("prose gave %+v", f)
			}
		}
		for name, data := range map[string][]byte{"code": encode(t, code), "photograph": encode(t, photograph()), "no picture": []byte("list.txt")} {
			if f := r.ReadFigure(data, 400); f.Prose {
				t.Errorf("%s gave %+v", name, f)
			}
		}
	}
	t.Run("with OCR", func(t *testing.T) { testkit.Program(t, "tesseract"); check(t, 0.9) })
	t.Run("without", func(t *testing.T) { t.Setenv("PATH", ""); check(t, 0) })
}
