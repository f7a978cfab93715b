package metadata

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/result"
)

func zipOf(t testing.TB, entries ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for entry := range slices.Chunk(entries, 2) {
		w, err := archive.Create(entry[0])
		if err == nil {
			_, err = w.Write([]byte(entry[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func docx(t testing.TB, author, root string, sessions ...string) []byte {
	settings := `<w:settings xmlns:w="w"><w:rsids><w:rsidRoot w:val="` + root + `"/><w:rsid w:val="` + root + `"/>`
	for _, session := range sessions {
		settings += `<w:rsid w:val="` + session + `"/>`
	}
	return zipOf(t, "word/settings.xml", settings+"</w:rsids></w:settings>",
		"docProps/app.xml", "<Properties><TotalTime>95</TotalTime><Application>Word</Application></Properties>",
		"docProps/core.xml", `<cp:coreProperties xmlns:cp="c" xmlns:dc="d"><dc:creator>`+author+`</dc:creator><cp:lastModifiedBy>Bia</cp:lastModifiedBy>
			<dc:created>2025-03-04T10:20:00Z</dc:created><dc:modified>1601-01-01T00:00:00Z</dc:modified></cp:coreProperties>`)
}

const pdf = "%PDF-1.4\n7 0 obj\n<</Author(Old)>>\nendobj\n7 0 obj\n<</Author<FEFF004A006F00E3006F>/Creator(A \\(b\\) (c) \\351)" +
	"/CreationDate(D:20250304072000-03'00')>>\nendobj\n17 0 obj\n<</Author(Other)>>\nendobj\ntrailer\n<</Info 7 0 R/ID[<0123456789abcdef0123456789abcdef><00>]>>"

func TestRead(t *testing.T) {
	created := time.Date(2025, 3, 4, 10, 20, 0, 0, time.UTC)
	odt := zipOf(t, "meta.xml", `<o:document-meta xmlns:o="o"><o:meta><o:initial-creator>Ana</o:initial-creator><o:generator>Writer/7$Linux</o:generator>
		<o:date>2025-03-04T10:20:00Z</o:date><o:editing-duration>P1DT2H3M4S</o:editing-duration></o:meta></o:document-meta>`)
	for name, test := range map[string]struct {
		data []byte
		want result.Details
	}{
		"docx": {docx(t, "Ana\u202e\n Lima", "1"), result.Details{Author: "Ana Lima", LastEditor: "Bia", Program: "Word", Created: created, EditingMinutes: 95}},
		"odt":  {odt, result.Details{Author: "Ana", Program: "Writer/7", Modified: created, EditingMinutes: 26*60 + 3}},
		"pdf":  {[]byte(pdf), result.Details{Author: "João", Program: "A (b) (c) é", Created: created}},
	} {
		got := Read(test.data)
		if got.Marks = nil; !reflect.DeepEqual(*got, test.want) {
			t.Errorf("%s: %+v, want %+v", name, *got, test.want)
		}
	}
	if got := Read([]byte("plain text")); got != nil {
		t.Errorf("plain text has %+v", got)
	}
}

func TestCommonOrigins(t *testing.T) {
	c := &result.Check{Templates: []result.Source{{Details: Read(docx(t, "Professor", "T", "t1"))}}}
	for name, data := range map[string][]byte{
		"from the template": docx(t, "Professor", "T", "t1", "a"),
		"giver":             docx(t, "Professor", "T", "t1", "b"),
		"taker":             docx(t, "Professor", "T", "t1", "b", "c"),
		"in the laboratory": docx(t, "Lab", "1", "normal"),
		"at the next desk":  docx(t, "Lab", "2", "normal"),
	} {
		c.Submissions = append(c.Submissions, result.Submission{ID: name, Files: []result.File{{Details: Read(data)}}})
	}
	for range 2 { // most of the class has the template, so it need not be named
		if origins := result.CommonOrigins(c); len(origins) != 2 || len(origins["giver"]) != 2 || len(origins["taker"]) != 2 {
			t.Errorf("with %d templates: %v", len(c.Templates), origins)
		}
		c.Templates = nil
	}
	c.Rules.Drafts = [][]string{{"giver", "taker"}}
	if origins := result.CommonOrigins(c); len(origins["giver"]) == 2 {
		t.Errorf("one student's drafts: %v", origins)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(pdf))
	f.Add(docx(f, strings.Repeat("long ", 1000), "1", "2"))
	f.Fuzz(func(t *testing.T, data []byte) {
		d := Read(data)
		if _, err := json.Marshal(d); err != nil {
			t.Errorf("%+v cannot be stored: %v", d, err)
		}
		for _, fact := range d.Facts() {
			if !utf8.ValidString(fact.Value) || utf8.RuneCountInString(fact.Value) > longestValue+1 || strings.ContainsAny(fact.Value, "\n\x1b") {
				t.Errorf("%q", fact.Value)
			}
		}
	})
}
