package shell

import (
	"context"
	"encoding/json"

	"fyne.io/fyne/v2/lang"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// Set stores a setting, after those set before it.
func (w *Window) Set(key, value string, done func()) {
	w.settingChanges.add(w, func() {
		err := w.Engine.Home().Set(key, value)
		Do(w.Ctx, func() {
			if w.ReloadSettings(done); err != nil {
				w.Fail(err)
			}
		})
	})
}

// ReloadSettings reads the stored settings, and follows a change of language or colours.
func (w *Window) ReloadSettings(done func()) {
	Load(w.Ctx, w, func(context.Context) (config.Settings, error) { return w.Engine.Home().Settings() }, func(s config.Settings) {
		before := w.Settings
		if w.Settings = s; s.Language != before.Language || s.Theme != before.Theme {
			w.applyLooks()
			w.DrawTray()
			w.ShowAgain()
		}
		done()
	})
}

func (w *Window) applyLooks() {
	w.Labels = report.NewLabels(w.Settings.Language)
	w.App.Settings().SetTheme(kit.NewPalette(w.Settings.Theme))
	// The toolkit's own menus follow the system's language, so ours is filed under that.
	words, _ := json.Marshal(map[string]string{ // strings always marshal
		"Cut": w.T("Cut"), "Copy": w.T("Copy"), "Paste": w.T("Paste"), "Select all": w.T("Select all"), "Undo": w.T("Undo"), "Redo": w.T("Redo"),
		"Quit": w.T("Quit"),
	})
	_ = lang.AddTranslationsForLocale(words, lang.SystemLocale()) // the toolkit's own words will do
}

// Languages are each named in their own words, so that anyone can find theirs.
func Languages() []kit.Option {
	return []kit.Option{{Value: "en", Name: "English"}, {Value: "pt-BR", Name: "Português (Brasil)"}}
}
