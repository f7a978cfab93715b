// Package paged reads what is laid out on fixed pages, PDFs and scans, and turns their lines back
// into paragraphs.
package paged

import (
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/extract/internal/ocr"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// A Supervisor keeps reading within its time and memory. In the program it is a child.Worker,
// which says what each method means.
type Supervisor interface {
	Allow(time.Duration)
	LimitMemory(limit uint64)
	StartExtras() bool
}

// A Reader reads one file at a time, and keeps PDFium loaded between them.
type Reader struct {
	supervisor Supervisor
	pdfium     *pdfium.Engine
	tesseract  func() ocr.Tesseract
}

// NewReader returns a Reader that loads PDFium and looks for Tesseract when a file needs them.
func NewReader(s Supervisor) *Reader {
	return &Reader{supervisor: s, tesseract: sync.OnceValue(ocr.Find)}
}

// Broken reports that PDFium has failed, and can read no more.
func (r *Reader) Broken() bool { return r.pdfium != nil && r.pdfium.Err() != nil }
