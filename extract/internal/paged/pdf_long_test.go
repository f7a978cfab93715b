//go:build long

package paged_test

import (
	"bytes"
	"compress/zlib"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/extract/internal/readtest"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestWhatAPageShowsIsRead(t *testing.T) {
	testkit.Program(t, "tesseract")
	r := newReader(t)
	for name, d := range disguises(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			doc := readtest.MustRead(t, r, "", d.bytes())
			if !doc.OCR || len(unreadPages(doc)) > 0 || shareRead(doc.Text, copiedProse) < 0.9 || shareRead(doc.Text, typedProse) < 0.9 || shareRead(doc.Text, falseProse) > 0.1 {
				t.Errorf("OCR %v, flags %+v: %q", doc.OCR, doc.Flags, doc.Text)
			}
		})
	}
}

func TestPDFBombCostsOneFile(t *testing.T) {
	var stream bytes.Buffer
	deflater := zlib.NewWriter(&stream)
	for range 900 {
		_, _ = deflater.Write(make([]byte, 1<<20)) // to memory
	}
	deflater.Close()
	bomb := strings.Replace(readtest.PDFOf(stream.String()), "<</Length", "<</Filter/FlateDecode/Length", 1)
	r := newReader(t)
	readtest.CheckRefused(t, r, "bomb.pdf", []byte(bomb), reason.ErrCrashed)
	readtest.MustRead(t, r, "next.pdf", []byte(readtest.PDFOf(readtest.PDFText("", 70, 700, "Read."))))
}

// TestLargePDF holds the limits to what is promised: 2,000 pages and 300 MB.
func TestLargePDF(t *testing.T) {
	pages := make([]string, 2000)
	for i := range pages {
		pages[i] = readtest.PDFText("", 70, 700, readtest.ProseLines(30)...) + "%" + strings.Repeat("x", 160_000)
	}
	data := []byte(readtest.PDFOf(pages...))
	if doc := readtest.MustRead(t, newReader(t), "large.pdf", data); len(data) < 300<<20 || len(doc.Pages) != len(pages) || strings.Count(doc.Text, "long text") != 30*len(pages) {
		t.Errorf("%d bytes gave %d pages and %d bytes of text", len(data), len(doc.Pages), len(doc.Text))
	}
}
