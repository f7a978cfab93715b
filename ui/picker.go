package ui

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
)

// picker browses folders in a dialog. The toolkit's own takes one file at a time, cannot take a
// folder in the same breath, and follows the system's language.
type picker struct {
	w       *window
	dialog  *dialog
	folder  folderListing
	address *entry
	table   *table
	chosen  []string
	// tapped is told of a click on a file, and browsed of each change of folder.
	tapped  func(path string)
	browsed func()
}

func (w *window) newPicker() *picker {
	p := &picker{w: w, address: newEntry(w.T("Type or paste a path"), ""), browsed: func() {}}
	p.table = newTable(32, []tableColumn{{weight: 1}}, func(i int) []cell {
		item := p.folder.items[i]
		c := cell{text: item.name, icon: theme.FileTextIcon()}
		if item.folder {
			c.icon = theme.FolderIcon()
		} else if slices.Contains(p.chosen, p.pathOf(i)) {
			c.icon, c.color, c.bold = theme.CheckButtonCheckedIcon(), colorAccent, true
		}
		return []cell{c}
	})
	p.table.open = func(i int) {
		if p.folder.items[i].folder {
			p.browse(p.pathOf(i))
		} else {
			p.tapped(p.pathOf(i))
		}
	}
	return p
}

func (p *picker) pathOf(i int) string { return filepath.Join(p.folder.path, p.folder.items[i].name) }

// typed returns the path in the address field.
func (p *picker) typed() string { return typedPath(p.address.Text, p.folder.path) }

// ask opens the dialog, with more beneath the list.
func (p *picker) ask(name, action string, confirmed func(*dialog), more ...fyne.CanvasObject) {
	w, places := p.w, column(0)
	up := newButton("", theme.MoveUpIcon(), func() { p.browse(filepath.Dir(p.folder.path)) })
	p.dialog = w.ask(name, action, confirmed, append([]fyne.CanvasObject{
		row(near, up, grow(p.address)), tall(258, panes(near, wide(130, places), grow(sheetOf(p.table)))),
	}, more...)...)
	load(p.dialog.ctx, w, usualFolders, func(folders []string) {
		for _, folder := range folders {
			places.Add(newTile(inset(6, near, line(folderName(folder))), func() { p.browse(folder) }))
		}
	})
	p.browse(w.folder)
}

func (p *picker) browse(path string) {
	p.w.spawn(func() {
		folder, err := listFolder(path)
		do(p.dialog.ctx, func() {
			if err != nil {
				p.dialog.problem.set(p.w.T("The folder %s cannot be opened.", folder.path))
				return
			}
			if p.folder.path != "" || p.address.Text == "" { // keep what was typed before the first listing
				p.address.SetText(folder.path)
				p.address.TypedShortcut(&fyne.ShortcutSelectAll{})
			}
			p.folder, p.chosen, p.w.folder = folder, nil, folder.path
			p.dialog.problem.set("")
			p.table.show(len(folder.items), p.w.T("This folder is empty."))
			p.table.moveTo(0)
			p.browsed()
		})
	})
}

// pick asks for files, or for a folder when none is ticked.
func (w *window) pick(name string, picked func(paths []string)) {
	p := w.newPicker()
	p.browsed = func() {
		switch {
		case p.typed() != p.folder.path:
			p.dialog.action.SetText(w.T("Choose"))
		case len(p.chosen) == 0:
			p.dialog.action.SetText(w.T("Choose this whole folder"))
		default:
			p.dialog.action.SetText(w.N("Choose %d file", "Choose %d files", len(p.chosen)))
		}
	}
	p.address.OnChanged = func(string) { p.browsed() }
	p.tapped = func(path string) {
		p.chosen = result.With(p.chosen, path, !slices.Contains(p.chosen, path))
		p.table.rows.arrange(true)
		p.browsed()
	}
	p.confirmTyped(name, func(path string) {
		if len(p.chosen) > 0 && path == p.folder.path {
			picked(p.chosen)
		} else {
			picked([]string{path})
		}
	}, hint(w.T("Click files to tick them, or open a folder and choose all of it.")))
	p.dialog.dropped = func(paths []string) {
		p.dialog.close()
		picked(paths)
	}
}

// pickFile asks for one file.
func (w *window) pickFile(name string, picked func(path string)) {
	p := w.newPicker()
	p.tapped = func(path string) {
		p.dialog.close()
		picked(path)
	}
	p.confirmTyped(name, picked)
}

// confirmTyped opens the dialog. Its action takes the path in the address field, if there is
// such a thing; Enter on another folder's path goes there.
func (p *picker) confirmTyped(name string, picked func(path string), more ...fyne.CanvasObject) {
	submit := func(entered bool) {
		path := p.typed()
		p.w.spawn(func() {
			info, err := os.Stat(path)
			do(p.dialog.ctx, func() {
				switch {
				case err != nil:
					p.dialog.problem.set(p.w.T("There is no file or folder at %s.", path))
				case entered && info.IsDir() && path != p.folder.path:
					p.browse(path)
				default:
					if !info.IsDir() {
						p.w.folder = filepath.Dir(path)
					}
					p.dialog.close()
					picked(path)
				}
			})
		})
	}
	p.address.OnSubmitted = func(string) { submit(true) }
	p.ask(name, p.w.T("Choose"), func(*dialog) { submit(false) }, more...)
	p.dialog.focus(p.address)
}

// save asks where to put a file, has it written there and says so.
func (w *window) save(name, suggested, extension string, write func(ctx context.Context, path string) error) {
	p := w.newPicker()
	file := newEntry("", fileNameFor(suggested)+extension)
	p.tapped = func(path string) { file.SetText(filepath.Base(path)) }
	p.address.OnSubmitted = func(string) { p.browse(p.typed()) }
	var warnedOf string
	p.ask(name, w.T("Save"), func(d *dialog) {
		if strings.TrimSpace(file.Text) == "" {
			d.problem.set(w.T("Give the file a name."))
			return
		}
		path := typedPath(file.Text, p.typed())
		if !strings.EqualFold(filepath.Ext(path), extension) {
			path += extension
		}
		load(d.ctx, w, func(context.Context) (bool, error) { return exists(path), nil }, func(taken bool) {
			if taken && warnedOf != path {
				warnedOf = path
				d.problem.set(w.T("A file with that name exists. Save again to replace it."))
				return
			}
			d.run(func(ctx context.Context) error { return write(ctx, path) }, func() { w.saved(path) })
		})
	}, field(w.T("File name"), file))
	p.dialog.focus(file)
}

func (w *window) saved(path string) {
	shown := filepath.Dir(path)
	button := w.T("Show the folder")
	if safeToOpen(path) {
		shown, button = path, w.T("Open")
	}
	w.notify(w.T("Saved as %s", path), newButton(button, nil, func() { w.openPath(shown) }))
}
