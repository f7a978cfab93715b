package ui

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
)

// askWhatCounts edits the rules for the whole class. Each change applies at once.
func (r *review) askWhatCounts() {
	w := r.w
	count := func(name string, rule *bool, when bool) fyne.CanvasObject {
		return row(0, newCheckbox(name, *rule == when, func(on bool) { r.decide(func(*result.Rules) { *rule = on == when }) }))
	}
	shortest := newEntry("", strconv.Itoa(r.rules.MinWords))
	var d *dialog
	shortest.OnChanged = func(text string) {
		words, err := strconv.Atoi("0" + strings.TrimSpace(text))
		if d.problem.set(""); err != nil {
			d.problem.set(w.T("Write a whole number."))
			return
		}
		r.decide(func(rules *result.Rules) { rules.MinWords = words })
	}
	byHand := row(near)
	if n := len(r.rules.ExcludedSources) + len(r.rules.ExcludedPassages) + len(r.rules.OwnWork); n > 0 {
		fill(byHand, grow(paragraph(w.N("You have excluded one source or passage.", "You have excluded %d sources or passages.", n))),
			newButton(w.T("Undo those exclusions"), nil, func() {
				r.decide(func(rules *result.Rules) {
					rules.ExcludedSources, rules.ExcludedPassages, rules.OwnWork = nil, nil, nil
				})
				fill(byHand)
			}))
	}
	d = w.tell(w.T("What counts"),
		hint(w.T("This applies to the whole class, at once. What does not count stays marked in grey.")),
		column(0,
			count(w.T("Count passages that are quoted and cited"), &r.rules.CountQuotes, true),
			count(w.T("Count the bibliography"), &r.rules.CountBibliography, true),
			count(w.T("Count the assignment's text"), &r.rules.CountTemplate, true),
			count(w.T("Count text that most of the class has"), &r.rules.ExcludeShared, false),
			count(w.T("Count a student's own drafts and earlier work"), &r.rules.CountOwnWork, true),
			count(w.T("Count what members of a group share"), &r.rules.CountGroups, true)),
		row(near, line(w.T("Do not count matches with fewer words than")).unbroken(), wide(70, shortest)),
		byHand)
}

// askAboutShared shows the text that most of the class has, from one student who has it.
func (r *review) askAboutShared(s *result.Submission) {
	const mostShown = 8
	w := r.w
	var quotes []fyne.CanvasObject
	for _, span := range s.Shared[:min(len(s.Shared), mostShown)] {
		quotes = append(quotes, quotation(s.Text.Slice(span)))
	}
	w.ask(w.T("Text that most of the class has"), w.T("Do not count it"), func(d *dialog) {
		d.close()
		r.decide(func(rules *result.Rules) { rules.ExcludeShared = true })
	}, paragraph(w.T("If this is the assignment's text or a form that you gave out, it should not count.")), scrolled(300, quotes...))
}
