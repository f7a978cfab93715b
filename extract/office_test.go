package extract

import (
	"strings"
	"testing"
)

// Each sample has a field, a footnote, a deleted word and white ones.
const (
	docxSample = `<w:p><w:r><w:t>Shown </w:t><w:fldChar w:fldCharType="begin"/><w:instrText>CODE</w:instrText><w:fldChar w:fldCharType="separate"/>` +
		`<w:t>res</w:t></w:r><w:ins><w:r><w:t>ult</w:t></w:r></w:ins><w:r><w:fldChar w:fldCharType="end"/><w:footnoteReference w:id="2"/></w:r>` +
		`<w:del><w:r><w:delText> gone</w:delText></w:r></w:del><w:r><w:rPr><w:rStyle w:val="Ghost"/></w:rPr><w:t> some white words</w:t></w:r><w:r><w:t> end.</w:t></w:r></w:p>`
	odtSample = `<text:tracked-changes><text:deletion><text:p>gone</text:p></text:deletion></text:tracked-changes>` +
		`<text:p>Shown<text:s/><text:bibliography-mark text:title="CODE">result</text:bibliography-mark><text:note><text:note-citation>1</text:note-citation>` +
		`<text:note-body><text:p>A note.</text:p></text:note-body></text:note> <office:annotation><text:p>remark</text:p></office:annotation>` +
		`<text:span text:style-name="T">some white words</text:span> end.</text:p>`
	rtfSample = `{\rtf1\ansi{\fonttbl{\f0\fcharset0 Arial;}}{\colortbl;\red255\green255\blue255;}{\*\generator X}Shown {\field{\*\fldinst CODE}{\fldrslt result}}` +
		`{\chftn{\*\footnote\chftn A note.}} {\deleted gone }{\cf1 some white words} end.\par}`
)

func TestWordProcessorsAgree(t *testing.T) {
	r := newReader(t)
	legacy, err := readDOC(docSample())
	if err != nil {
		t.Fatal(err)
	}
	for format, doc := range map[string]*Document{
		"docx": mustRead(t, r, "", []byte(zipOf(t, docxParts(docxSample)))),
		"odt":  mustRead(t, r, "", []byte(zipOf(t, odtParts(`fo:color="#ffffff"`, odtSample)))),
		"rtf":  mustRead(t, r, "", []byte(rtfSample)),
		"doc":  legacy,
	} {
		if want := "Shown result¹ end.\n\n¹ A note."; doc.Text != want {
			t.Errorf("%s: got %q, want %q", format, doc.Text, want)
		}
		if len(doc.Flags) != 1 || doc.Flags[0].Text != "some white words" || doc.Flags[0].Offset != strings.Index(doc.Text, " end") {
			t.Errorf("%s: flags %+v, want the white words in their place", format, doc.Flags)
		}
	}
}

func TestRTFCharacters(t *testing.T) {
	for body, want := range map[string]string{
		`a\'e7\'e3o`: "ação",
		`{\fonttbl{\f1\fcharset204 X;}{\f2\fcharset128 Y;}}{\f1\'e4\'e0} {\f2\'82\'a0} \'e4`: "да あ ä",
		`a\u231?\u227\'e3o {\uc0\u8220 x}{\uc2\u8221 ab}!`:                                   "ação “x”!",
		`\u-10240?\u-8398? a\{b\}\~c\_d\-e`:                                                  "\U00010332 a{b} c-de",
		"a{\\pict\\bin3 }}}}b\r\nc":                                                          "abc",
	} {
		if doc, err := readRTF([]byte(`{\rtf1\ansi ` + body + `}`)); err != nil || doc.Text != want {
			t.Errorf("%s: got %+v, %v; want %q", body, doc, err, want)
		}
	}
}

func TestOpenDocumentSlidesArePages(t *testing.T) {
	slide := func(text string) string {
		return `<draw:page><draw:frame><draw:text-box><text:p>` + text + `</text:p></draw:text-box></draw:frame></draw:page>`
	}
	content := `<office:document-content><office:body><office:presentation>` + slide("One.") + slide("") + slide("Three.") +
		`</office:presentation></office:body></office:document-content>`
	doc := mustRead(t, newReader(t), "", []byte(zipOf(t, entries{"content.xml": content})))
	if doc.Text != "One.\n\nThree." || doc.page(0) != 1 || doc.page(strings.Index(doc.Text, "Three")) != 3 {
		t.Errorf("%q with pages at %v", doc.Text, doc.Pages)
	}
}
