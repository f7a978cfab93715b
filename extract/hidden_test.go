package extract

import (
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/extract/internal/readtest"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

const (
	shownBefore, shownAfter = "The copied sentence ", "goes on here."
	filler                  = "unseen words that dilute "
)

func inDOCX(t *testing.T, properties string) string {
	return testkit.ZipOf(t, readtest.DOCXParts("<w:p>"+readtest.DOCXRun("", shownBefore)+readtest.DOCXRun(properties, filler)+readtest.DOCXRun("", shownAfter)+"</w:p>"))
}

func inODT(t *testing.T, properties string) string {
	return testkit.ZipOf(t, readtest.ODTParts(properties, `<text:p>`+shownBefore+`<text:span text:style-name="T">`+filler+`</text:span>`+shownAfter+`</text:p>`))
}

func inRTF(words string) string {
	return `{\rtf1{\colortbl;\red255\green255\blue255;\red0\green0\blue90;}` + shownBefore + `{` + words + ` ` + filler + `}` + shownAfter + `}`
}

func inHTML(attributes string) string {
	return `<style>.x { color: #FFF }</style><p>` + shownBefore + `<span ` + attributes + `>` + filler + `</span>` + shownAfter
}

func inPPTX(t *testing.T, background, under, properties string) string {
	return testkit.ZipOf(t, readtest.PPTXParts(background, under+readtest.PPTXShape(0, readtest.PPTXRun("", shownBefore)+readtest.PPTXRun(properties, filler)+readtest.PPTXRun("", shownAfter))))
}

// inPDF draws the filler at x, with other operators before and after it.
func inPDF(under, state string, x int, over string) string {
	return readtest.PDFOf(under + readtest.PDFText("", 70, 700, shownBefore) + readtest.PDFText(state, x, 686, filler) + over + readtest.PDFText("", 70, 672, shownAfter))
}

const slideWhite = `<a:rPr><a:solidFill><a:schemeClr val="bg1"/></a:solidFill></a:rPr>`

func TestHiddenTextIsFlaggedAndLeftOut(t *testing.T) {
	r := newReader(t)
	for name, data := range map[string]string{
		"docx white":       inDOCX(t, `<w:color w:val="FEFEFE"/>`),
		"docx tiny":        inDOCX(t, `<w:sz w:val="2"/>`),
		"docx vanished":    inDOCX(t, `<w:vanish/>`),
		"docx red on red":  inDOCX(t, `<w:color w:val="FF0000"/><w:shd w:val="clear" w:fill="FF0000"/>`),
		"odt white":        inODT(t, `fo:color="#ffffff"`),
		"odt tiny":         inODT(t, `fo:font-size="10%"`),
		"odt hidden":       inODT(t, `text:display="none"`),
		"rtf white":        inRTF(`\cf1`),
		"rtf tiny":         inRTF(`\fs2`),
		"rtf hidden":       inRTF(`\v`),
		"html class":       inHTML(`class="x"`),
		"html tiny":        inHTML(`style="font-size:0"`),
		"html hidden":      inHTML(`style="display: none"`),
		"html off page":    inHTML(`style="position:absolute;left:-9999px"`),
		"pptx white":       inPPTX(t, "bg1", "", slideWhite),
		"pptx tiny":        inPPTX(t, "bg1", "", `<a:rPr sz="100"/>`),
		"pptx off slide":   testkit.ZipOf(t, readtest.PPTXParts("bg1", readtest.PPTXShape(0, readtest.PPTXRun("", shownBefore))+readtest.PPTXShape(20000, readtest.PPTXRun("", filler))+readtest.PPTXShape(0, readtest.PPTXRun("", shownAfter)))),
		"pdf white":        inPDF("", "1 g", 70, ""),
		"pdf white, ruled": inPDF("70 100 m 500 100 l S ", "0 0 0 0 k", 70, ""),
		"pdf tiny":         inPDF("", "/F 1 Tf", 70, ""),
		"pdf shrunk":       inPDF("", "0.1 0 0 0.1 70 620 Tm", 0, ""),
		"pdf unpainted":    inPDF("", "3 Tr", 70, ""),
		"pdf off page":     inPDF("", "", 700, ""),
		"pdf covered":      inPDF("", "", 70, "q 1 g 60 682 300 15 re f Q "),
	} {
		doc := readtest.MustRead(t, r, "", []byte(data))
		if readtest.Flat(doc.Text) != shownBefore+shownAfter {
			t.Errorf("%s: text %q", name, doc.Text)
		}
		flags := readtest.FlagsOf(doc, HiddenText)
		if len(flags) != 1 || flags[0].Text != strings.TrimSpace(filler) || readtest.Flat(doc.Text[flags[0].Offset:]) != shownAfter || flags[0].Page != len(doc.Pages) {
			t.Errorf("%s: flags %+v", name, doc.Flags)
		}
	}
}

func TestWhiteOnDarkIsHonest(t *testing.T) {
	r := newReader(t)
	for name, data := range map[string]string{
		"docx":            inDOCX(t, `<w:color w:val="FFFFFF"/><w:highlight w:val="darkBlue"/>`),
		"odt":             inODT(t, `fo:color="#ffffff" fo:background-color="#000080"`),
		"rtf":             inRTF(`\cf1\highlight2`),
		"html":            inHTML(`class="x" style="background: navy"`),
		"pptx dark theme": inPPTX(t, "tx1", "", slideWhite),
		"pptx picture":    inPPTX(t, "bg1", "<p:pic/>", slideWhite),
		"pdf shape":       inPDF("q 0.2 g 60 682 300 15 re f Q ", "1 g", 70, ""),
		"pdf picture":     inPDF("q 300 0 0 15 60 682 cm /P Do Q ", "1 g", 70, ""),
	} {
		if doc := readtest.MustRead(t, r, "", []byte(data)); readtest.Flat(doc.Text) != shownBefore+filler+shownAfter || len(doc.Flags) > 0 {
			t.Errorf("%s: %q, flags %+v", name, doc.Text, doc.Flags)
		}
	}
}

func TestWhiteQuotationMarksAreHiddenOnAnyBackground(t *testing.T) {
	r, opening, closing := newReader(t), readtest.PPTXRun(slideWhite, "“"), readtest.PPTXRun(slideWhite, "”")
	for look, want := range map[string]string{"": "He wrote these words today", slideWhite: "He wrote “these words” today"} {
		runs := readtest.PPTXRun(look, "He wrote ") + opening + readtest.PPTXRun(look, "these words") + closing + readtest.PPTXRun(look, " today")
		doc := readtest.MustRead(t, r, "", []byte(testkit.ZipOf(t, readtest.PPTXParts("bg1", "<p:pic/>"+readtest.PPTXShape(0, runs)))))
		if readtest.Flat(doc.Text) != want || (len(readtest.FlagsOf(doc, HiddenText)) > 0) != (look == "") {
			t.Errorf("%q, flags %+v", doc.Text, doc.Flags)
		}
	}
}

func TestHiddenLettersDoNotBreakWords(t *testing.T) {
	const sentence = "every single word stays whole"
	words := strings.Fields(sentence)
	inside := func(wedge string) string {
		return strings.NewReplacer("er", "e"+wedge+"r", "ng", "n"+wedge+"g", "ol", "o"+wedge+"l").Replace(sentence)
	}
	r := newReader(t)
	for name, data := range map[string]string{
		"white for spaces": "<p>" + strings.Join(words, `<font color="white">x</font>`),
		"tiny in words":    "<p>" + inside(`<b style="font-size:1px">x</b>`),
		"pdf white":        readtest.PDFOf(readtest.PDFText("", 70, 700, strings.Join(words, ") Tj 1 g (x) Tj 0 g ("))),
		"pdf tiny":         readtest.PDFOf(readtest.PDFText("", 70, 700, inside(") Tj /F 2 Tf (xyz) Tj /F 12 Tf ("))),
	} {
		if doc := readtest.MustRead(t, r, "", []byte(data)); doc.Text != sentence || len(readtest.FlagsOf(doc, HiddenText)) != 1 {
			t.Errorf("%s: %q, flags %+v", name, doc.Text, doc.Flags)
		}
	}
}
