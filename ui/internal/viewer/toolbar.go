package viewer

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// toolbar is above the view: pages or text, the file, the page, the zoom and the search.
type toolbar struct {
	v               *Viewer
	object          fyne.CanvasObject
	toPages, toText fyne.CanvasObject
	files           fyne.CanvasObject
	paging, zooming fyne.CanvasObject
	number          *pageField
	of, status      *kit.Label
	statusBar       fyne.CanvasObject
	pages           int    // as of shows
	said            string // as status shows
}

// pageField is an entry in which what is typed replaces the number that it shows.
type pageField struct {
	kit.Entry
	escaped func()
}

func newPageField() *pageField {
	f := new(pageField)
	f.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	f.ExtendBaseWidget(f)
	return f
}

func (f *pageField) FocusGained() {
	f.SetPlaceHolder(f.Text)
	f.SetText("")
	f.Entry.FocusGained()
}

func (f *pageField) FocusLost() {
	f.Entry.FocusLost()
	f.SetText(f.PlaceHolder)
}

func (f *pageField) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		f.escaped()
	} else {
		f.Entry.TypedKey(key)
	}
}

// tool is a button that takes less room than the toolkit's.
func tool(symbol fyne.Resource, name string, tapped func()) fyne.CanvasObject {
	content := kit.Row(kit.Tight, kit.Icon(symbol, kit.ColorText, 18))
	if name != "" {
		content.Add(kit.NewLabel(name, kit.TextStyle{Size: 13, Bold: true, Color: kit.ColorText}, 1).Unbroken())
	}
	return kit.NewTile(kit.Inset(5, 5, content), tapped)
}

func newToolbar(v *Viewer) *toolbar {
	w := v.w
	t := &toolbar{v: v, number: newPageField(), of: kit.Hint(" ").Unbroken(), status: kit.Hint(" ").UpTo(3).In(kit.ColorText)}
	t.toPages = tool(theme.FileImageIcon(), w.T("Pages"), func() { v.LooksChanged(AsPages) })
	t.toText = tool(theme.FileTextIcon(), w.T("Text"), func() { v.LooksChanged(AsText) })
	t.files = kit.MenuButton(w.T("File"), t.fileItems).Quiet()
	t.number.escaped = w.Canvas().Unfocus
	t.number.OnSubmitted = func(typed string) {
		w.Canvas().Unfocus()
		if number, err := strconv.Atoi(strings.TrimSpace(typed)); err == nil {
			v.shown.goToPage(max(1, number))
		}
		t.showPage()
	}
	t.paging = kit.Row(kit.Tight, kit.Wide(48, t.number), t.of)
	t.zooming = kit.Row(0, tool(theme.ZoomOutIcon(), "", func() { v.zoom(1 / zoomStep) }), tool(theme.ZoomInIcon(), "", func() { v.zoom(zoomStep) }))
	t.statusBar = kit.On(kit.ColorCaution, 0, kit.Inset(3, 12, t.status))
	for _, later := range []fyne.CanvasObject{t.toPages, t.toText, t.files, t.paging, t.zooming, t.statusBar} {
		later.Hide()
	}
	t.object = kit.Inset(2, 6, kit.Row(6, t.toPages, t.toText, t.files, t.paging, t.zooming, kit.Grow(v.search.field)))
	return t
}

func (t *toolbar) fileItems() (items []*fyne.MenuItem) {
	const mostFiles = 30
	parts := t.v.set.Text.Parts
	for i, part := range parts[:min(len(parts), mostFiles)] {
		items = append(items, &fyne.MenuItem{Label: kit.RegularFace().Fit(part.File, 24), Checked: i == t.v.part, Action: func() {
			t.v.GoTo(result.Span{Start: part.Start, End: part.Start})
		}})
	}
	return items
}

func (t *toolbar) update() {
	v := t.v
	if v.set.Text == nil {
		return
	}
	original, _ := v.original()
	book := v.wantedBook()
	_, onPages := v.shown.(*pageView)
	wanted := book != nil && (book.err == nil || v.looks == AsPages)
	kit.SetVisible(t.toPages, original != "" && !wanted)
	kit.SetVisible(t.toText, wanted)
	kit.SetVisible(t.files, len(v.set.Text.Parts) > 1)
	kit.SetVisible(t.zooming, onPages)
	t.showPage()
}

// showPage follows the scrolling, except while a page's number is being typed.
func (t *toolbar) showPage() {
	number, of := t.v.shown.page()
	if kit.SetVisible(t.paging, of > 1); of != t.pages {
		t.pages = of
		t.of.Set(t.v.w.T("of %d", of))
	}
	if text := strconv.Itoa(number); text != t.number.Text && t.v.w.Canvas().Focused() != t.number {
		t.number.SetText(text)
	}
	if say := t.statusText(); say != t.said {
		t.said = say
		t.status.Set(say)
		kit.SetVisible(t.statusBar, say != "")
	}
}

func (t *toolbar) statusText() string {
	v := t.v
	if pages, ok := v.shown.(*pageView); ok {
		return pages.caution()
	}
	if v.set.Text == nil || v.looks != AsPages {
		return ""
	}
	switch book := v.wantedBook(); {
	case book == nil:
		return ""
	case book.err != nil:
		return v.w.Explain(book.err)
	}
	return v.w.T("Preparing the pages…")
}
