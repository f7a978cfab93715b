// Package markup reads plain text, Markdown, HTML and pages from the web.
package markup

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	markdown "github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// ReadHTML returns all the text that a browser shows of a file.
func ReadHTML(data []byte) (*compose.Document, error) {
	root, err := parseHTML(data, "")
	if err != nil {
		return nil, err
	}
	h := htmlReader{styles: newStyleSheet(root)}
	h.walk(root, htmlStyle{Look: compose.Look{Fill: h.styles.backdrop}})
	doc, err := h.Document()
	if err != nil {
		return nil, err
	}
	if isLink(doc.Text) {
		return nil, reason.ErrShortcut
	}
	compose.Describe(doc, h.title, h.author)
	return doc, nil
}

// ReadMarkdown goes by way of HTML, so that the addresses of links do not break a passage.
func ReadMarkdown(data []byte) (*compose.Document, error) {
	text, err := rawfile.DecodeText(data)
	if err != nil {
		return nil, err
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "").Replace(text)
	for line := range strings.Lines(text) {
		// The converter takes quadratic time over the marks that nest quotations and lists.
		marks := line[:len(line)-len(strings.TrimLeft(line, ">-*+ \t"))]
		if strings.Count(marks, ">")+len(strings.Fields(marks)) > compose.MaxNesting {
			return nil, reason.ErrTooDeep
		}
	}
	converter := goldmark.New(goldmark.WithExtensions(markdown.Table, markdown.Footnote), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	var page bytes.Buffer
	if err := converter.Convert([]byte(text), &page); err != nil {
		return nil, reason.ErrDamaged
	}
	return ReadHTML(page.Bytes())
}

func parseHTML(data []byte, contentType string) (*html.Node, error) {
	if !utf8.Valid(data) {
		declared, _, _ := charset.DetermineEncoding(data, contentType)
		data, _ = declared.NewDecoder().Bytes(data) // what does not decode becomes U+FFFD
	}
	text, err := rawfile.DecodeText(data)
	if err != nil {
		return nil, err
	}
	root, err := html.ParseWithOptions(strings.NewReader(text), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, reason.ErrTooDeep // the parser mends anything else
	}
	return root, nil
}

type htmlReader struct {
	compose.Builder
	// styles is nil for a page from the web, where folded text can be unfolded and copied.
	styles        *styleSheet
	skip          func(*html.Node) bool
	title, author string
}

// An htmlStyle is what an element passes on to its content.
type htmlStyle struct {
	compose.Look
	compose.Layout
	preformatted, raised bool
}

func (h *htmlReader) walk(parent *html.Node, style htmlStyle) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode && style.preformatted:
			for line := range strings.Lines(n.Data) {
				h.Indent(line)
				if h.WriteAs(line, style.Look); strings.HasSuffix(line, "\n") {
					h.Separate(compose.LineGap)
				}
			}
		case n.Type == html.TextNode && style.raised:
			h.WriteAs(compose.Superscript(n.Data), style.Look)
		case n.Type == html.TextNode:
			h.Indent(hardSpaces(n.Data))
			h.WriteAs(n.Data, style.Look)
		case n.Type == html.ElementNode && (h.skip == nil || !h.skip(n)):
			h.element(n, style)
		}
	}
}

func (h *htmlReader) element(n *html.Node, outer htmlStyle) {
	style := outer
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Del, atom.Template, atom.Select, atom.Iframe, atom.Noframes, atom.Noembed, atom.Rt, atom.Annotation, atom.Desc:
		return
	case atom.Title:
		if h.title == "" && n.FirstChild != nil && n.Namespace == "" {
			h.title = n.FirstChild.Data
		}
		return
	case atom.Meta:
		if strings.EqualFold(htmlAttr(n, "name"), "author") {
			h.author = htmlAttr(n, "content")
		}
	case atom.Br:
		h.Separate(compose.LineGap)
	case atom.Pre, atom.Textarea:
		style.preformatted = true
	case atom.Blockquote:
		style.Quote, style.Indent = true, style.Indent+blockquoteIndent
	case atom.Li, atom.Dd, atom.Td, atom.Th, atom.H1, atom.H2, atom.H3, atom.H4:
		style.List = true
	case atom.Sup, atom.A: // a number that links within the page marks a note
		style.raised = style.raised || n.DataAtom == atom.Sup || strings.HasPrefix(htmlAttr(n, "href"), "#")
	case atom.Button, atom.Label, atom.Img, atom.Input:
		h.Separate(compose.WordGap)
		defer h.Separate(compose.WordGap)
	}
	if h.styles != nil {
		style = h.styles.apply(n, style)
	}
	if !isBlock(n.DataAtom) {
		h.walk(n, style)
		return
	}
	h.EndParagraph(outer.Layout)
	h.walk(n, style)
	h.EndParagraph(style.Layout)
}

// blockquoteIndent is the margin that browsers give the tag, in points.
const blockquoteIndent = 30

// hardSpaces returns the white space at the start of a text, unless a browser collapses it all.
func hardSpaces(text string) string {
	text = strings.TrimLeft(text, " \t\r\n")
	return text[:len(text)-len(strings.TrimLeft(text, " \u00a0\u2002\u2003"))]
}

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption, atom.Center, atom.Dd, atom.Details,
		atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.H1, atom.H2,
		atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hr, atom.Legend, atom.Li, atom.Main, atom.Nav, atom.Ol, atom.P,
		atom.Pre, atom.Section, atom.Summary, atom.Svg, atom.Table, atom.Td, atom.Textarea, atom.Th, atom.Tr, atom.Ul:
		return true
	}
	return false
}

func htmlAttr(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
