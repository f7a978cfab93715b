package viewer

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// keptBooks lets the arrows go back and forth between a few sources without opening them again.
const keptBooks = 3

// openBook is an original that has been asked for. Until it is open it has neither pages nor err.
type openBook struct {
	file, text string // their ids
	start      int    // of its part of the text
	close      context.CancelFunc
	pages      *pageView
	err        error
}

// original returns the id of the file that holds the wanted part, or "" if it can have no pages.
// quick says that it needs no laying out.
func (v *Viewer) original() (id string, quick bool) {
	if v.part >= len(v.set.Originals) {
		return "", false
	}
	switch strings.ToLower(filepath.Ext(v.set.Text.Parts[v.part].File)) {
	case ".txt", ".md", ".markdown", ".html", ".htm", ".xhtml":
		return "", false
	case ".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff":
		quick = true
	}
	return v.set.Originals[v.part], quick
}

// wantedBook returns the book to show, which it starts to open if need be, or nil for the text.
func (v *Viewer) wantedBook() *openBook {
	id, quick := v.original()
	if id == "" || v.looks == AsText || v.looks == Usual && !quick {
		return nil
	}
	text, part := v.set.Text, v.set.Text.Parts[v.part]
	if i := slices.IndexFunc(v.books, func(b *openBook) bool { return b.file == id && b.text == text.ID && b.start == part.Start }); i >= 0 {
		b := v.books[i]
		v.books = append(slices.Delete(v.books, i, i+1), b)
		return b
	}
	if len(v.books) == keptBooks {
		v.books[0].close()
		v.books = slices.Delete(v.books, 0, 1)
	}
	ctx, cancel := context.WithCancel(v.ctx)
	b := &openBook{file: id, text: text.ID, start: part.Start, close: cancel}
	v.books = append(v.books, b)
	v.w.Spawn(func() {
		book, err := v.w.Engine.OpenBook(ctx, id, text, part)
		shell.Do(ctx, func() {
			if b.err = err; err != nil {
				cancel()
			} else if b.pages = newPageView(ctx, v, book, part); b == v.wantedBook() && v.shown.inSight().End > part.Start {
				v.keepPlace()
			}
			v.settle()
		})
	})
	return b
}
