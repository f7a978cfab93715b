package ui

import (
	"context"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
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
	w       *window
	ctx     context.Context
	search  *entry
	only    sharing // "" for all
	table   *table
	actions *fyne.Container
	loading latest

	documents []library.Document
	published map[string][]engine.Publication // by document
	ticked    map[string]bool
}

func (w *window) showLibrary() {
	w.show(func(ctx context.Context) screen {
		s := &libraryScreen{w: w, ctx: ctx, search: newEntry(w.T("Search by title, author or class"), ""), actions: row(near), ticked: map[string]bool{}}
		s.search.OnChanged = func(string) { s.load() }
		only := newChoice([]option{
			{"", w.T("All")}, {string(private), w.T("Private")}, {string(shared), w.T("Shared")}, {string(fingerprintsOnly), w.T("Fingerprints only")},
		}, "", func(value string) {
			s.only = sharing(value)
			s.load()
		})
		s.table = newTable(48, []tableColumn{
			{title: w.T("Title"), weight: 1.5}, {title: w.T("Author"), weight: 1}, {title: w.T("Words"), width: 100}, {title: w.T("Who can see it"), weight: 1.3},
		}, s.cells)
		s.table.open = func(i int) { s.tick(!s.ticked[s.documents[i].ID], s.documents[i]) }
		s.table.menu = s.menu
		s.load()
		return screen{section: librarySection, search: s.search, dropped: w.askToAdd, content: page(
			pageHead(w.T("Library"), w.T("Every check is compared with these documents. They are private until you publish them."),
				newButton(w.T("Add documents"), theme.ContentAddIcon(), func() { w.pick(w.T("Choose documents for your library"), w.askToAdd) }).primary()),
			grow(sheetOf(column(0, inset(near, 12, row(near, wide(260, s.search), wide(190, only), grow(), s.actions)), rule(), grow(s.table)))))}
	})
}

func (s *libraryScreen) load() {
	w, query, only := s.w, s.search.Text, s.only
	s.loading.run(s.ctx, w, func() func() {
		documents, err := w.engine.Documents(s.ctx, query)
		if err != nil {
			return func() { w.fail(err) }
		}
		publications, err := w.engine.Published(s.ctx, "")
		if err != nil {
			return func() { w.fail(err) }
		}
		published := map[string][]engine.Publication{}
		for _, p := range publications {
			published[p.ID] = append(published[p.ID], p)
		}
		documents = slices.DeleteFunc(documents, func(d library.Document) bool { return only != "" && sharingOf(published[d.ID]) != only })
		return func() {
			s.documents, s.published = documents, published
			if clear(s.ticked); query == "" && only == "" {
				s.table.show(len(documents), w.T("Your library is empty. Drop earlier classes' work, books or articles here."))
			} else {
				s.table.show(len(documents), w.T("Nothing fits this search."))
			}
			s.tick(false)
		}
	})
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

func (s *libraryScreen) cells(i int) []cell {
	w, d := s.w, s.documents[i]
	name, publications := tickCell(d.Title, s.ticked[d.ID]), s.published[d.ID]
	name.under = dotted(d.Class, d.Date)
	who := cell{text: w.T("Private"), icon: theme.VisibilityOffIcon(), color: colorMuted}
	if len(publications) > 0 {
		first := publications[0]
		who = cell{text: w.T("Shared"), under: dotted(first.Community, keyName(first.Key)), icon: theme.VisibilityIcon(), color: colorGood}
		if sharingOf(publications) == fingerprintsOnly {
			who.text, who.icon, who.color = w.T("Fingerprints only"), theme.GridIcon(), colorAccent
		}
		if len(publications) > 1 {
			who.under = w.T("published in %d places", len(publications))
		}
		if first.Queued {
			who.text = dotted(who.text, w.T("waiting to be sent"))
		}
	}
	return []cell{name, {text: d.Author}, {text: w.Number(d.Words)}, who}
}

func (s *libraryScreen) tick(ticked bool, documents ...library.Document) {
	w := s.w
	for _, d := range documents {
		if s.ticked[d.ID] = true; !ticked {
			delete(s.ticked, d.ID)
		}
	}
	s.table.rows.arrange(true)
	ids := slices.Collect(maps.Keys(s.ticked))
	if len(ids) == 0 {
		all := newButton(w.T("Tick all"), nil, func() { s.tick(true, s.documents...) }).quiet()
		all.enable(len(s.documents) > 0)
		fill(s.actions, hint(w.N("%d document", "%d documents", len(s.documents))).unbroken(), all)
		return
	}
	actions := []fyne.CanvasObject{
		newButton(w.N("%d ticked", "%d are ticked", len(ids)), theme.CancelIcon(), func() { s.tick(false, s.documents...) }).quiet(),
	}
	for _, item := range s.actionsOn(ids...) {
		b := newButton(item.Label, nil, item.Action)
		b.enable(!item.Disabled)
		actions = append(actions, b)
	}
	fill(s.actions, actions...)
}

func (s *libraryScreen) menu(i int) []*fyne.MenuItem {
	d := s.documents[i]
	return append([]*fyne.MenuItem{fyne.NewMenuItem(s.w.T("Open the original"), func() { s.w.openOriginal(d.ID, d.File) })}, s.actionsOn(d.ID)...)
}

func (s *libraryScreen) actionsOn(ids ...string) []*fyne.MenuItem {
	w := s.w
	published := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return len(s.published[id]) == 0 })
	return []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Publish…"), func() {
			students := slices.ContainsFunc(s.documents, func(d library.Document) bool { return d.Student && (s.ticked[d.ID] || d.ID == ids[0]) })
			w.askToPublish(ids, students, s.load)
		}),
		{Label: w.T("Withdraw…"), Disabled: len(published) == 0, Action: func() { w.askToWithdraw(published, s.load) }},
		fyne.NewMenuItem(w.T("Remove…"), func() {
			w.confirm(w.N("Remove this document from your library?", "Remove %d documents from your library?", len(ids)),
				w.T("What is published is withdrawn too. Your own files, and the evidence in past checks, are not touched."),
				w.T("Remove"), func(ctx context.Context) error { return w.engine.RemoveFromLibrary(ctx, ids...) }, s.load)
		}),
	}
}
