package extract

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Small files of each format, made from the part that a test is about.

type entries map[string]string

func zipOf(tb testing.TB, files entries) string {
	tb.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name}
		if len(files[name]) > 2000 { // deflating the small ones would slow the fuzzer
			header.Method = zip.Deflate
		}
		f, err := w.CreateHeader(header)
		if err == nil && files[name] != "" {
			_, err = f.Write([]byte(files[name]))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		tb.Fatal(err)
	}
	return packed.String()
}

func relationsOf(kindsAndTargets ...string) string {
	var list strings.Builder
	for i := 0; i < len(kindsAndTargets); i += 2 {
		fmt.Fprintf(&list, `<Relationship Id="r%d" Type="x/%s" Target="%s"/>`, i/2+1, kindsAndTargets[i], kindsAndTargets[i+1])
	}
	return "<Relationships>" + list.String() + "</Relationships>"
}

func docxParts(body string) entries {
	return entries{
		"word/document.xml":            "<w:document><w:body>" + body + "</w:body></w:document>",
		"word/_rels/document.xml.rels": relationsOf("styles", "styles.xml", "footnotes", "footnotes.xml"),
		"word/footnotes.xml":           `<w:footnotes><w:footnote w:id="2"><w:p>` + docxRun("", "A note.") + `</w:p></w:footnote></w:footnotes>`,
		"word/styles.xml":              `<w:styles><w:style w:styleId="Ghost"><w:rPr><w:color w:val="FFFFFF"/></w:rPr></w:style></w:styles>`,
	}
}

func docxRun(properties, text string) string {
	return "<w:r><w:rPr>" + properties + "</w:rPr><w:t>" + text + "</w:t></w:r>"
}

// odtParts gives the text style T the given properties.
func odtParts(properties, body string) entries {
	return entries{
		"mimetype": "application/vnd.oasis.opendocument.text",
		"content.xml": `<office:document-content><office:automatic-styles><style:style style:name="T" style:family="text">` +
			`<style:text-properties ` + properties + `/></style:style></office:automatic-styles>` +
			`<office:body><office:text>` + body + `</office:text></office:body></office:document-content>`,
	}
}

// pptxParts has one slide, on a master whose background has the given colour of the theme.
func pptxParts(background, shapes string) entries {
	return entries{
		"[Content_Types].xml":             "<Types/>",
		"_rels/.rels":                     relationsOf("officeDocument", "ppt/presentation.xml"),
		"ppt/presentation.xml":            `<p:presentation><p:sldIdLst><p:sldId id="256" r:id="r1"/></p:sldIdLst><p:sldSz cx="9000" cy="6000"/></p:presentation>`,
		"ppt/_rels/presentation.xml.rels": relationsOf("slide", "slide.xml"),
		"ppt/slide.xml":                   "<p:sld><p:cSld><p:spTree>" + shapes + "</p:spTree></p:cSld></p:sld>",
		"ppt/_rels/slide.xml.rels":        relationsOf("slideLayout", "layout.xml"),
		"ppt/layout.xml":                  "<p:sldLayout/>",
		"ppt/_rels/layout.xml.rels":       relationsOf("slideMaster", "master.xml"),
		"ppt/master.xml":                  `<p:sldMaster><p:cSld><p:bg><p:bgRef idx="1001"><a:schemeClr val="` + background + `"/></p:bgRef></p:bg></p:cSld><p:clrMap bg1="lt1" tx1="dk1"/></p:sldMaster>`,
		"ppt/_rels/master.xml.rels":       relationsOf("theme", "theme.xml"),
		"ppt/theme.xml":                   `<a:theme><a:themeElements><a:clrScheme><a:dk1><a:srgbClr val="000000"/></a:dk1><a:lt1><a:sysClr lastClr="FFFFFF"/></a:lt1></a:clrScheme></a:themeElements></a:theme>`,
	}
}

func pptxShape(x int, runs string) string {
	return fmt.Sprintf(`<p:sp><p:spPr><a:xfrm><a:off x="%d" y="100"/><a:ext cx="900" cy="900"/></a:xfrm></p:spPr><p:txBody><a:p>%s</a:p></p:txBody></p:sp>`, x, runs)
}

func pptxRun(properties, text string) string {
	return "<a:r>" + properties + "<a:t>" + text + "</a:t></a:r>"
}

// pdfOf returns an A4 PDF with the given content streams, in which /F is Helvetica and /P is a
// grey picture.
func pdfOf(pages ...string) string {
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>", "",
		"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
		"<</Type/XObject/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8/Length 1>>stream\nx\nendstream",
	}
	var kids strings.Builder
	for _, content := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>/XObject<</P 4 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", &kids, len(pages))
	var file, table strings.Builder
	file.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	size := len(objects) + 1
	return fmt.Sprintf("%sxref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", &file, size, &table, size, file.Len())
}

// pdfText draws lines of 12-point type downward from a place, after the given operators.
func pdfText(state string, x, y int, lines ...string) string {
	return fmt.Sprintf("q BT /F 12 Tf 14 TL %s %d %d Td (%s) Tj ET Q\n", state, x, y, strings.Join(lines, ") Tj T* ("))
}

func writeTree(t *testing.T, files entries) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
