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

// picker browses folders in a dialog, where the system has none for that. The toolkit's own takes
// one file at a time, cannot take a folder in the same breath, and follows the system's language.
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

// pick asks for files, or for a folder when none is ticked.
func (p *picker) pick(name string, picked func(paths []string)) {
	w := p.w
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
	p.dialog.TakeDropped(picked)
}

func (p *picker) pickFolder(name string, picked func(path string)) {
	p.tapped = func(string) {}
	p.confirmTyped(name, picked, kit.Hint(p.w.T("Open the folder, and choose it.")))
}

func (p *picker) pickFile(name string, picked func(path string)) {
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

func (p *picker) pickNewFile(name, suggested, extension string, picked func(path string)) {
	w, file := p.w, kit.NewEntry("", suggested)
	p.tapped = func(path string) { file.SetText(filepath.Base(path)) }
	p.address.OnSubmitted = func(string) { p.browse(p.typed()) }
	var warnedOf string
	p.ask(name, w.T("Save"), func(d *Dialog) {
		if strings.TrimSpace(file.Text) == "" {
			d.Problem.Set(w.T("Give the file a name."))
			return
		}
		path := withExtension(typedPath(file.Text, p.typed()), extension)
		Load(d.Ctx, w, func(context.Context) (bool, error) { return exists(path), nil }, func(taken bool) {
			if taken && warnedOf != path {
				warnedOf = path
				d.Problem.Set(w.T("A file with that name exists. Save again to replace it."))
				return
			}
			d.Close()
			picked(path)
		})
	}, kit.Field(w.T("File name"), file))
	p.dialog.Focus(file)
}
