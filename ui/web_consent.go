package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/web"
)

// askWebConsent shows all that a web search would send out, and to whom, before any of it goes.
func (w *window) askWebConsent(request engine.CheckRequest, agreed func()) {
	body := column(12, paragraph(w.T("Reading the files to choose the phrases. Nothing has left this computer.")))
	d := w.ask(w.T("Before searching the web"), w.T("Send these phrases and check"), func(d *dialog) {
		d.close()
		agreed()
	}, body)
	d.action.Disable()
	watcher := d.watcher()
	w.spawn(func() {
		plan, err := w.engine.PlanWeb(d.ctx, request, watcher)
		do(d.ctx, func() {
			d.meter.Hide()
			if d.status.set(""); err != nil {
				fill(body)
				d.problem.set(w.explain(err))
				return
			}
			setUp := newButton(w.T("Search services…"), nil, func() {
				d.close()
				w.askForServices(func() { w.askWebConsent(request, agreed) })
			})
			fill(body, w.planSummary(plan, request.Search.Decentralized), w.planReach(plan, setUp), w.planPhrases(plan))
			d.action.enable(slices.ContainsFunc(plan.Providers, func(p web.ProviderPlan) bool { return p.Problem == "" }))
		})
	})
}

func (w *window) planSummary(plan *web.Plan, helped bool) fyne.CanvasObject {
	var names []string
	summary := column(tight)
	for _, p := range plan.Providers {
		switch {
		case p.Problem != "":
			summary.Add(hint(p.Title + ": " + w.Message(p.Problem)).upTo(2).in(colorWarning))
			continue
		case p.Allowed < p.Queries-p.Finished:
			summary.Add(hint(w.T("%s allows only %s more searches today. They are spread evenly over the students.", p.Title, w.Number(p.Allowed))).upTo(2).in(colorWarning))
		}
		names = append(names, p.Title)
	}
	if len(names) == 0 {
		return summary
	}
	text := w.T("The phrases below will be sent to %s, without students' or files' names.", strings.Join(names, ", "))
	if helped {
		text += " " + w.T("Colleagues who help will see some of them. Alone, it would take %s.", w.roughly(plan.Time))
	} else {
		text += " " + w.T("It will take %s.", w.roughly(plan.Time))
	}
	return column(tight, paragraph(text), summary)
}

func (w *window) planReach(plan *web.Plan, setUp fyne.CanvasObject) fyne.CanvasObject {
	if slices.ContainsFunc(plan.Providers, func(p web.ProviderPlan) bool { return p.OpenWeb && p.Problem == "" }) {
		return row(near, icon(theme.ConfirmIcon(), colorGood, 20), grow(paragraph(w.T("This covers the open web."))), setUp)
	}
	return warning(w.T("This does not cover the open web: blogs, essay sites and the like need one more service."), setUp)
}

func (w *window) planPhrases(plan *web.Plan) fyne.CanvasObject {
	var rows [][]cell
	add := func(from string, phrases []string) {
		for _, phrase := range phrases {
			rows = append(rows, []cell{{text: phrase, wraps: true}, {text: from, wraps: true, color: colorMuted}})
		}
	}
	for _, text := range plan.Texts {
		from := strings.Join(text.Submissions, ", ")
		add(from, text.Phrases)
		add(dotted(from, w.T("only if the phrases find nothing")), text.Keywords)
	}
	add(w.T("a test of the helpers"), plan.Checks)
	list := newTable(44, []tableColumn{{weight: 2.6}, {weight: 1}}, func(i int) []cell { return rows[i] })
	list.open = func(i int) { w.tell(rows[i][1].text, paragraph(rows[i][0].text)) }
	list.show(len(rows), w.T("There is nothing to search for."))
	return field(w.N("%d phrase", "%d phrases", len(rows)), tall(222, sheetOf(list)))
}
