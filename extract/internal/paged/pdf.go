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
	pages := make([]page, count)
	size := 0
	for i := range pages {
		pages[i] = r.readPDFPage(file, i, info.fields[i])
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

func (r *Reader) readPDFPage(file *pdfium.Document, index int, fields []formField) page {
	p := file.Page(index)
	if p == nil {
		return page{state: pageDamaged}
	}
	defer p.Close()
	runs := p.Runs()
	graphics := p.Graphics()
	result := page{height: p.Bounds.Bottom}
	hidden, layered := findHidden(p, runs, graphics)
	result.lines, result.hidden = buildLines(runs, hidden)
	if result.state = judgePage(result.lines, graphics, p.Bounds, layered); result.state != pageOfText {
		r.recognizePage(p, &result)
	}
	if len(fields) > 0 {
		result.sortLabels()
	}
	for _, field := range fields {
		result.insert(pdfium.Note{Text: field.value, Box: p.Place(field.box[0], field.box[1], field.box[2], field.box[3])})
	}
	for _, note := range p.Notes() {
		result.insert(note)
	}
	return result
}

// isAdobePlaceholder recognizes the page that stands in for content only Adobe Reader shows.
func isAdobePlaceholder(text string) bool {
	return strings.Contains(text, "If this message is not eventually replaced") ||
		len(text) < 400 && strings.Contains(text, "Adobe Reader") && strings.Contains(strings.ToLower(text), "portf")
}
