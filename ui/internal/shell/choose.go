package shell

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"fyne.io/fyne/v2/theme"
	"github.com/ncruces/zenity"

	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// Files are chosen in the system's own dialogs. Where it has none, picker.go stands in.

// hasSystemDialogs is true on Windows and macOS, and on a Linux desktop that has zenity or its like.
func hasSystemDialogs() bool {
	return zenity.IsAvailable() && (runtime.GOOS != "linux" || os.Getenv("XDG_CURRENT_DESKTOP") != "")
}

// Pick asks for files, or for a folder.
func (w *Window) Pick(name string, picked func(paths []string)) {
	if !hasSystemDialogs() {
		w.newPicker().pick(name, picked)
		return
	}
	// No system's dialog takes files and a folder in the same breath.
	var d *Dialog
	d = w.Tell(name, kit.Panes(12,
		kit.LargeTile(theme.FileTextIcon(), w.T("Files or a zip…"), w.T("One or several."), func() {
			d.Close()
			w.askSystem(name, "", zenity.SelectFileMultiple, picked)
		}),
		kit.LargeTile(theme.FolderOpenIcon(), w.T("A folder…"), w.T("With all that is in it."), func() {
			d.Close()
			w.PickFolder(name, func(path string) { picked([]string{path}) })
		})), kit.Hint(w.T("You can also drop them here.")))
	d.Dismiss.SetText(w.T("Cancel"))
	d.TakeDropped(picked)
}

// PickFile asks for one file.
func (w *Window) PickFile(name string, picked func(path string)) {
	if !hasSystemDialogs() {
		w.newPicker().pickFile(name, picked)
		return
	}
	w.askSystem(name, "", single(zenity.SelectFile), func(paths []string) { picked(paths[0]) })
}

// PickFolder asks for one folder.
func (w *Window) PickFolder(name string, picked func(path string)) {
	if !hasSystemDialogs() {
		w.newPicker().pickFolder(name, picked)
		return
	}
	w.askSystem(name, "", single(zenity.SelectFile, zenity.Directory()), func(paths []string) { picked(paths[0]) })
}

// PickNewFile asks where to put a file. The path has the extension, and if a file is there, the
// user has agreed to replace it.
func (w *Window) PickNewFile(name, suggested, extension string, picked func(path string)) {
	file := FileNameFor(suggested) + extension
	if !hasSystemDialogs() {
		w.newPicker().pickNewFile(name, file, extension, picked)
		return
	}
	kind := zenity.FileFilter{Name: "*" + extension, Patterns: []string{"*" + extension}, CaseFold: true}
	w.askSystem(name, file, single(zenity.SelectFileSave, zenity.ConfirmOverwrite(), kind), func(paths []string) {
		path := withExtension(paths[0], extension)
		// The system has asked only about the name as it was typed.
		Load(w.Ctx, w, func(context.Context) (bool, error) { return path != paths[0] && exists(path), nil }, func(taken bool) {
			if !taken {
				picked(path)
				return
			}
			w.Ask(w.T("Replace %s?", filepath.Base(path)), w.T("Replace"), func(d *Dialog) {
				d.Close()
				picked(path)
			}, kit.Paragraph(path)).Dangerous()
		})
	})
}

func withExtension(path, extension string) string {
	if strings.EqualFold(filepath.Ext(path), extension) {
		return path
	}
	return path + extension
}

// Save asks where to put a file, has it written there and says so.
func (w *Window) Save(name, suggested, extension string, write func(ctx context.Context, path string) error) {
	w.PickNewFile(name, suggested, extension, func(path string) {
		w.Ask(name, w.T("Choose another place…"), func(d *Dialog) {
			d.Close()
			w.Save(name, suggested, extension, write)
		}, kit.Paragraph(path)).Run(func(ctx context.Context) error { return write(ctx, path) }, func() { w.Saved(path) })
	})
}

// Saved says where a file was put, and offers to show it.
func (w *Window) Saved(path string) {
	button := w.FolderButton(filepath.Dir(path))
	if safeToOpen(path) {
		button = kit.NewButton(w.T("Open"), nil, func() { w.openPath(path) })
	}
	w.Notify(w.T("Saved as %s", path), button)
}

// FolderButton shows a folder in the system's file manager.
func (w *Window) FolderButton(folder string) *kit.Button {
	return kit.NewButton(w.T("Show the folder"), nil, func() { w.openPath(folder) })
}

// A systemDialog waits until the user has chosen.
type systemDialog func(...zenity.Option) ([]string, error)

func single(ask func(...zenity.Option) (string, error), more ...zenity.Option) systemDialog {
	return func(options ...zenity.Option) ([]string, error) {
		path, err := ask(append(options, more...)...)
		return []string{path}, err
	}
}

// askSystem opens a system's dialog where files were last picked. One of ours waits beneath it,
// so that the window takes no other order meanwhile, and closes it when cancelled.
func (w *Window) askSystem(name, file string, ask systemDialog, picked func(paths []string)) {
	d := w.Tell(name, kit.Paragraph(w.T("Choose in the window that has opened.")))
	d.Dismiss.SetText(w.T("Cancel"))
	start := cmp.Or(w.folder, typedPath("~", "")) + string(filepath.Separator) + file
	w.Spawn(func() {
		paths, err := ask(zenity.Context(d.Ctx), zenity.Title(name), zenity.Filename(start))
		Do(d.Ctx, func() {
			switch d.Close(); {
			case errors.Is(err, zenity.ErrCanceled):
			case err != nil:
				w.Fail(err)
			case len(paths) > 0 && paths[0] != "":
				w.folder = filepath.Dir(paths[0])
				picked(paths)
			}
		})
	})
}
