// Package library is the screen of the professor's own documents, where they are added and published.
package library

import (
	"context"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/screen/community"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// sharing says how far a library document leaves this computer.
type sharing string

const (
	private          sharing = "private"
	fingerprintsOnly sharing = "fingerprints"
	shared           sharing = "shared"
)

// libraryScreen lists the professor's own documents. Its buttons act on those that are ticked.
type libraryScreen struct {
	w       *shell.Window
	ctx     context.Context
	search  *kit.Entry
	only    sharing // "" for all
	table   *kit.Table
	actions *fyne.Container
	loading shell.Latest

	documents []library.Document
	published map[string][]engine.Publication // by document
	ticked    map[string]bool
}

// Show shows the library.
func Show(w *shell.Window) {
	w.ShowScreen(func(ctx context.Context) shell.Screen {
		s := &libraryScreen{w: w, ctx: ctx, search: kit.NewEntry(w.T("Search by title, author or class"), ""), actions: kit.Row(kit.Near), ticked: map[string]bool{}}
		s.search.OnChanged = func(string) { s.load() }
		only := kit.NewChoice([]kit.Option{
			{Value: "", Name: w.T("All")}, {Value: string(private), Name: w.T("Private")}, {Value: string(shared), Name: w.T("Shared")}, {Value: string(fingerprintsOnly), Name: w.T("Fingerprints only")},
		}, "", func(value string) {
			s.only = sharing(value)
			s.load()
		})
		s.table = kit.NewTable(48, []kit.TableColumn{
			{Title: w.T("Title"), Weight: 1.5}, {Title: w.T("Author"), Weight: 1}, {Title: w.T("Words"), Width: 100}, {Title: w.T("Who can see it"), Weight: 1.3},
		}, s.cells)
		s.table.Open = func(i int) { s.tick(!s.ticked[s.documents[i].ID], s.documents[i]) }
		s.table.Menu = s.menu
		s.load()
		return shell.Screen{Section: shell.LibrarySection, Search: s.search, Dropped: func(paths []string) { askToAdd(w, paths) }, Content: kit.Page(
			kit.PageHead(w.T("Library"), w.T("Every check is compared with these documents. They are private until you publish them."),
				kit.NewButton(w.T("Add documents"), theme.ContentAddIcon(), func() { w.Pick(w.T("Choose documents for your library"), func(paths []string) { askToAdd(w, paths) }) }).Primary()),
			kit.Grow(kit.SheetOf(kit.Column(0, kit.Inset(kit.Near, 12, kit.Row(kit.Near, kit.Wide(260, s.search), kit.Wide(190, only), kit.Grow(), s.actions)), kit.Rule(), kit.Grow(s.table)))))}
	})
}

func (s *libraryScreen) load() {
	w, query, only := s.w, s.search.Text, s.only
	s.loading.Run(s.ctx, w, func() func() {
		documents, err := w.Engine.Documents(s.ctx, query)
		if err != nil {
			return func() { w.Fail(err) }
		}
		published, err := publicationsByDocument(s.ctx, w.Engine)
		if err != nil {
			return func() { w.Fail(err) }
		}
		documents = slices.DeleteFunc(documents, func(d library.Document) bool { return only != "" && sharingOf(published[d.ID]) != only })
		return func() {
			s.documents, s.published = documents, published
			if clear(s.ticked); query == "" && only == "" {
				s.table.SetRows(len(documents), w.T("Your library is empty. Drop earlier classes' work, books or articles here."))
			} else {
				s.table.SetRows(len(documents), w.T("Nothing fits this search."))
			}
			s.tick(false)
		}
	})
}

// publicationsByDocument gives each document the publications of its content. One file may be in
// the library twice, and neither is private once the other is shared.
func publicationsByDocument(ctx context.Context, e *engine.Engine) (map[string][]engine.Publication, error) {
	publications, err := e.Published(ctx, "")
	if err != nil || len(publications) == 0 {
		return nil, err
	}
	documents, err := e.Documents(ctx, "")
	contentOf, holders := map[string]string{}, map[string][]string{}
	for _, d := range documents {
		contentOf[d.ID], holders[d.Content] = d.Content, append(holders[d.Content], d.ID)
	}
	published := map[string][]engine.Publication{}
	for _, p := range publications {
		for _, id := range holders[contentOf[p.ID]] {
			published[id] = append(published[id], p)
		}
	}
	return published, err
}

func sharingOf(publications []engine.Publication) sharing {
	switch {
	case len(publications) == 0:
		return private
	case slices.ContainsFunc(publications, func(p engine.Publication) bool { return !p.FingerprintsOnly }):
		return shared
	}
	return fingerprintsOnly
}

func (s *libraryScreen) cells(i int) []kit.Cell {
	w, d := s.w, s.documents[i]
	name, publications := kit.TickCell(d.Title, s.ticked[d.ID]), s.published[d.ID]
	name.Under = kit.Dotted(d.Class, d.Date)
	who := kit.Cell{Text: w.T("Private"), Icon: theme.VisibilityOffIcon(), Color: kit.ColorMuted}
	if len(publications) > 0 {
		first := publications[0]
		who = kit.Cell{Text: w.T("Shared"), Under: kit.Dotted(first.Community, community.KeyName(first.Key)), Icon: theme.VisibilityIcon(), Color: kit.ColorGood}
		if sharingOf(publications) == fingerprintsOnly {
			who.Text, who.Icon, who.Color = w.T("Fingerprints only"), theme.GridIcon(), kit.ColorAccent
		}
		if len(publications) > 1 {
			who.Under = w.T("published in %d places", len(publications))
		}
		if first.Queued {
			who.Text = kit.Dotted(who.Text, w.T("waiting to be sent"))
		}
	}
	return []kit.Cell{name, {Text: d.Author}, {Text: w.Number(d.Words)}, who}
}

func (s *libraryScreen) tick(ticked bool, documents ...library.Document) {
	w := s.w
	for _, d := range documents {
		if s.ticked[d.ID] = true; !ticked {
			delete(s.ticked, d.ID)
		}
	}
	s.table.Rows.Arrange(true)
	ids := slices.Collect(maps.Keys(s.ticked))
	if len(ids) == 0 {
		all := kit.NewButton(w.T("Tick all"), nil, func() { s.tick(true, s.documents...) }).Quiet()
		all.EnableIf(len(s.documents) > 0)
		kit.Fill(s.actions, kit.Hint(w.N("%d document", "%d documents", len(s.documents))).Unbroken(), all)
		return
	}
	actions := []fyne.CanvasObject{
		kit.NewButton(w.N("%d ticked", "%d are ticked", len(ids)), theme.CancelIcon(), func() { s.tick(false, s.documents...) }).Quiet(),
	}
	for _, item := range s.actionsOn(ids...) {
		b := kit.NewButton(item.Label, nil, item.Action)
		b.EnableIf(!item.Disabled)
		actions = append(actions, b)
	}
	kit.Fill(s.actions, actions...)
}

func (s *libraryScreen) menu(i int) []*fyne.MenuItem {
	d := s.documents[i]
	return append([]*fyne.MenuItem{fyne.NewMenuItem(s.w.T("Open the original"), func() { s.w.OpenOriginal(d.Content, d.File) })}, s.actionsOn(d.ID)...)
}

func (s *libraryScreen) actionsOn(ids ...string) []*fyne.MenuItem {
	w := s.w
	var published []string
	for _, id := range ids {
		for _, p := range s.published[id] {
			published = append(published, p.ID)
		}
	}
	published = slices.Compact(slices.Sorted(slices.Values(published)))
	return []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Publish…"), func() { askToPublish(w, ids, s.load) }),
		{Label: w.T("Withdraw…"), Disabled: len(published) == 0, Action: func() { askToWithdraw(w, published, s.load) }},
		fyne.NewMenuItem(w.T("Remove…"), func() {
			w.Confirm(w.N("Remove this document from your library?", "Remove %d documents from your library?", len(ids)),
				w.T("What is published is withdrawn too. Your own files, and the evidence in past checks, are not touched."),
				w.T("Remove"), func(ctx context.Context) error { return w.Engine.RemoveFromLibrary(ctx, ids...) }, s.load)
		}),
	}
}
