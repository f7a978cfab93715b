package extract

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/extract/reason"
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
		{"empty.docx", "", reason.ErrEmpty},
		{"blank.txt", " \r\n.\n", reason.ErrNoText},
		{"blank.docx", zipOf(t, docxParts("<w:p/>")), reason.ErrNoText},
		{"blank.pdf", pdfOf(""), reason.ErrNoText},
		{"white.pdf", pdfOf(pdfText("1 g", 70, 700, filler)), reason.ErrAllHidden},
		{"cut.docx", docx[:len(docx)/2], reason.ErrDamaged},
		{"cut inside.docx", zipOf(t, docxParts("<w:p><w:r>")), reason.ErrDamaged},
		{"cut.pdf", pdfOf(pdfText("", 70, 700, filler))[:200], reason.ErrDamaged},
		{"cut.rtf", rtfSample[:len(rtfSample)-12], reason.ErrDamaged},
		{"cut.doc", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + string(noise), reason.ErrDamaged},
		{"noise.pdf", string(noise), reason.ErrDamaged},
		{"stub.pdf", "Not Found", reason.ErrDamaged},
		{"noise.txt", string(noise), reason.ErrNotText},
		{"locked.odt", zipOf(t, entries{"content.xml": "?", "META-INF/manifest.xml": "<m><manifest:encryption-data/></m>"}), reason.ErrPassword},
		{"essay.pages", zipOf(t, entries{"Index/Document.iwa": "?"}), reason.ErrApple},
		{"essay.gdoc", `{"doc_id": "1"}`, reason.ErrShortcut},
		{"essay.docx", `{"url": "https://docs.google.com/open?id=1"}`, reason.ErrShortcut},
		{"onlinetext.html", `<p><a href="x">https://example.org/my-essay</a></p>`, reason.ErrShortcut},
		{"marks.xlsx", zipOf(t, entries{"_rels/.rels": relationsOf("officeDocument", "xl/workbook.xml")}), reason.ErrSpreadsheet},
		{"mail.eml", strings.Repeat("Received: from a\r\n\tby b\r\n", 200) + "Content-Transfer-Encoding: base64\r\n\r\nQW4gZXNzYXku", reason.ErrMIME},
		{"mail.txt", "From: ana\nContent-Type: multipart/mixed; boundary=b\n\n--b\n", reason.ErrMIME},
		{"page.mht", "From: <Saved by Blink>\r\nSubject: Rios\r\nMIME-Version: 1.0\r\n\r\na=C3=A7=C3=A3o", reason.ErrMIME},
		{"work.rar", "Rar!\x1a\x07\x00", reason.ErrArchive},
		{"talk.mp4", "\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00", reason.ErrMedia},
	} {
		checkRefused(t, r, c.name, []byte(c.data), c.want)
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
	checkRefused(t, r, "crash.rtf", []byte(rtfSample), reason.ErrCrashed)

	hung := brokenChild(t, r, false)
	r.children.patience = 50 * time.Millisecond
	checkRefused(t, r, "hang.rtf", []byte(rtfSample), reason.ErrTooSlow)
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
