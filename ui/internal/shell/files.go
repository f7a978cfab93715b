package shell

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

type folderListing struct {
	path  string
	items []folderItem
}

type folderItem struct {
	name, folded string
	folder       bool
}

// listFolder lists a folder, or the user's own when path is empty: folders first, nothing hidden.
func listFolder(path string) (folderListing, error) {
	listing := folderListing{path: cmp.Or(path, typedPath("~", ""))}
	entries, err := os.ReadDir(listing.path)
	for _, entry := range entries {
		item := folderItem{name: entry.Name(), folded: person.Fold(entry.Name()), folder: entry.IsDir()}
		if !entry.IsDir() && !entry.Type().IsRegular() {
			target, err := os.Stat(filepath.Join(listing.path, item.name))
			item.folder = err == nil && target.IsDir()
		}
		if !strings.HasPrefix(item.name, ".") {
			listing.items = append(listing.items, item)
		}
	}
	slices.SortStableFunc(listing.items, func(a, b folderItem) int {
		return cmp.Or(trueFirst(a.folder, b.folder), cmp.Compare(a.folded, b.folded))
	})
	return listing, err
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// usualFolders returns those that exist of the places where people keep files.
func usualFolders(context.Context) ([]string, error) {
	var folders []string
	for _, name := range []string{"", "Desktop", "Área de Trabalho", "Documents", "Documentos", "Downloads", "OneDrive"} {
		folders = append(folders, typedPath("~/"+name, ""))
	}
	for drive := 'C'; runtime.GOOS == "windows" && drive <= 'Z'; drive++ {
		folders = append(folders, string(drive)+`:\`)
	}
	folders = slices.DeleteFunc(folders, func(path string) bool { return !exists(path) })
	return folders[:min(len(folders), 8)], nil
}

// folderName is the last part of a path or, for a drive's root on Windows, its letter.
func folderName(path string) string {
	return cmp.Or(strings.Trim(filepath.Base(path), `\`), filepath.VolumeName(path))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// typedPath reads a path as people type or paste it: in quotes, from ~, or from a folder.
func typedPath(text, folder string) string {
	path := strings.Trim(strings.TrimSpace(text), `"`)
	if path == "~" || strings.HasPrefix(path, "~/") {
		home, _ := os.UserHomeDir() // without one, the root does
		path = cmp.Or(home, string(filepath.Separator)) + path[1:]
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// FileNameFor turns a student's or a class's name into one that every system takes for a file.
func FileNameFor(name string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|~`, r) || !unicode.IsPrint(r) {
			return '-'
		}
		return r
	}, name))
	return cmp.Or(strings.Trim(string(runes[:min(len(runes), 60)]), ". -"), ProgramName)
}

// safeToOpen reports whether the system shows a file with this name, where it might run another.
func safeToOpen(name string) bool {
	return slices.Contains([]string{
		".pdf", ".docx", ".doc", ".odt", ".rtf", ".txt", ".md", ".pptx", ".odp", ".html", ".htm", ".csv", ".png", ".jpg", ".jpeg",
	}, strings.ToLower(filepath.Ext(name)))
}

func (w *Window) openPath(path string) {
	w.open(path, func() error { return showFile(w.App, path) })
}

func (w *Window) openURL(address *url.URL) {
	w.open(address.Redacted(), func() error { return w.App.OpenURL(address) })
}

func (w *Window) open(name string, show func() error) {
	failure := w.T("No program on this computer could open %s.", name)
	w.Spawn(func() {
		if show() != nil {
			Do(w.Ctx, func() { w.Tell(w.T("That could not be done"), kit.Paragraph(failure)) })
		}
	})
}
