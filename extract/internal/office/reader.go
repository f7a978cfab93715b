// Package office reads the files of word processors and slide programs (DOCX, PPTX, OpenDocument,
// RTF and DOC), and the documents and pictures inside them.
package office

import (
	"cmp"
	"crypto/sha256"
	"errors"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/internal/markup"
	"github.com/peerdetect/peerdetect/extract/internal/paged"
	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// maxDepth is how many documents may lie one inside another.
const maxDepth = 4

// Pages reads pictures and PDFs. In the program it is a paged.Reader.
type Pages interface {
	ReadFigure(data []byte, width float64) paged.Figure
	ReadPictures(names []string, content func(name string) []byte) (*compose.Document, error)
	ReadPDF(data []byte, cacheDir string) (*compose.Document, error)
}

// A Reader reads a file with all that is inside it.
type Reader struct {
	// Allow is told the size of each part before it is parsed.
	Allow    func(size uint64)
	Pages    Pages
	CacheDir string // for Pages.ReadPDF
}

// Read reads an office file, or HTML or Markdown, which may hold pictures as well.
func (r Reader) Read(f format.Format, data []byte) (*compose.Document, error) {
	in := newReading(r, len(data))
	doc, err := in.read(f, data)
	switch {
	case in.isBomb():
		return nil, reason.ErrBomb
	case err == nil && in.unread != nil && !compose.HasWords(doc.Text):
		return nil, in.unread
	}
	return doc, err
}

// A reading is that of one file. The documents inside it share its limits.
type reading struct {
	Reader
	size, unpacked uint64
	depth          int
	seen           map[[sha256.Size]byte]bool
	unread         error // why the first thing that was not read was not
}

func newReading(r Reader, size int) *reading {
	return &reading{Reader: r, size: uint64(size), seen: map[[sha256.Size]byte]bool{}}
}

func (r *reading) isBomb() bool { return rawfile.IsBomb(r.size, r.unpacked) }

func (r *reading) read(f format.Format, data []byte) (*compose.Document, error) {
	switch f {
	case format.Zip:
		return r.readPackage(data)
	case format.OLE:
		return r.readOLE(data)
	case format.RTF:
		return r.readRTF(data)
	case format.FlatXML:
		return r.readFlatXML(data)
	case format.HTML:
		return markup.Reader{Picture: r.picture}.HTML(data)
	case format.Markdown:
		return markup.Reader{Picture: r.picture}.Markdown(data)
	case format.Text:
		return markup.ReadText(data)
	case format.MIME:
		return r.readSavedPage(data)
	case format.PDF:
		return r.Pages.ReadPDF(data, r.CacheDir)
	}
	return nil, reason.ErrUnsupported
}

// isNew reports whether content is met for the first time. What is shown twice is read once.
func (r *reading) isNew(data []byte) bool {
	sum := sha256.Sum256(data)
	seen := r.seen[sum]
	r.seen[sum] = true
	return !seen
}

func (r *reading) leaveUnread(b *compose.Builder, why error) {
	b.Unread()
	r.unread = cmp.Or(r.unread, why)
}

// include reads a document that lies inside the one being built.
func (r *reading) include(b *compose.Builder, f format.Format, data []byte) error {
	return r.includeFrom(b, func() (*compose.Document, error) {
		r.Allow(uint64(len(data)))
		return r.read(f, data)
	})
}

func (r *reading) includeFrom(b *compose.Builder, read func() (*compose.Document, error)) error {
	if r.depth >= maxDepth || r.isBomb() {
		return reason.ErrTooDeep
	}
	r.depth++
	doc, err := read()
	if r.depth--; err == nil {
		b.Include(doc)
	}
	return err
}

// object reads an embedded object, and reports whether it did. If not, the caller reads the picture
// that stands for it on the page. That is enough for a formula, a drawing or a spreadsheet, but a
// document that failed is flagged.
func (r *reading) object(b *compose.Builder, data []byte) bool {
	var err error
	switch f := format.Detect("", data); f {
	case format.OLE:
		err = r.oleObject(b, data)
	case format.Zip, format.RTF, format.PDF, format.FlatXML, format.HTML:
		err = r.include(b, f, data)
	default:
		return false
	}
	return r.settle(b, err)
}

// settle is the end of object, given the outcome of reading it.
func (r *reading) settle(b *compose.Builder, err error) bool {
	if err != nil && !errors.Is(err, reason.ErrUnsupported) && !errors.Is(err, reason.ErrSpreadsheet) {
		r.leaveUnread(b, reason.ErrEmbedded)
	}
	return err == nil
}
