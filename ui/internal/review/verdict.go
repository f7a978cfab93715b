package review

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// setVerdict decides on students by the evidence that was on the screen. Their opinions stay.
func (r *Review) setVerdict(seen *result.Check, verdict result.Verdict, scores ...*result.Score) {
	decisions := make([]result.Decision, len(scores))
	for i, s := range scores {
		decisions[i] = result.Decision{Submission: s.Submission.ID, Verdict: verdict, Opinion: s.Decision.Opinion, Date: time.Now()}
	}
	r.record(seen, decisions...)
}

func (r *Review) record(seen *result.Check, decisions ...result.Decision) {
	r.decide(func(c *result.Check) {
		for _, d := range decisions {
			c.Decide(seen, d)
		}
	})
}

// VerdictName words a verdict.
func VerdictName(w *shell.Window, v result.Verdict) string {
	return kit.Capitalised(w.Message(v.Message()))
}

// DecisionLook returns the words, icon and colour of a decision as it stands.
func DecisionLook(w *shell.Window, d result.JudgedDecision) (string, fyne.Resource, fyne.ThemeColorName) {
	switch name := VerdictName(w, d.Verdict); {
	case d.Reopened():
		return w.T("Reopened"), theme.WarningIcon(), kit.ColorWarning
	case d.Verdict == result.NotReviewed:
		return name, theme.RadioButtonIcon(), kit.ColorMuted
	case d.Verdict == result.Talk:
		return name, theme.AccountIcon(), kit.ColorAccent
	case d.Verdict == result.Referred:
		return name, theme.MailForwardIcon(), kit.ColorError
	default:
		return name, theme.ConfirmIcon(), kit.ColorGood
	}
}

// DecisionMenu decides on a student in one click.
func (r *Review) DecisionMenu(s *result.Score) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	seen := r.Check
	for _, v := range result.Verdicts() {
		items = append(items, &fyne.MenuItem{
			Label: VerdictName(r.Window, v), Checked: v == s.Decision.Verdict && !s.Decision.Reopened(), Action: func() { r.setVerdict(seen, v, s) },
		})
	}
	return append(items, fyne.NewMenuItemSeparator(), r.opinionItem(s))
}

func (r *Review) opinionItem(s *result.Score) *fyne.MenuItem {
	seen := r.Check
	return fyne.NewMenuItem(r.Window.T("Decision and opinion…"), func() { r.askToDecide(seen, s) })
}

// AskToDecide asks for the decision on a student and the overall opinion. It says what reopened one.
func (r *Review) AskToDecide(s *result.Score) { r.askToDecide(r.Check, s) }

func (r *Review) askToDecide(seen *result.Check, s *result.Score) {
	w, id, verdict := r.Window, s.Submission.ID, s.Decision.Verdict
	verdicts := result.Verdicts()
	if !slices.Contains(verdicts, verdict) { // an older version's mark
		verdicts = append(verdicts, verdict)
	}
	var options []kit.Option
	for _, v := range verdicts {
		options = append(options, kit.Option{Value: string(v), Name: VerdictName(w, v)})
	}
	var body []fyne.CanvasObject
	if s.Decision.Reopened() {
		body = append(body, shell.Scrolled(120, kit.Warning(r.reopening(s))))
	}
	opinion := kit.NewTextArea("", s.Decision.Opinion, 4)
	w.Ask(w.T("Decision on %s", s.Submission.Name), w.T("Save"), func(d *shell.Dialog) {
		d.Close()
		text := strings.TrimSpace(opinion.Text)
		if verdict == s.Decision.Verdict {
			r.Decide(func(rules *result.Rules) { rules.SetOpinion(id, text) })
		} else {
			r.record(seen, result.Decision{Submission: id, Verdict: verdict, Opinion: text, Date: time.Now()})
		}
	}, append(body, kit.NewRadio(options, string(verdict), func(chosen string) { verdict = result.Verdict(chosen) }),
		kit.Field(w.T("Your overall opinion"), opinion, kit.Hint(w.T("The decision and the opinion go in this student's reports, including their own copy."))))...).Focus(opinion)
}

// reopening says what was decided, and what has changed since.
func (r *Review) reopening(s *result.Score) string {
	const mostNamed = 5
	w, d := r.Window, s.Decision
	sentences := []string{w.T("New evidence reopened your decision, which was “%s”.", VerdictName(w, d.Earlier))}
	for _, change := range d.Changes {
		sentences = append(sentences, w.Sentence(change))
	}
	var titles []string
	for _, source := range d.NewSources[:min(len(d.NewSources), mostNamed)] {
		titles = append(titles, w.Labels.Title(source))
	}
	if more := len(d.NewSources) - mostNamed; more > 0 {
		titles = append(titles, w.T("and %d more", more))
	}
	if len(titles) > 0 {
		sentences = append(sentences, w.T("New: %s.", strings.Join(titles, ", ")))
	}
	return strings.Join(sentences, " ")
}

// DecisionBanner says what reopened a student's decision, if anything did.
func (r *Review) DecisionBanner(s *result.Score) []fyne.CanvasObject {
	if !s.Decision.Reopened() {
		return nil
	}
	return []fyne.CanvasObject{kit.Warning(r.reopening(s), kit.NewButton(r.Window.T("Decide again…"), nil, func() { r.AskToDecide(s) }).Quiet())}
}

// DecisionButton shows the decision on a student, and opens its menu.
type DecisionButton struct {
	Button *kit.Button
	review *Review
	score  *result.Score
}

// NewDecisionButton is blank until it is given a score.
func (r *Review) NewDecisionButton() *DecisionButton {
	b := &DecisionButton{review: r}
	b.Button = kit.MenuButton("", func() []*fyne.MenuItem { return r.DecisionMenu(b.score) })
	return b
}

// Set makes it the button of a score.
func (b *DecisionButton) Set(s *result.Score) {
	b.score = s
	name, _, _ := DecisionLook(b.review.Window, s.Decision)
	b.Button.SetText(name)
}

// AskToClear decides at once on all the listed students who have no decision and nothing to look at.
func (r *Review) AskToClear() {
	w := r.Window
	const mostPercent = 100
	var chosen []*result.Score
	count, seen, listed := kit.Paragraph(" "), r.Check, r.Listed()
	choose := func(limit int) {
		chosen = slices.DeleteFunc(slices.Clone(listed), func(s *result.Score) bool {
			return s.Decision.Verdict != result.NotReviewed || s.Decision.Reopened() || s.Standing != result.Whole || len(s.Warnings) > 0 ||
				s.Similarity*mostPercent > float64(limit)
		})
		count.Set(w.N("%d student will be marked “%s”.", "%d students will be marked “%s”.", len(chosen), VerdictName(w, result.NoConcern)))
	}
	choose(0)
	w.Ask(w.T("Clear several students at once"), w.T("Mark them"), func(d *shell.Dialog) {
		d.Close()
		r.setVerdict(seen, result.NoConcern, chosen...)
	}, kit.Row(kit.Near, kit.Line(w.T("Those in the table with a similarity of at most")).Unbroken(),
		kit.Wide(100, kit.NumberChoice([]int{0, 5, 10, 15, 20}, 0, func(n int) string { return w.Percent(float64(n) / mostPercent) }, choose))),
		count, kit.Hint(w.T("It leaves alone those who have a warning, an incomplete result or a decision, even a reopened one.")))
}
