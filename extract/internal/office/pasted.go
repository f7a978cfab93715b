package office

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/paged"
	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// readPastedScans handles a word-processor file that has large pictures and hardly any text:
// photographs of the work, pasted in, in which no running prose was found.
func (o *officeFile) readPastedScans(doc *compose.Document) (*compose.Document, error) {
	const minSize, wordsEach = 10 << 10, 2 * paged.FewWords
	names := slices.DeleteFunc(slices.Collect(maps.Keys(o.parts)), func(name string) bool {
		inMedia := strings.Contains(name, "media/") || strings.HasPrefix(name, "pictures/")
		return !inMedia || (o.parts[name].UncompressedSize64 < minSize || o.explained[name]) && compose.HasWords(doc.Text)
	})
	slides := o.has("ppt/presentation.xml") || strings.HasSuffix(string(o.bytes("mimetype")), "presentation")
	words := len(strings.Fields(doc.Text[:min(len(doc.Text), 20*wordsEach*len(names))]))
	if words >= wordsEach*len(names) || errors.Is(o.unread, reason.ErrEmbedded) && words == 0 || slides && words >= paged.FewWords {
		return doc, nil
	}
	// image2 comes before image10.
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(rawfile.Stem(a))-len(rawfile.Stem(b)), strings.Compare(a, b)) })
	flag := compose.Flag{Kind: compose.PagesWithoutText, Page: doc.Page(len(doc.Text)), Offset: len(doc.Text)}
	scans, err := o.Pages.ReadPictures(names, o.bytes)
	switch {
	case !compose.HasWords(doc.Text):
		return scans, err
	case err == nil:
		doc.Text, doc.OCR, flag.Text = doc.Text+"\n\n"+scans.Text, true, compose.Excerpt(scans.Text, 200)
	}
	doc.Flags = append(doc.Flags, flag)
	return doc, nil
}
