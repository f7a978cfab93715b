package submission

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

// Archives are never unpacked to disk under their own names: entries are read on demand.

// The limits that docs/formats.md states.
const (
	maxEntries      = 100_000 // files in an archive, with those of the archives inside it
	maxArchiveDepth = 4
)

// mayBeArchive spares opening the files whose names say that they are documents.
func mayBeArchive(name string) bool {
	ext := rawfile.Extension(name)
	return ext == ".zip" || ext == "" || len(ext) > 6 && !isDocumentName(name)
}

// A cost is what listing an archive has taken, with the archives inside it.
type cost struct {
	entries  int
	unpacked uint64
}

// openArchive turns a file on disk into a folder, if it is a zip of files.
func (c *collector) openArchive(it *item) {
	f, err := os.Open(it.Path)
	if err != nil {
		return // Bytes will say why
	}
	if c.expand(it, f, 1); it.folder {
		c.batch.opened = append(c.batch.opened, f)
	} else {
		f.Close()
	}
}

// expand turns a file into a folder if content is a zip and not a document made of one.
func (c *collector) expand(it *item, content io.ReaderAt, depth int) (spent cost) {
	magic := make([]byte, len(rawfile.ZipMagic))
	if _, err := content.ReadAt(magic, 0); err != nil || string(magic) != rawfile.ZipMagic && string(magic) != "PK\x05\x06" {
		return spent
	}
	archive, err := zip.NewReader(content, it.Size)
	switch {
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		it.refusal = reason.ErrBadArchive
		return spent
	case rawfile.IsPackage(archive):
		return spent
	case depth > maxArchiveDepth:
		it.refusal = reason.ErrTooDeep
		return spent
	}
	folders := map[string]*item{".": {File: it.File, folder: true}}
	slices.SortStableFunc(archive.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	for _, entry := range archive.File {
		inner := c.place(folders, entry, depth)
		spent = cost{spent.entries + 1 + inner.entries, spent.unpacked + inner.unpacked}
		switch {
		case spent.entries > maxEntries || len(archive.File) > maxEntries || len(folders) > maxEntries:
			it.refusal = reason.ErrTooMany
		case rawfile.IsBomb(uint64(it.Size), spent.unpacked):
			it.refusal = reason.ErrBomb
		default:
			it.refusal = c.ctx.Err()
		}
		if it.refusal != nil {
			return cost{entries: min(spent.entries, maxEntries/10)}
		}
	}
	it.folder, it.items = true, folders["."].items
	if len(it.items) == 0 {
		it.folder, it.refusal = false, reason.ErrNoFiles
	}
	return spent
}

// maxFolderDepth is more than any real path has.
const maxFolderDepth = 64

// place puts an entry into the tree of an archive's folders.
func (c *collector) place(folders map[string]*item, entry *zip.File, depth int) cost {
	name := entryName(entry)
	it := &item{File: File{Path: folders["."].Path + "/" + name, Size: int64(min(entry.UncompressedSize64, 1<<62)), open: entry.Open}}
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
	if it.refusal = rawfile.EntryRefusal(entry); slices.Contains(parts, "..") || strings.HasPrefix(name, "/") {
		it.refusal = reason.ErrUnsafeName
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." || part == ".." })
	if len(parts) > maxFolderDepth {
		parts, it.refusal = []string{parts[0], parts[len(parts)-1]}, reason.ErrTooDeep
	}
	parent, key := folders["."], ""
	for i, part := range parts {
		isFile := i == len(parts)-1 && !strings.HasSuffix(name, "/")
		if isClutter(part) {
			if !strings.HasSuffix(name, "/") {
				c.batch.skip(it.Path, message.New("skipped-system-file"))
			}
			break
		}
		if isFile && parent.folder {
			it.Name = cleanName(part)
			parent.items = append(parent.items, it)
			return c.expandEntry(it, entry, depth)
		}
		if key = path.Join(key, part); folders[key] == nil {
			folder := &item{File: File{Name: cleanName(part), Path: folders["."].Path + "/" + key}, folder: true}
			if isAppleDocument(part) {
				folder.folder, folder.refusal = false, reason.ErrApple
			}
			folders[key], parent.items = folder, append(parent.items, folder)
		}
		parent = folders[key]
	}
	return cost{}
}

// expandEntry opens an archive inside an archive, and returns what the entry costs.
func (c *collector) expandEntry(it *item, entry *zip.File, depth int) cost {
	if it.refusal != nil {
		return cost{}
	}
	var spent cost
	if mayBeArchive(it.Name) {
		content, err := c.unpack(entry)
		if it.refusal = err; content != nil {
			spent = c.expand(it, content, depth+1)
		}
	}
	spent.unpacked += uint64(it.Size)
	return spent
}
