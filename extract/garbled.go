package extract

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/language"
	"github.com/peerdetect/peerdetect/internal/message"
)

// flagGarbled is the net under all readers. Text that does not read as language matches nothing,
// so each stretch gets two flags: one shows it, and one says that it was not read.
func flagGarbled(doc *Document) {
	const mostStretches, shown = 20, 120
	stretches := language.FindGarbled(doc.Text)
	for _, s := range stretches[:min(len(stretches), mostStretches)] {
		// A stretch may start with the honest words before the garbled ones.
		middle := doc.Text[s.Start:s.End]
		if words := strings.Fields(middle); len(words) > 3 {
			middle = strings.Join(words[len(words)/4:], " ")
		}
		page := doc.Page(s.Start)
		doc.Flags = append(doc.Flags,
			Flag{Kind: ReplacedCharacters, Page: page, Offset: s.Start, Text: compose.Excerpt(middle, shown)},
			Flag{Kind: PagesWithoutText, Page: page, Offset: s.Start})
	}
}

// Advice says what to install so that a document's pictures are read, or read better: Tesseract,
// or its data for the document's language. It returns nil if nothing is lacking.
func (r *Reader) Advice(doc *Document) *message.Message {
	isUnreadPicture := func(f Flag) bool {
		isGarbled := func(g Flag) bool { return g.Kind == ReplacedCharacters && g.Offset == f.Offset }
		return f.Kind == PagesWithoutText && f.Text == "" && !slices.ContainsFunc(doc.Flags, isGarbled)
	}
	if !doc.OCR && !slices.ContainsFunc(doc.Flags, isUnreadPicture) {
		return nil
	}
	return r.tesseract().Lacks(doc.Text)
}
