package office

import (
	"cmp"
	"encoding/base64"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// partOf returns the part that an element links to.
func (o *odtReader) partOf(n *node) string {
	if n.attr("href") == "" {
		return ""
	}
	return path.Join(o.folder, n.attr("href"))
}

// inlineData returns what an element of a flat file holds in place of a link.
func inlineData(n *node) []byte {
	data, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(n.child("binary-data").content()), "")) // as far as it goes
	return data
}

// picture reads an image element, and reports whether it shows prose. Width is in points, or 0.
func (o *odtReader) picture(b *compose.Builder, image *node, width float64) bool {
	name := o.partOf(image)
	o.file.picturePart(b, name, nil, width)
	return o.file.explained[o.file.key(name)] && name != "" || o.file.prose(b, inlineData(image), width)
}

// frame reads the object or picture in a frame. The images after the first are other forms of it.
func (o *odtReader) frame(b *compose.Builder, frame *node) {
	image := frame.child("image")
	switch object, ole := frame.child("object"), frame.child("object-ole"); {
	case object != nil:
		o.object(b, object)
	case ole.child("binary-data") != nil:
		if !o.file.object(b, inlineData(ole)) {
			o.picture(b, image, 0)
		}
	case ole != nil:
		o.file.objectPart(b, o.partOf(ole), o.partOf(image))
	default:
		width, _ := compose.Points(frame.attr("width"), 0)
		for _, form := range frame.nodes {
			if form.name == "image" && o.picture(b, form, width) {
				break
			}
		}
	}
}

// object reads a formula, or another OpenDocument inside this one.
func (o *odtReader) object(b *compose.Builder, object *node) {
	folder, content := o.partOf(object), cmp.Or(object.child("math"), object.child("document"))
	styles := content
	if folder != "" {
		if !o.file.isFirstUse(folder) {
			return
		}
		content, styles = o.file.xml(folder+"/content.xml"), o.file.xml(folder+"/styles.xml")
	}
	switch {
	case content != nil && content.name == "math":
		b.Separate(compose.WordGap)
		(&formulaWriter{out: b}).write(content)
		b.Separate(compose.WordGap)
	case content.child("body", "chart") != nil:
		for _, title := range append(content.all("title"), content.all("subtitle")...) {
			o.walk(b.Aside(), title, odtContext{})
		}
	case o.file.includeFrom(b, func() (*compose.Document, error) { return o.file.readOpenDocument(folder, content, styles, nil) }) != nil:
		o.file.leaveUnread(b, reason.ErrEmbedded)
	}
}

// A formulaWriter writes the letters, numbers and text of MathML, without its source in an annotation.
type formulaWriter struct {
	out         *compose.Builder
	afterLetter bool
}

func (w *formulaWriter) write(n *node) {
	switch n.name {
	case "", "annotation", "annotation-xml", "mphantom":
	case "mi", "mn", "mo", "mtext", "ms", "mspace":
		// A word that came from Word has an element for each letter.
		letter := n.name == "mi" && utf8.RuneCountInString(n.content()) == 1
		if !letter || !w.afterLetter {
			w.out.Separate(compose.WordGap)
		}
		w.out.Write(n.content())
		w.afterLetter = letter
	default:
		for _, inner := range n.nodes {
			w.write(inner)
		}
	}
}
