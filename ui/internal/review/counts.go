package review

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// AskWhatCounts edits the rules for the whole class. Each change applies at once.
func (r *Review) AskWhatCounts() {
	w, now := r.Window, r.Rules()
	count := func(name string, rule func(*result.Rules) *bool, when bool) fyne.CanvasObject {
		return kit.Row(0, kit.NewCheckbox(name, *rule(now) == when, func(on bool) {
			r.Decide(func(rules *result.Rules) { *rule(rules) = on == when })
		}))
	}
	shortest := kit.NewEntry("", strconv.Itoa(now.MinWords))
	var d *shell.Dialog
	shortest.OnChanged = func(text string) {
		words, err := strconv.Atoi("0" + strings.TrimSpace(text))
		if d.Problem.Set(""); err != nil {
			d.Problem.Set(w.T("Write a whole number."))
			return
		}
		r.Decide(func(rules *result.Rules) { rules.MinWords = words })
	}
	byHand := kit.Row(kit.Near)
	if n := len(now.ExcludedSources) + len(now.ExcludedPassages) + len(now.ExcludedText) + len(now.OwnWork); n > 0 {
		kit.Fill(byHand, kit.Grow(kit.Paragraph(w.N("You have excluded one source or passage.", "You have excluded %d sources or passages.", n))),
			kit.NewButton(w.T("Undo those exclusions"), nil, func() {
				r.Decide(func(rules *result.Rules) {
					rules.ExcludedSources, rules.ExcludedPassages, rules.ExcludedText, rules.OwnWork = nil, nil, nil, nil
				})
				kit.Fill(byHand)
			}))
	}
	d = w.Tell(w.T("What counts"),
		kit.Hint(w.T("This applies to the whole class, at once. What does not count stays marked in grey.")),
		kit.Column(0,
			count(w.T("Count quotations, paraphrases and translations that are cited"), func(rules *result.Rules) *bool { return &rules.CountQuotes }, true),
			count(w.T("Count the bibliography"), func(rules *result.Rules) *bool { return &rules.CountBibliography }, true),
			count(w.T("Count the assignment's text"), func(rules *result.Rules) *bool { return &rules.CountTemplate }, true),
			count(w.T("Count text that most of the class has"), func(rules *result.Rules) *bool { return &rules.ExcludeShared }, false),
			count(w.T("Count a student's own drafts and earlier work"), func(rules *result.Rules) *bool { return &rules.CountOwnWork }, true),
			count(w.T("Count what members of a group share"), func(rules *result.Rules) *bool { return &rules.CountGroups }, true)),
		kit.Row(kit.Near, kit.Line(w.T("Do not count matches with fewer words than")).Unbroken(), kit.Wide(70, shortest)),
		byHand)
}

// AskAboutShared shows the text that most of the class has, from one student who has it.
func (r *Review) AskAboutShared(s *result.Submission) {
	const mostShown = 8
	w := r.Window
	var quotes []fyne.CanvasObject
	for _, span := range s.Shared[:min(len(s.Shared), mostShown)] {
		quotes = append(quotes, kit.Quotation(s.Text.Slice(span)))
	}
	w.Ask(w.T("Text that most of the class has"), w.T("Do not count it"), func(d *shell.Dialog) {
		d.Close()
		r.Decide(func(rules *result.Rules) { rules.ExcludeShared = true })
	}, kit.Paragraph(w.T("If this is the assignment's text or a form that you gave out, it should not count.")), shell.Scrolled(300, quotes...))
}
