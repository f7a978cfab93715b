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
	case format.Zip:
		return office.ReadPackage(data, p.worker.AllowParsing, p.pages)
	case format.OLE:
		return office.ReadOLE(data)
	case format.RTF:
		return office.ReadRTF(data)
	case format.HTML:
		return markup.ReadHTML(data)
	case format.WebPage:
		return markup.ReadWebPage(data, j.URL, j.ContentType)
	case format.Markdown:
		return markup.ReadMarkdown(data)
	case format.FlatXML:
		return office.ReadFlatXML(data)
	case format.Picture:
		return p.pages.ReadPicture(data)
	}
	return nil, reason.ErrUnsupported
}

func (p parser) Broken() bool { return p.pages.Broken() }
