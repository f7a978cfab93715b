package submission

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

// An item is a file, or a folder or archive with the items in it.
type item struct {
	File
	folder bool
	items  []*item
}

// files returns the files at or below an item.
func (it *item) files() (files []File) {
	it.anyFile(func(f File) bool {
		files = append(files, f)
		return false
	})
	return files
}

// anyFile tests the files at or below an item until one passes.
func (it *item) anyFile(test func(File) bool) bool {
	if !it.folder {
		return test(it.File)
	}
	return slices.ContainsFunc(it.items, func(inner *item) bool { return inner.anyFile(test) })
}

type collector struct {
	ctx        context.Context
	batch      *Batch
	visited    map[string]bool // by real path
	spool      *spool
	identified int // students known by the names of their loose files
}

// Collect sorts files, folders and zip archives into submissions, by the rules that
// docs/formats.md gives. The order of paths does not matter. A path that does not exist is an
// error; anything else that cannot be read becomes a submission whose [File.Bytes] says why.
func Collect(ctx context.Context, paths []string) (*Batch, error) {
	c := collector{ctx: ctx, batch: &Batch{}, visited: map[string]bool{}}
	roots, err := resolve(paths)
	if err != nil {
		return nil, err
	}
	var items []*item
	for _, root := range roots {
		if it := c.visit(root.path, root.resolved, root.kind); it != nil {
			items = append(items, it)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, errors.Join(err, c.batch.Close())
	}
	c.sort(items)
	return c.batch, nil
}

// sort fills the batch from the items that the user named.
func (c *collector) sort(items []*item) {
	c.sortSiblings(c.takeLMS(items, ""), true)
	c.batch.order()
}

func (b *Batch) order() {
	nameUniquely(b.Submissions)
	slices.SortStableFunc(b.Skipped, func(x, y Skipped) int { return cmp.Compare(x.Path, y.Path) })
}

type root struct {
	path, resolved string
	kind           fs.FileMode
}

// resolve returns paths in a fixed order, with folders before what is in them.
func resolve(paths []string) ([]root, error) {
	var roots []root
	for _, path := range paths {
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, message.New("path-to-check-missing", path)
		} else if err != nil {
			return nil, message.Of(err)
		}
		roots = append(roots, root{filepath.Clean(path), realPath(path), info.Mode().Type()})
	}
	slices.SortFunc(roots, func(a, b root) int { return cmp.Or(cmp.Compare(a.resolved, b.resolved), cmp.Compare(a.path, b.path)) })
	return roots, nil
}

func realPath(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path
}

// visit returns the item at a path on disk, or nil if it has been seen or is to be skipped.
func (c *collector) visit(path, resolved string, kind fs.FileMode) *item {
	if kind&fs.ModeSymlink != 0 {
		resolved = realPath(path)
	}
	if c.visited[resolved] || c.ctx.Err() != nil {
		return nil
	}
	c.visited[resolved] = true
	name := filepath.Base(path)
	if name == "." || name == ".." {
		name = filepath.Base(resolved)
	}
	if isClutter(name) && !kind.IsDir() {
		c.batch.skip(path, message.New("skipped-system-file"))
		return nil
	}
	it := &item{File: File{Name: cleanName(name), Path: path}}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		it.refusal = rawfile.WhyUnreadable(err)
	case info.IsDir() && isAppleDocument(name):
		it.refusal = reason.ErrApple
	case info.IsDir():
		c.visitFolder(it, resolved)
	case !info.Mode().IsRegular():
		it.refusal = reason.ErrNotAFile
	default:
		it.Size = info.Size()
		it.open = func() (io.ReadCloser, error) { return os.Open(path) }
		if mayBeArchive(name) {
			c.openArchive(it)
		}
	}
	return it
}

func (c *collector) visitFolder(it *item, resolved string) {
	entries, err := os.ReadDir(it.Path)
	if err != nil {
		it.refusal = rawfile.WhyUnreadable(err)
		return
	}
	it.folder = true
	for _, entry := range entries {
		path := filepath.Join(it.Path, entry.Name())
		if isClutter(entry.Name()) {
			c.batch.skip(path, message.New("skipped-system-file"))
		} else if inner := c.visit(path, filepath.Join(resolved, entry.Name()), entry.Type()); inner != nil {
			it.items = append(it.items, inner)
		}
	}
}

func (b *Batch) skip(path string, why *message.Message) {
	b.Skipped = append(b.Skipped, Skipped{path, why})
}

func (b *Batch) skipAll(files []File, why *message.Message) {
	for _, f := range files {
		b.skip(f.Path, why)
	}
}

// add puts a submission in the batch. One without files is kept too, as unreadable, so that
// the student is not missing from the result.
func (c *collector) add(s Submission, path string) {
	if len(s.Files) == 0 {
		s.Files = []File{{Name: s.Name, Path: path, refusal: reason.ErrNoFiles}}
	}
	c.batch.Submissions = append(c.batch.Submissions, s)
}

// isClutter reports whether a file or folder was left by a system or an editor.
func isClutter(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "thumbs.db", "desktop.ini", "icon\r":
		return true
	}
	return strings.HasPrefix(name, "~$") || strings.HasPrefix(name, "._") ||
		strings.HasPrefix(name, "~") && rawfile.Extension(name) == ".tmp" ||
		strings.HasPrefix(name, ".") && !isDocumentName(name)
}

func isDocumentName(name string) bool {
	switch ext := rawfile.Extension(name); ext {
	case ".txt", ".md", ".markdown", ".html", ".htm":
		return true
	default:
		return rawfile.IsBinaryExtension(ext)
	}
}

func isAppleDocument(name string) bool {
	ext := rawfile.Extension(name)
	return ext == ".pages" || ext == ".key" || ext == ".numbers"
}
