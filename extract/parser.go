package extract

import (
	"github.com/peerdetect/peerdetect/extract/internal/child"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/internal/markup"
	"github.com/peerdetect/peerdetect/extract/internal/office"
	"github.com/peerdetect/peerdetect/extract/internal/paged"
	"github.com/peerdetect/peerdetect/extract/reason"
)

func init() {
	child.Serve(func(w *child.Worker) child.Parser { return parser{w, paged.NewReader(w)} })
}

// A parser runs in a child process, and hands each file to the package that knows its format.
type parser struct {
	worker *child.Worker
	pages  *paged.Reader
}

func (p parser) Parse(j child.Job, data []byte) (*Document, error) {
	switch j.Format {
	case format.PDF:
		return p.pages.ReadPDF(data, j.CacheDir)
	case format.Zip, format.OLE, format.RTF, format.FlatXML, format.HTML, format.Markdown:
		return office.Reader{Allow: p.worker.AllowParsing, Pages: p.pages, CacheDir: j.CacheDir}.Read(j.Format, data)
	case format.WebPage:
		return markup.ReadWebPage(data, j.URL, j.ContentType)
	case format.Picture:
		return p.pages.ReadPicture(data)
	}
	return nil, reason.ErrUnsupported
}

func (p parser) Broken() bool { return p.pages.Broken() }
