package community

import (
	"context"
	"strconv"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// ShowHelping shows what this computer searches for colleagues.
func ShowHelping(w *shell.Window) {
	w.ShowScreen(func(ctx context.Context) shell.Screen {
		on := kit.NewCheckbox(w.T("Help colleagues with their web searches"), w.Settings.Helper, func(on bool) { setHelping(w, on) })
		limit := kit.NumberChoice([]int{100, 250, 500, 1000, 2500, 5000}, w.Settings.HelperDailyCap,
			func(n int) string { return w.T("%s searches a day", w.Number(n)) },
			func(n int) { w.Set("helper.daily_cap", strconv.Itoa(n), func() {}) })
		closing := w.T("Helping goes on for as long as this window is open, minimized or not.")
		if w.InTray() {
			closing = w.T("When you close the window, helping goes on from the PeerDetect icon near the clock.")
		}
		alone, today, used := kit.Column(0), kit.Line(" "), kit.NewMeter()
		shell.Load(ctx, w, w.Engine.Communities, func(all []library.Community) {
			if len(all) == 0 {
				kit.Fill(alone, kit.Warning(w.T("There is nobody to help until you join a community."), kit.NewButton(w.T("Join a community"), nil, func() { AskToJoin(w) }).Quiet()))
			}
		})
		log := shell.LiveList(ctx, w, w.T("What this computer has searched for colleagues"), w.T("Nothing so far."),
			[]kit.TableColumn{{Weight: 1}, {Width: 170}}, func(ctx context.Context) ([]library.HelperQuery, error) {
				log, err := w.Engine.HelperLog(ctx)
				shell.Do(ctx, func() {
					today.Set(w.T("Today: %s of %s", w.Number(log.Today), w.Number(log.Cap)))
					used.Set(float64(log.Today) / float64(max(1, log.Cap)))
				})
				return log.Queries, err
			}, func(q library.HelperQuery) []kit.Cell {
				return []kit.Cell{{Text: q.Query, Under: kit.Dotted(w.T("for %s", q.Owner), q.Provider)}, {Text: w.DateTime(q.Time), Color: kit.ColorMuted}}
			}, nil)
		return shell.Screen{Section: shell.HelpingSection, Content: kit.Page(
			kit.PageHead(w.T("Helping"), w.T("Search services allow each person only so much. Colleagues who lend their idle computers finish sooner.")),
			alone,
			kit.Panes(12,
				kit.Grow(kit.Card(kit.Explained(on, kit.Hint(w.T("Only while you have no check of your own. Their phrases are searched from this computer, with your search services.")), kit.Hint(closing)))),
				kit.Wide(kit.SideWidth, kit.Card(kit.Field(w.T("At most"), limit), today, used.Picture))),
			kit.Grow(log))}
	})
}

func setHelping(w *shell.Window, on bool) {
	w.Set("helper.enabled", strconv.FormatBool(on), w.DrawTray)
}
