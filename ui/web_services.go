package ui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/web"
)

// askForServices switches search providers on and off, and sets up those that need it.
func (w *window) askForServices(done func()) {
	list := column(near)
	w.ask(w.T("Search services"), w.T("Done"), func(d *dialog) {
		d.close()
		done()
	}, list).dismiss.Hide()
	w.listServices(list)
}

func (w *window) listServices(list *fyne.Container) {
	load(w.ctx, w, func(context.Context) ([]web.Provider, error) { return w.engine.Providers() }, func(providers []web.Provider) {
		rows := make([]fyne.CanvasObject, len(providers))
		for i, p := range providers {
			setUp := func() { w.askToSetUp(p, func() { w.listServices(list) }) }
			var on *checkbox
			on = newCheckbox(p.Title, p.Enabled, func(enabled bool) {
				names := result.With(w.settings.Providers, p.Name, enabled)
				switch {
				case enabled && p.Problem != "":
					on.show(false)
					setUp()
				case len(names) == 0:
					on.show(true)
					w.tell(w.T("Search services"), paragraph(w.T("Keep at least one. None is used unless you ask for a web search.")))
				default:
					w.settings.Providers = names
					w.set("web.providers", strings.Join(names, ","), func() {})
				}
			})
			line := row(near, grow(explained(on, hint(w.sentence(p.About)).upTo(2))))
			if p.Needs != "" {
				line.Add(newButton(w.T("Set up…"), nil, setUp))
			}
			rows[i] = line
		}
		fill(list, rows...)
	})
}

// askToSetUp takes the one setting that a provider needs, tries it, and switches the provider on.
func (w *window) askToSetUp(p web.Provider, done func()) {
	const braveKeys = "https://api-dashboard.search.brave.com/"
	value, name := newEntry("https://", w.settings.SearxngURL), w.T("Address of the SearXNG server")
	steps := column(near, paragraph(w.T("SearXNG is a free search server that your institution can run. Ask your IT staff for its address, and to switch on its JSON format.")))
	kept := ""
	if p.Name == "brave" {
		value, name, kept = newEntry("", "").secret(), w.T("Your key"), w.settings.BraveKey
		fill(steps, paragraph(w.T("1. Create an account at Brave Search API and choose a plan.\n2. Under “API Keys”, create a key and copy it.\n3. Paste it below. It stays on this computer.")),
			row(0, newButton(w.T("Open Brave's page"), nil, func() { w.openPage(braveKeys) })))
	}
	w.ask(p.Title, w.T("Try it and save"), func(d *dialog) {
		text, names := cmp.Or(strings.TrimSpace(value.Text), kept), slices.Clone(w.settings.Providers)
		d.run(func(ctx context.Context) error {
			home := w.engine.Home()
			before, err := home.Get(p.Needs)
			if err = cmp.Or(err, home.Set(p.Needs, text)); err != nil {
				return err
			}
			if err := w.engine.TryProvider(ctx, p.Name); err != nil {
				return cmp.Or(home.Set(p.Needs, before), err)
			}
			return home.Set("web.providers", strings.Join(result.With(names, p.Name, true), ","))
		}, func() { w.reloadSettings(done) })
	}, steps, field(name, value, hint(w.T("The trial searches for one ordinary word.")))).focus(value)
}
