package markup

import (
	"cmp"
	"net/url"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// minProseWords tells a paragraph that someone might copy from a menu or a caption.
const minProseWords = 12

// ReadWebPage returns the main text of a page. Readability picks one article, and so misses
// the other answers of a forum and much of an oddly marked-up page: the prose that it leaves
// is kept too, in its place.
func ReadWebPage(data []byte, address, contentType string) (*compose.Document, error) {
	root, err := parseHTML(data, contentType)
	if err != nil {
		return nil, err
	}
	whole := pageText(root, isPageFurniture)
	if !compose.HasWords(whole.String()) {
		whole = pageText(root, nil)
	}
	base, _ := url.Parse(address)
	article, err := readability.FromDocument(root, cmp.Or(base, &url.URL{}))
	title, author := whole.title, whole.author
	b := &whole.Builder
	if err == nil && article.Node != nil {
		title, author = cmp.Or(article.Title(), title), cmp.Or(article.Byline(), author)
		if main := pageText(article.Node, nil); len(main.String()) > compose.MaxPageSize/10 {
			b = keepProse(whole.String(), main.String())
		}
	}
	doc, err := b.Document()
	if err == nil {
		compose.Describe(doc, title, author)
	}
	return doc, err
}

func pageText(root *html.Node, skip func(*html.Node) bool) *htmlReader {
	h := &htmlReader{skip: skip}
	h.walk(root, htmlStyle{})
	return h
}

func isPageFurniture(n *html.Node) bool {
	role := htmlAttr(n, "role")
	return n.DataAtom == atom.Nav || n.DataAtom == atom.Footer || n.DataAtom == atom.Aside ||
		role == "navigation" || role == "contentinfo"
}

// keepProse returns the paragraphs of a page that are in its main text or are long, and then
// any of the main text that those lack.
func keepProse(whole, main string) *compose.Builder {
	b := &compose.Builder{}
	inMain, written := map[string]bool{}, map[string]bool{}
	for paragraph := range strings.Lines(main) {
		inMain[strings.TrimSpace(paragraph)] = true
	}
	for paragraph := range strings.Lines(whole) {
		if paragraph = strings.TrimSpace(paragraph); inMain[paragraph] || strings.Count(paragraph, " ")+1 >= minProseWords {
			b.WriteParagraphs(paragraph)
			written[paragraph] = true
		}
	}
	for paragraph := range strings.Lines(main) {
		if !written[strings.TrimSpace(paragraph)] {
			b.WriteParagraphs(paragraph)
		}
	}
	return b
}
