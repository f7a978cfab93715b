package extract

import (
	"context"
	"sync"

	"github.com/peerdetect/peerdetect/extract/internal/child"
	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/internal/markup"
	"github.com/peerdetect/peerdetect/extract/internal/ocr"
	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// A Reader reads files. It is safe for concurrent use.
type Reader struct {
	cacheDir  string
	children  *child.Pool
	tesseract func() ocr.Tesseract
}

// NewReader returns a Reader that keeps its compiled PDF engine in cacheDir, which saves about
// ten seconds at each later start. With an empty cacheDir nothing is kept. Child processes
// start when a file needs one, and end when idle or at [Reader.Close].
func NewReader(cacheDir string) *Reader {
	return &Reader{cacheDir: cacheDir, children: child.NewPool(), tesseract: sync.OnceValue(ocr.Find)}
}

// Rest ends the idle child processes, to free their memory. A later read starts one again.
func (r *Reader) Rest() { r.children.StopIdle() }

// Close ends the child processes. Reads that are using one fail.
func (r *Reader) Close() error {
	r.children.Close()
	return nil
}

// Read returns the text of a file. The format is told from data; name only settles what the
// content cannot, such as Markdown against plain text. Unless ctx ended, an error is a
// message: the reason to show to whoever checks the file.
func (r *Reader) Read(ctx context.Context, name string, data []byte) (*Document, error) {
	return r.read(ctx, child.Job{Format: format.Detect(name, data)}, data)
}

// ReadPage is Read for something fetched from the web. Of an HTML page it returns the main
// text, without menus and the like.
func (r *Reader) ReadPage(ctx context.Context, url string, data []byte, contentType string) (*Document, error) {
	return r.read(ctx, child.Job{Format: format.DetectPage(data, contentType), URL: url, ContentType: contentType}, data)
}

func (r *Reader) read(ctx context.Context, j child.Job, data []byte) (doc *Document, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	switch {
	case len(data) == 0:
		return nil, reason.ErrEmpty
	case len(data) > rawfile.MaxSize:
		return nil, reason.ErrTooLarge
	case j.Format.Refusal() != nil:
		return nil, j.Format.Refusal()
	case j.Format == format.Text:
		doc, err = markup.ReadText(data)
	default:
		j.CacheDir = r.cacheDir
		doc, err = r.children.Run(ctx, j, data)
	}
	if err != nil {
		return nil, err
	}
	if !compose.HasWords(doc.Text) {
		return nil, whyNoText(doc)
	}
	if flag, found := compose.FindDisguise(doc); found {
		doc.Flags = append(doc.Flags, flag)
	}
	flagGarbled(doc)
	return doc, nil
}

func whyNoText(doc *Document) error {
	for _, flag := range doc.Flags {
		if flag.Kind == HiddenText {
			return reason.ErrAllHidden
		}
	}
	return reason.ErrNoText
}
