package shell

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// OpenOriginal shows a stored file in the program that the system has for it. A file that the
// system might run, or that might call out as a web page can, is offered to be saved instead.
func (w *Window) OpenOriginal(id, name string) {
	extension := filepath.Ext(name)
	base := strings.TrimSuffix(filepath.Base(name), extension)
	Load(w.Ctx, w, func(ctx context.Context) ([]byte, error) { return w.Engine.Original(ctx, id) }, func(data []byte) {
		if !safeToOpen(name) || strings.HasPrefix(strings.ToLower(extension), ".htm") {
			w.Save(w.T("Save a copy of the original"), base, extension, func(_ context.Context, path string) error {
				return config.WriteFile(path, data)
			})
			return
		}
		Load(w.Ctx, w, func(context.Context) (string, error) { return w.copies.add(FileNameFor(base)+extension, data) }, w.openPath)
	})
}

// OriginalItems offers each of a submission's files that is stored.
func (w *Window) OriginalItems(s *result.Submission) (items []*fyne.MenuItem) {
	const mostFiles = 8
	for _, file := range s.Files[:min(len(s.Files), mostFiles)] {
		name := w.T("Open the original")
		if len(s.Files) > 1 {
			name = w.T("Open %s", kit.RegularFace().Fit(file.Name, 24))
		}
		if file.ID != "" {
			items = append(items, fyne.NewMenuItem(name, func() { w.OpenOriginal(file.ID, file.Name) }))
		}
	}
	return items
}

// OpenPage opens a web address in the browser, and no other kind.
func (w *Window) OpenPage(address string) {
	if page, err := url.Parse(address); err == nil && (page.Scheme == "http" || page.Scheme == "https") {
		w.openURL(page)
	}
}

// openedCopies are the temporary files made for other programs to open. They are students'
// work, so they do not outlive the window.
type openedCopies struct {
	mu      sync.Mutex
	folders []string
}

func (c *openedCopies) add(name string, data []byte) (path string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	folder, err := os.MkdirTemp("", "peerdetect-")
	if err != nil {
		return "", err
	}
	c.folders, path = append(c.folders, folder), filepath.Join(folder, name)
	return path, os.WriteFile(path, data, 0o600)
}

func (c *openedCopies) remove() (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, folder := range c.folders {
		err = errors.Join(err, os.RemoveAll(folder))
	}
	c.folders = nil
	return err
}

// RemoveCopies deletes the files that were made for other programs to open.
func (w *Window) RemoveCopies() error { return w.copies.remove() }
