package office

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// maxPartSize is for one XML part.
const maxPartSize = 256 << 20

// An officeFile is a document that is a zip of XML parts. Its first error sticks, so that a
// parser need not check each part.
type officeFile struct {
	*reading
	parts     map[string]*zip.File // by key
	used      map[string]bool
	explained map[string]bool // pictures that show prose or an object, by key
	err       error
}

func (r *reading) newOfficeFile() *officeFile {
	return &officeFile{reading: r, parts: map[string]*zip.File{}, used: map[string]bool{}, explained: map[string]bool{}}
}

func (*officeFile) key(name string) string {
	return strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
}

// isFirstUse reports whether a part has not been asked about before.
func (o *officeFile) isFirstUse(name string) bool {
	used := o.used[name]
	o.used[name] = true
	return !used
}

// readPackage reads a DOCX, PPTX or OpenDocument file.
func (r *reading) readPackage(data []byte) (*compose.Document, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, reason.ErrDamaged
	}
	o := r.newOfficeFile()
	for _, f := range archive.File {
		o.parts[o.key(f.Name)] = f
	}
	doc, err := o.readParts()
	switch {
	case o.err != nil:
		return nil, o.err
	case errors.Is(err, reason.ErrUnsupported) && !rawfile.IsPackage(archive):
		return nil, reason.ErrArchive
	case err != nil:
		return nil, err
	}
	return o.readPastedScans(doc)
}

func (o *officeFile) readParts() (*compose.Document, error) {
	if o.has("content.xml") {
		if len(o.xml("META-INF/manifest.xml").all("encryption-data")) > 0 {
			return nil, reason.ErrPassword
		}
		return o.readOpenDocument("", o.xml("content.xml"), o.xml("styles.xml"), o.xml("meta.xml"))
	}
	main := "word/document.xml"
	for _, r := range o.relations("") {
		if r.kind == "officeDocument" {
			main = r.target
		}
	}
	var read func(*officeFile, string) (*compose.Document, error)
	switch {
	case o.has("encrypted-package"):
		return nil, reason.ErrPassword
	case o.has("Index/Document.iwa"), o.has("Index.zip"), o.has("index.apxl"), o.has("QuickLook/Thumbnail.jpg"):
		return nil, reason.ErrApple
	case strings.HasPrefix(main, "xl/"):
		return nil, reason.ErrSpreadsheet
	case !o.has(main) && o.has("[Content_Types].xml"):
		return nil, reason.ErrDamaged
	case !o.has(main):
		return nil, reason.ErrUnsupported
	case strings.HasPrefix(main, "ppt/"):
		read = readPPTX
	default:
		read = readDOCX
	}
	doc, err := read(o, main)
	if err == nil && o.err == nil {
		core := o.xml("docProps/core.xml")
		compose.Describe(doc, core.child("title").content(), core.child("creator").content())
		o.err = nil // the text does not depend on it
	}
	return doc, err
}

func (o *officeFile) has(name string) bool { return o.parts[o.key(name)] != nil }

// bytes returns a part, or nil if it is missing or after an error.
func (o *officeFile) bytes(name string) []byte {
	f := o.parts[o.key(name)]
	if f == nil || o.err != nil {
		return nil
	}
	o.unpacked += min(f.UncompressedSize64, rawfile.MaxSize)
	if o.err = rawfile.EntryRefusal(f); o.err == nil && o.isBomb() {
		o.err = reason.ErrBomb
	} else if o.err == nil && f.UncompressedSize64 > maxPartSize {
		o.err = reason.ErrTooLong
	}
	if o.err != nil {
		return nil
	}
	o.Allow(f.UncompressedSize64)
	data, err := rawfile.Read(f.Open, int64(f.UncompressedSize64))
	o.err = err
	return data
}

// inner returns a picture or an embedded file. One that is damaged costs only itself.
func (o *officeFile) inner(b *compose.Builder, name string) []byte {
	if o.err != nil {
		return nil
	}
	data := o.bytes(name)
	if o.err != nil && !errors.Is(o.err, reason.ErrBomb) {
		o.err = nil
		o.leaveUnread(b, reason.ErrDamaged)
	}
	return data
}

// xml returns the root of a part, or nil if it is missing, empty or after an error.
func (o *officeFile) xml(name string) *node {
	data := o.bytes(name)
	if len(data) == 0 {
		return nil
	}
	root, err := parseXML(bytes.NewReader(data))
	o.err = cmp.Or(o.err, err)
	return root
}

// A relation is a link from one part of an Office Open XML file to another.
type relation struct{ id, kind, target string }

func (o *officeFile) relations(part string) (found []relation) {
	dir, name := path.Split(part)
	for _, n := range o.xml(dir + "_rels/" + name + ".rels").all("Relationship") {
		target, absolute := strings.CutPrefix(n.attr("Target"), "/")
		if !absolute {
			target = path.Join(dir, target)
		}
		found = append(found, relation{n.attr("Id"), path.Base(n.attr("Type")), target})
	}
	return found
}

// oneAlternative returns the children of an element, or, of content that is stored in a new
// and an old form, those of the first.
func oneAlternative(n *node) []*node {
	if n.name == "AlternateContent" {
		return cmp.Or(n.child("Choice"), n.child("Fallback")).children()
	}
	return n.nodes
}
