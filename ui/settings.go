package ui

import (
	"context"
	"encoding/json"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/report"
)

// set stores a setting, after those set before it.
func (w *window) set(key, value string, done func()) {
	w.settingChanges.add(w, func() {
		err := w.engine.Home().Set(key, value)
		do(w.ctx, func() {
			if w.reloadSettings(done); err != nil {
				w.fail(err)
			}
		})
	})
}

func (w *window) reloadSettings(done func()) {
	load(w.ctx, w, func(context.Context) (config.Settings, error) { return w.engine.Home().Settings() }, func(s config.Settings) {
		before := w.settings
		if w.settings = s; s.Language != before.Language || s.Theme != before.Theme {
			w.applyLooks()
			w.drawTray()
			w.showAgain()
		}
		done()
	})
}

func (w *window) applyLooks() {
	w.Labels = report.NewLabels(w.settings.Language)
	w.app.Settings().SetTheme(newPalette(w.settings.Theme))
	// The toolkit's own menus follow the system's language, so ours is filed under that.
	words, _ := json.Marshal(map[string]string{ // strings always marshal
		"Cut": w.T("Cut"), "Copy": w.T("Copy"), "Paste": w.T("Paste"), "Select all": w.T("Select all"), "Undo": w.T("Undo"), "Redo": w.T("Redo"),
		"Quit": w.T("Quit"),
	})
	_ = lang.AddTranslationsForLocale(words, lang.SystemLocale()) // the toolkit's own words will do
}

func (w *window) showSettings() {
	w.show(func(context.Context) screen {
		return screen{section: settingsSection, content: page(
			pageHead(w.T("Settings"), w.T("Changes are saved at once. PeerDetect's version: %s.", engine.Version()),
				newButton(w.T("All settings…"), nil, w.showAllSettings)),
			scrolling(panes(12, grow(column(12, w.looksSettings(), w.dataSettings())), grow(column(12, w.matchingSettings(), w.webSettings())))))}
	})
}

func (w *window) choiceOf(key, value string, options ...option) fyne.CanvasObject {
	return newChoice(options, value, func(value string) { w.set(key, value, func() {}) })
}

func (w *window) numberOf(key string, value int, usual []int, name func(int) string) fyne.CanvasObject {
	return numberChoice(usual, value, name, func(n int) { w.set(key, strconv.Itoa(n), func() {}) })
}

func (w *window) looksSettings() fyne.CanvasObject {
	system := option{"", w.T("As the system")}
	return card(heading(w.T("Appearance")), row(12,
		grow(field(w.T("Language"), w.choiceOf("ui.language", w.settings.Language, append([]option{system}, languages()...)...))),
		grow(field(w.T("Colours"), w.choiceOf("ui.theme", w.settings.Theme, system, option{"light", w.T("Light")}, option{"dark", w.T("Dark")})))))
}

func (w *window) matchingSettings() fyne.CanvasObject {
	return card(heading(w.T("Comparing")),
		field(w.T("Method"), w.choiceOf("check.algorithm", w.settings.Algorithm,
			option{"default", w.T("Copied and reworded passages (recommended)")},
			option{"sim", w.T("Word-for-word copies only (SIM)")},
			option{"hapax", w.T("Words that occur once (hapax)")})),
		field(w.T("Shortest match"), w.numberOf("check.min_words", w.settings.MinWords, []int{0, 6, 8, 12, 20, 30, 50}, func(n int) string {
			if n == 0 {
				return w.T("As the method chooses (recommended)")
			}
			return w.N("%d word", "%d words", n)
		})),
		hint(w.T("These apply to new checks.")))
}

func (w *window) webSettings() fyne.CanvasObject {
	return card(heading(w.T("Web search")),
		row(near, grow(hint(w.T("Wikipedia and academic indexes need no set-up. The open web needs Brave or SearXNG."))),
			newButton(w.T("Search services…"), nil, func() { w.askForServices(func() {}) })),
		field(w.T("Length of a searched phrase"), w.numberOf("web.phrase_length", w.settings.PhraseLength, []int{6, 8, 10, 12, 15, 20, 25},
			func(n int) string { return w.N("%d word", "%d words", n) })),
		field(w.T("Which phrases are searched"), w.choiceOf("web.strategy", w.settings.Strategy,
			option{"default", w.T("Distinctive ones, spread over the text (recommended)")},
			option{"exhaustive", w.T("All of the text (slowest)")},
			option{"first-words", w.T("The first words of each part")},
			option{"rare-words", w.T("Those with rare words")},
			option{"frequent-words", w.T("Those with the text's frequent words")},
			option{"readability", w.T("Those that are hardest to read")})),
		row(near, grow(hint(w.T("Answers and pages from the web are reused for a few days."))), newButton(w.T("Forget them"), nil, func() {
			w.act(w.engine.ForgetWeb, func() { w.notify(w.T("The next check will search the web afresh.")) })
		})))
}

func (w *window) dataSettings() fyne.CanvasObject {
	retention := numberChoice([]int{0, 90, 180, 365, 730, 1825}, w.settings.RetentionDays, func(days int) string {
		if days == 0 {
			return w.T("Until I delete them")
		}
		return w.N("one day", "%d days", days)
	}, w.askToRetain)
	return card(heading(w.T("Your data")),
		field(w.T("Keep checks for"), retention),
		row(near, grow(hint(w.T("See, export or erase all that is stored about one person."))),
			newButton(w.T("Find a student"), nil, func() { w.showStudent("") })),
		rule(),
		hint(w.T("A backup holds your checks, library, settings and place in your communities, under a passphrase.")),
		row(near, newButton(w.T("Make a backup…"), nil, w.askToBackUp), newButton(w.T("Restore a backup…"), nil, w.askToRestore)),
		hint(w.T("Your data is in %s", w.engine.Home().Dir)).upTo(2))
}

func (w *window) askToRetain(days int) {
	store := func() { w.set("history.retention_days", strconv.Itoa(days), w.showSettings) }
	if days == 0 {
		store()
		return
	}
	w.showSettings() // shows the stored period again, in case the answer is no
	w.ask(w.T("Erase checks after %d days?", days), w.T("Erase older checks"), func(d *dialog) {
		d.close()
		store()
	}, paragraph(w.T("Checks that are already older are erased too, with their evidence and notes. Your library is not touched."))).dangerous()
}
