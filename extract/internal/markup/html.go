// Package markup reads plain text, Markdown, HTML and pages from the web.
package markup

import (
	"bytes"
	"encoding/base64"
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

// A Reader reads the files in HTML and Markdown that students hand in.
type Reader struct {
	// Picture, unless nil, adds the prose of a picture that the file holds, given its width in
	// points or 0.
	Picture func(b *compose.Builder, data []byte, width float64)
}

// HTML returns all the text that a browser shows of a file.
func (r Reader) HTML(data []byte) (*compose.Document, error) {
	root, err := parseHTML(data, "")
	if err != nil {
		return nil, err
	}
	h := htmlReader{styles: newStyleSheet(root), picture: r.Picture}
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

// Markdown goes by way of HTML, so that the addresses of links do not break a passage.
func (r Reader) Markdown(data []byte) (*compose.Document, error) {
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
	return r.HTML(page.Bytes())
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
	picture       func(*compose.Builder, []byte, float64)
	title, author string
}

// An htmlStyle is what an element passes on to its content.
type htmlStyle struct {
	compose.Look
	compose.Layout
	preformatted, raised, faded bool
	rightToLeft, overrides      bool // the second is for one element only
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
	style.overrides = n.DataAtom == atom.Bdo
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
	if n.DataAtom == atom.Img && h.picture != nil && !style.Vanished {
		h.image(n)
	}
	if isBlock(n.DataAtom) {
		h.EndParagraph(outer.Layout)
		defer h.EndParagraph(style.Layout)
	}
	h.Override(style.overrides && style.rightToLeft, func() { h.walk(n, style) })
}

// image reads a picture that is in the file itself. Nothing is fetched.
func (h *htmlReader) image(n *html.Node) {
	kind, encoded, _ := strings.Cut(htmlAttr(n, "src"), ";base64,")
	if strings.HasPrefix(kind, "data:") {
		data, _ := base64.StdEncoding.DecodeString(strings.ReplaceAll(encoded, " ", "")) // as far as it goes
		width, _ := compose.Points(htmlAttr(n, "width"), 0)
		h.picture(&h.Builder, data, width)
	}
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
