package extract

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestReasons(t *testing.T) {
	noise := make([]byte, 5000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	docx := zipOf(t, docxParts(docxSample))
	r := newReader(t)
	for _, c := range []struct {
		name, data string
		want       error
	}{
		{"empty.docx", "", errEmpty},
		{"blank.txt", " \r\n.\n", errNoText},
		{"blank.docx", zipOf(t, docxParts("<w:p/>")), errNoText},
		{"blank.pdf", pdfOf(""), errNoText},
		{"white.pdf", pdfOf(pdfText("1 g", 70, 700, filler)), errAllHidden},
		{"cut.docx", docx[:len(docx)/2], errDamaged},
		{"cut inside.docx", zipOf(t, docxParts("<w:p><w:r>")), errDamaged},
		{"cut.pdf", pdfOf(pdfText("", 70, 700, filler))[:200], errDamaged},
		{"cut.rtf", rtfSample[:len(rtfSample)-12], errDamaged},
		{"cut.doc", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + string(noise), errDamaged},
		{"noise.pdf", string(noise), errDamaged},
		{"stub.pdf", "Not Found", errDamaged},
		{"noise.txt", string(noise), errNotText},
		{"locked.odt", zipOf(t, entries{"content.xml": "?", "META-INF/manifest.xml": "<m><manifest:encryption-data/></m>"}), errPassword},
		{"essay.pages", zipOf(t, entries{"Index/Document.iwa": "?"}), errApple},
		{"essay.gdoc", `{"doc_id": "1"}`, errShortcut},
		{"essay.docx", `{"url": "https://docs.google.com/open?id=1"}`, errShortcut},
		{"onlinetext.html", `<p><a href="x">https://example.org/my-essay</a></p>`, errShortcut},
		{"marks.xlsx", zipOf(t, entries{"_rels/.rels": relationsOf("officeDocument", "xl/workbook.xml")}), errSpreadsheet},
		{"mail.eml", strings.Repeat("Received: from a\r\n\tby b\r\n", 200) + "Content-Transfer-Encoding: base64\r\n\r\nQW4gZXNzYXku", errMIME},
		{"mail.txt", "From: ana\nContent-Type: multipart/mixed; boundary=b\n\n--b\n", errMIME},
		{"page.mht", "From: <Saved by Blink>\r\nSubject: Rios\r\nMIME-Version: 1.0\r\n\r\na=C3=A7=C3=A3o", errMIME},
		{"work.rar", "Rar!\x1a\x07\x00", errArchive},
		{"talk.mp4", "\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00", errMedia},
	} {
		checkRefused(t, r, c.name, []byte(c.data), c.want)
	}
}

// bombOf returns a zip whose entries each unpack to a gigabyte, and claim the given size.
func bombOf(t *testing.T, claimed uint64, names ...string) string {
	var block, packed bytes.Buffer
	deflater, _ := flate.NewWriter(&block, flate.BestCompression)
	_, err := deflater.Write(bytes.Repeat([]byte(" "), 1<<20))
	err = errors.Join(err, deflater.Flush())
	stream := bytes.Repeat(block.Bytes(), 1<<10)
	w := zip.NewWriter(&packed)
	for _, name := range names {
		entry, createErr := w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, CompressedSize64: uint64(len(stream)), UncompressedSize64: claimed})
		_, writeErr := entry.Write(stream)
		err = errors.Join(err, createErr, writeErr)
	}
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// TestRefusalsUnderCaps runs itself again with 400 MB and 20 seconds of processor time, which
// its child processes inherit.
func TestRefusalsUnderCaps(t *testing.T) {
	const capped = "PEERDETECT_TEST_CAPPED"
	if os.Getenv(capped) == "" {
		if runtime.GOOS != "linux" {
			t.Skip("the caps are Linux's")
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -d 400000 && ulimit -t 20 && exec "$0" -test.run '^TestRefusalsUnderCaps$'`, os.Args[0])
		cmd.Env = append(os.Environ(), capped+"=1", "GOMAXPROCS=2")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%.3000s", err, out)
		}
		return
	}
	nested := zipOf(t, named("a.txt"))
	for range 30 {
		nested = zipOf(t, entries{"a.zip": nested})
	}
	many, repeats := entries{}, entries{}
	for i := range maxEntries + 1 {
		many[fmt.Sprintf("%d/", i)] = ""
	}
	for i := range 20 {
		repeats[fmt.Sprint(i, ".txt")] = strings.Repeat("a", 4<<20)
	}
	whole := zipOf(t, named("a.txt"))
	cases := map[string]struct {
		data string
		want error
	}{
		"bomb.zip":     {bombOf(t, 1<<30, "a.txt"), errBomb},
		"liar.zip":     {bombOf(t, 1000, "a.txt"), errDamaged},
		"repeats.zip":  {zipOf(t, repeats), errBomb},
		"inner.zip":    {zipOf(t, entries{"a.zip": bombOf(t, 1<<30, "a.txt")}), errBomb},
		"bomb.docx":    {bombOf(t, 1<<30, "word/document.xml"), errBomb},
		"bomb.odt":     {bombOf(t, 1<<30, "content.xml"), errBomb},
		"nested.zip":   {nested, errTooDeep},
		"many.zip":     {zipOf(t, many), errTooMany},
		"folders.zip":  {zipOf(t, named(strings.Repeat("a/", 9000)+"a.txt")), errTooDeep},
		"escape.zip":   {zipOf(t, named("../../a.txt")), errUnsafeName},
		"absolute.zip": {zipOf(t, named("/etc/a.txt")), errUnsafeName},
		"cut.zip":      {whole[:len(whole)-30], errBadArchive},
		"deep.docx":    {zipOf(t, docxParts(strings.Repeat("<w:p>", 1e6))), errTooDeep},
		"deep.rtf":     {`{\rtf1` + strings.Repeat("{", 1e6), errTooDeep},
		"deep.html":    {strings.Repeat("<div>", 1e6), errTooDeep},
		"deep.md":      {strings.Repeat(">", 1e6) + " a", errTooDeep},
		"huge.pdf":     {"%PDF-1.4", errTooLarge},
	}
	r := newReader(t)
	for name, c := range cases {
		path := filepath.Join(writeTree(t, entries{name: c.data}), name)
		if errors.Is(c.want, errTooLarge) {
			if err := os.Truncate(path, 4<<30); err != nil {
				t.Fatal(err)
			}
		}
		f := mustCollect(t, path).Submissions[0].Files[0]
		if data, err := f.Bytes(); err == nil {
			checkRefused(t, r, name, data, c.want)
		} else if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestFileAtAppliesTheLimit(t *testing.T) {
	path := filepath.Join(writeTree(t, named("a.txt")), "a.txt")
	if data, err := FileAt(path).Bytes(); err != nil || string(data) != "the text of a.txt" {
		t.Errorf("got %q, %v", data, err)
	}
	if err := os.Truncate(path, maxFileSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := FileAt(path).Bytes(); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

// brokenChild makes the next job go to a child that never receives it, or that dies of it.
func brokenChild(t *testing.T, r *Reader, dies bool) *child {
	c, err := startChild()
	if err != nil {
		t.Fatal(err)
	}
	c.input = writerFunc(func(p []byte) (int, error) {
		if dies {
			c.kill()
		}
		return len(p), nil
	})
	r.children.put(c)
	return c
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAHangOrCrashCostsOneFile(t *testing.T) {
	r := newReader(t)
	brokenChild(t, r, true)
	checkRefused(t, r, "crash.rtf", []byte(rtfSample), errCrashed)

	hung := brokenChild(t, r, false)
	r.children.patience = 50 * time.Millisecond
	checkRefused(t, r, "hang.rtf", []byte(rtfSample), errTooSlow)
	r.children.patience = patience

	abandoned := brokenChild(t, r, false)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := r.Read(ctx, "", []byte(rtfSample)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an ended context gave %v", err)
	}

	mustRead(t, r, "next.rtf", []byte(rtfSample))
	last := r.children.idle[0]
	if r.Close(); hung.alive() || abandoned.alive() || last.alive() {
		t.Error("a child process is left")
	}
}
