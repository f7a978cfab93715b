package shell

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// picker browses folders in a dialog. The toolkit's own takes one file at a time, cannot take a
// folder in the same breath, and follows the system's language.
type picker struct {
	w       *Window
	dialog  *Dialog
	folder  folderListing
	address *kit.Entry
	table   *kit.Table
	chosen  []string
	// tapped is told of a click on a file, and browsed of each change of folder.
	tapped  func(path string)
	browsed func()
}

func (w *Window) newPicker() *picker {
	p := &picker{w: w, address: kit.NewEntry(w.T("Type or paste a path"), ""), browsed: func() {}}
	p.table = kit.NewTable(32, []kit.TableColumn{{Weight: 1}}, func(i int) []kit.Cell {
		item := p.folder.items[i]
		c := kit.Cell{Text: item.name, Icon: theme.FileTextIcon()}
		if item.folder {
			c.Icon = theme.FolderIcon()
		} else if slices.Contains(p.chosen, p.pathOf(i)) {
			c.Icon, c.Color, c.Bold = theme.CheckButtonCheckedIcon(), kit.ColorAccent, true
		}
		return []kit.Cell{c}
	})
	p.table.Open = func(i int) {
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
func (p *picker) ask(name, action string, confirmed func(*Dialog), more ...fyne.CanvasObject) {
	w, places := p.w, kit.Column(0)
	up := kit.NewButton("", theme.MoveUpIcon(), func() { p.browse(filepath.Dir(p.folder.path)) })
	p.dialog = w.Ask(name, action, confirmed, append([]fyne.CanvasObject{
		kit.Row(kit.Near, up, kit.Grow(p.address)), kit.Tall(258, kit.Panes(kit.Near, kit.Wide(130, places), kit.Grow(kit.SheetOf(p.table)))),
	}, more...)...)
	Load(p.dialog.Ctx, w, usualFolders, func(folders []string) {
		for _, folder := range folders {
			places.Add(kit.NewTile(kit.Inset(6, kit.Near, kit.Line(folderName(folder))), func() { p.browse(folder) }))
		}
	})
	p.browse(w.folder)
}

func (p *picker) browse(path string) {
	p.w.Spawn(func() {
		folder, err := listFolder(path)
		Do(p.dialog.Ctx, func() {
			if err != nil {
				p.dialog.Problem.Set(p.w.T("The folder %s cannot be opened.", folder.path))
				return
			}
			if p.folder.path != "" || p.address.Text == "" { // keep what was typed before the first listing
				p.address.SetText(folder.path)
				p.address.TypedShortcut(&fyne.ShortcutSelectAll{})
			}
			p.folder, p.chosen, p.w.folder = folder, nil, folder.path
			p.dialog.Problem.Set("")
			p.table.SetRows(len(folder.items), p.w.T("This folder is empty."))
			p.table.MoveTo(0)
			p.browsed()
		})
	})
}

// Pick asks for files, or for a folder when none is ticked.
func (w *Window) Pick(name string, picked func(paths []string)) {
	p := w.newPicker()
	p.browsed = func() {
		switch {
		case p.typed() != p.folder.path:
			p.dialog.Action.SetText(w.T("Choose"))
		case len(p.chosen) == 0:
			p.dialog.Action.SetText(w.T("Choose this whole folder"))
		default:
			p.dialog.Action.SetText(w.N("Choose %d file", "Choose %d files", len(p.chosen)))
		}
	}
	p.address.OnChanged = func(string) { p.browsed() }
	p.tapped = func(path string) {
		p.chosen = result.With(p.chosen, path, !slices.Contains(p.chosen, path))
		p.table.Rows.Arrange(true)
		p.browsed()
	}
	p.confirmTyped(name, func(path string) {
		if len(p.chosen) > 0 && path == p.folder.path {
			picked(p.chosen)
		} else {
			picked([]string{path})
		}
	}, kit.Hint(w.T("Click files to tick them, or open a folder and choose all of it.")))
	p.dialog.dropped = func(paths []string) {
		p.dialog.Close()
		picked(paths)
	}
}

// PickFile asks for one file.
func (w *Window) PickFile(name string, picked func(path string)) {
	p := w.newPicker()
	p.tapped = func(path string) {
		p.dialog.Close()
		picked(path)
	}
	p.confirmTyped(name, picked)
}

// confirmTyped opens the dialog. Its action takes the path in the address field, if there is
// such a thing; Enter on another folder's path goes there.
func (p *picker) confirmTyped(name string, picked func(path string), more ...fyne.CanvasObject) {
	submit := func(entered bool) {
		path := p.typed()
		p.w.Spawn(func() {
			info, err := os.Stat(path)
			Do(p.dialog.Ctx, func() {
				switch {
				case err != nil:
					p.dialog.Problem.Set(p.w.T("There is no file or folder at %s.", path))
				case entered && info.IsDir() && path != p.folder.path:
					p.browse(path)
				default:
					if !info.IsDir() {
						p.w.folder = filepath.Dir(path)
					}
					p.dialog.Close()
					picked(path)
				}
			})
		})
	}
	p.address.OnSubmitted = func(string) { submit(true) }
	p.ask(name, p.w.T("Choose"), func(*Dialog) { submit(false) }, more...)
	p.dialog.Focus(p.address)
}

// Save asks where to put a file, has it written there and says so.
func (w *Window) Save(name, suggested, extension string, write func(ctx context.Context, path string) error) {
	p := w.newPicker()
	file := kit.NewEntry("", fileNameFor(suggested)+extension)
	p.tapped = func(path string) { file.SetText(filepath.Base(path)) }
	p.address.OnSubmitted = func(string) { p.browse(p.typed()) }
	var warnedOf string
	p.ask(name, w.T("Save"), func(d *Dialog) {
		if strings.TrimSpace(file.Text) == "" {
			d.Problem.Set(w.T("Give the file a name."))
			return
		}
		path := typedPath(file.Text, p.typed())
		if !strings.EqualFold(filepath.Ext(path), extension) {
			path += extension
		}
		Load(d.Ctx, w, func(context.Context) (bool, error) { return exists(path), nil }, func(taken bool) {
			if taken && warnedOf != path {
				warnedOf = path
				d.Problem.Set(w.T("A file with that name exists. Save again to replace it."))
				return
			}
			d.Run(func(ctx context.Context) error { return write(ctx, path) }, func() { w.saved(path) })
		})
	}, kit.Field(w.T("File name"), file))
	p.dialog.Focus(file)
}

func (w *Window) saved(path string) {
	shown := filepath.Dir(path)
	button := w.T("Show the folder")
	if safeToOpen(path) {
		shown, button = path, w.T("Open")
	}
	w.Notify(w.T("Saved as %s", path), kit.NewButton(button, nil, func() { w.openPath(shown) }))
}
