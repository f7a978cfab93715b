package paged

import (
	"errors"
	"runtime/debug"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

const (
	// compileTime covers a cold start on a slow, busy machine; it takes ten seconds on a fast one.
	compileTime = 10 * time.Minute
	pageTime    = time.Second

	pdfMemory       = 700 << 20 // for a small PDF; more for a large one
	maxPDFiumMemory = 1 << 30
)

// A page is a page of a PDF or of a scan.
type page struct {
	height    float64
	lines     []line
	footnotes []line
	hidden    string // after its last word
	state     pageState
	// Of a page of text: pictures on it were read by OCR, or something on it could not be read.
	partlyRecognized, partlyUnread bool
}

type pageState int

const (
	pageOfText pageState = iota
	pageRecognized
	pagePicture   // and not read
	pageScrambled // its fonts give nonsense
	pageDamaged
)

// ReadPDF reads a PDF. The compiled PDFium is kept in cacheDir, unless that is empty.
func (r *Reader) ReadPDF(data []byte, cacheDir string) (*compose.Document, error) {
	if err := r.startPDFium(cacheDir); err != nil {
		return nil, err
	}
	// PDFium inflates a stream whole, so memory is what stops a bomb.
	r.supervisor.LimitMemory(pdfMemory + 8*uint64(len(data)))
	file, err := r.pdfium.Open(data)
	if errors.Is(err, pdfium.ErrPassword) {
		return nil, reason.ErrPassword
	} else if err != nil {
		return nil, reason.ErrDamaged
	}
	defer file.Close()
	count := file.Pages()
	if count > compose.MaxPages {
		return nil, reason.ErrTooLong
	}
	info := r.readPDFInfo(data, count, file.HasForm())
	f := pdfFile{Reader: r, file: file, info: info, fonts: map[*pdfium.Font]fontRecord{}, plain: map[artworkKey]bool{}}
	pages := make([]page, count)
	size := 0
	for i := range pages {
		pages[i] = f.readPage(i, leavePictures)
		if r.pdfium.Err() != nil {
			return nil, reason.ErrCrashed
		}
		for _, l := range pages[i].lines {
			size += l.length()
		}
		if size > rawfile.MaxTextSize {
			return nil, reason.ErrTooLong
		}
		r.supervisor.Allow(pageTime)
	}
	way := wayWithPictures(pages)
	for i := range pages {
		if pages[i].state == pagePicture {
			pages[i] = f.readPage(i, way)
			r.supervisor.Allow(pageTime)
		}
	}
	if r.pdfium.Err() != nil {
		return nil, reason.ErrCrashed
	}
	doc, err := r.assemble(pages)
	if err != nil {
		return nil, err
	}
	if count == 1 && isAdobePlaceholder(doc.Text) {
		return nil, reason.ErrDynamicPDF
	}
	compose.Describe(doc, info.title, info.author)
	return doc, nil
}

func (r *Reader) startPDFium(cacheDir string) (err error) {
	if r.pdfium != nil {
		return nil
	}
	r.supervisor.Allow(compileTime)
	defer r.supervisor.Allow(0)
	// Nearly all that loading allocates stays, so collecting as it goes is wasted work.
	defer debug.SetGCPercent(debug.SetGCPercent(300))
	if r.pdfium, err = pdfium.Start(cacheDir, maxPDFiumMemory); err != nil {
		return message.Wrap(err, "reader-not-started")
	}
	return nil
}

// isAdobePlaceholder recognizes the page that stands in for content only Adobe Reader shows.
func isAdobePlaceholder(text string) bool {
	return strings.Contains(text, "If this message is not eventually replaced") ||
		len(text) < 400 && strings.Contains(text, "Adobe Reader") && strings.Contains(strings.ToLower(text), "portf")
}
