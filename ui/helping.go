package ui

import (
	"context"
	"strconv"

	"github.com/peerdetect/peerdetect/internal/library"
)

func (w *window) showHelping() {
	w.show(func(ctx context.Context) screen {
		on := newCheckbox(w.T("Help colleagues with their web searches"), w.settings.Helper, w.setHelping)
		limit := numberChoice([]int{100, 250, 500, 1000, 2500, 5000}, w.settings.HelperDailyCap,
			func(n int) string { return w.T("%s searches a day", w.Number(n)) },
			func(n int) { w.set("helper.daily_cap", strconv.Itoa(n), func() {}) })
		closing := w.T("Helping goes on for as long as this window is open, minimized or not.")
		if w.tray != nil {
			closing = w.T("When you close the window, helping goes on from the PeerDetect icon near the clock.")
		}
		alone, today, used := column(0), line(" "), newMeter()
		load(ctx, w, w.engine.Communities, func(all []library.Community) {
			if len(all) == 0 {
				fill(alone, warning(w.T("There is nobody to help until you join a community."), newButton(w.T("Join a community"), nil, w.askToJoin).quiet()))
			}
		})
		log := liveList(ctx, w, w.T("What this computer has searched for colleagues"), w.T("Nothing so far."),
			[]tableColumn{{weight: 1}, {width: 170}}, func(ctx context.Context) ([]library.HelperQuery, error) {
				log, err := w.engine.HelperLog(ctx)
				do(ctx, func() {
					today.set(w.T("Today: %s of %s", w.Number(log.Today), w.Number(log.Cap)))
					used.set(float64(log.Today) / float64(max(1, log.Cap)))
				})
				return log.Queries, err
			}, func(q library.HelperQuery) []cell {
				return []cell{{text: q.Query, under: dotted(w.T("for %s", q.Owner), q.Provider)}, {text: w.DateTime(q.Time), color: colorMuted}}
			}, nil)
		return screen{section: helpingSection, content: page(
			pageHead(w.T("Helping"), w.T("Search services allow each person only so much. Colleagues who lend their idle computers finish sooner.")),
			alone,
			panes(12,
				grow(card(explained(on, hint(w.T("Only while you have no check of your own. Their phrases are searched from this computer, with your search services.")), hint(closing)))),
				wide(sideWidth, card(field(w.T("At most"), limit), today, used.picture))),
			grow(log))}
	})
}

func (w *window) setHelping(on bool) {
	w.set("helper.enabled", strconv.FormatBool(on), w.drawTray)
}
