package ui

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/library"
)

func (f *checkForm) whereToLook(ctx context.Context) fyne.CanvasObject {
	w, search := f.w, &f.request.Search
	unless := func(name string, off *bool) *checkbox { return newCheckbox(name, !*off, func(on bool) { *off = !on }) }
	colleagues := column(0)
	helpers := explained(newCheckbox(w.T("Share the search with colleagues' computers"), search.Decentralized, func(on bool) { search.Decentralized = on }),
		hint(w.T("Faster for long work. They get shuffled phrases, and no names.")))
	helpers.Hide()
	joined := false
	web := newCheckbox(w.T("The web"), search.Web, func(on bool) {
		search.Web = on
		setVisible(helpers, on && joined)
	})
	load(ctx, w, w.engine.Communities, func(communities []library.Community) {
		joined = len(communities) > 0
		setVisible(helpers, search.Web && joined)
		fill(colleagues, f.communityChoice(ctx, communities))
	})
	return card(heading(w.T("Where to look")),
		explained(unless(w.T("The class"), &search.NoBatch), hint(w.T("The submissions are compared with each other."))),
		explained(unless(w.T("Your library"), &search.NoLibrary), hint(w.T("Earlier classes, and the texts that you keep on this computer."))),
		colleagues,
		explained(web, hint(w.T("Short phrases go to search services. You see them first, and then decide.")), helpers))
}

func (f *checkForm) communityChoice(ctx context.Context, communities []library.Community) fyne.CanvasObject {
	w, search := f.w, &f.request.Search
	if len(communities) == 0 {
		off := newCheckbox(w.T("Your community"), false, nil)
		off.Disable()
		return explained(off, hint(w.T("Join a community to compare with what colleagues share.")))
	}
	key := w.newKeyField(ctx, search.Key, func(key string) { search.Key = key })
	key.loadKeys(search.Community)
	details := column(near)
	if len(communities) > 1 {
		all := append([]option{{"", w.T("All your communities")}}, communityOptions(communities)...)
		details.Add(newChoice(all, search.Community, func(id string) {
			search.Community = id
			key.loadKeys(id)
		}))
	}
	details.Add(key.object)
	details.Add(row(0, newCheckbox(w.T("Estimate only: download none of their documents"), search.NoDownload, func(on bool) { search.NoDownload = on })))
	setVisible(details, !search.NoCommunity)
	return explained(newCheckbox(w.T("Your community"), !search.NoCommunity, func(on bool) {
		search.NoCommunity = !on
		setVisible(details, on)
	}), hint(w.T("All that colleagues have published, unless you narrow it here.")), details)
}

func communityOptions(communities []library.Community) []option {
	options := make([]option, len(communities))
	for i, c := range communities {
		options[i] = option{c.ID, c.Name}
	}
	return options
}
