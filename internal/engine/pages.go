package engine

import (
	"context"

	"github.com/peerdetect/peerdetect/extract/pages"
	"github.com/peerdetect/peerdetect/internal/result"
)

// What a view needs to draw an original's pages.
type (
	// Book is a file whose pages can be drawn.
	Book = pages.Book
	// PageLine says where a stretch of a file's text stands on a page.
	PageLine = pages.Line
	// PageBox is a place on a page, in points.
	PageBox = pages.Box
)

// OpenBook opens the stored file from which a part of a text was read, for as long as ctx lasts.
// The book's offsets count from the start of that part.
func (e *Engine) OpenBook(ctx context.Context, fileID string, text *result.Text, part result.Part) (*Book, error) {
	data, err := e.Original(ctx, fileID)
	if err != nil {
		return nil, err
	}
	file := pages.File{Name: part.File, Data: data, Text: text.Slice(part.Span), Pages: part.Moved(-part.Start).Pages}
	return pages.Open(ctx, file, e.home.ReaderCache())
}
