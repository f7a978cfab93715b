package report

import (
	"strings"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
)

// Reopening says which decision new evidence has reopened, and what changed. It names nobody, and
// is empty for a decision that stands.
func (l Labels) Reopening(d result.JudgedDecision) string {
	if !d.Reopened() {
		return ""
	}
	parts := []string{l.T("New evidence has reopened the decision “%s”.", l.verdict(d.Earlier))}
	for _, change := range d.Changes {
		parts = append(parts, sentence(l.Message(change)))
	}
	return strings.Join(parts, " ")
}

// Replaced says that a result is the one from before a recheck. It is empty for any other.
func (l Labels) Replaced(c *result.Check) string {
	if c.ReplacedBy == "" {
		return ""
	}
	return l.T("This is an earlier result. Check no. %s replaced it on %s.", c.ReplacedBy, l.Date(c.Replaced))
}

func (l Labels) verdict(v result.Verdict) string { return capitalised(l.Message(v.Message())) }

// decisionOn returns the decision as the report may give it. A student is not told of one that
// the professor has yet to take again.
func (s *scope) decisionOn(score *result.Score) result.JudgedDecision {
	if score.Decision.Reopened() && s.options.Form == StudentCopy {
		return result.JudgedDecision{}
	}
	return score.Decision
}

// decisionBlocks gives the professor's decision and so many letters of the opinion.
func (e *exhibit) decisionBlocks(letters int) []doc.Block {
	d := e.decisionOn(e.score)
	var l doc.Line
	switch {
	case d.Reopened():
		l = doc.Toned(doc.Warning, e.Reopening(d))
		var titles []string
		for _, source := range d.NewSources[:min(len(d.NewSources), briefHolders)] {
			titles = append(titles, shortened(e.sourceTitle(source), 70))
		}
		if len(titles) > 0 && !e.options.HideNames {
			l = l.With("", e.T("New sources: %s", strings.Join(titles, " · ")))
		}
	case d.Verdict != result.NotReviewed:
		if l = doc.Toned(doc.Strong, e.T("Professor's decision: %s", e.verdict(d.Verdict))); !d.Date.IsZero() {
			l = append(l, doc.Run{Text: " · " + e.Date(d.Date), Tone: doc.Muted})
		}
	}
	var lines []string
	for line := range strings.Lines(d.Opinion) {
		lines = append(lines, e.names.remark(line))
	}
	if opinion := joined("\n", lines...); opinion != "" {
		label := e.T("Opinion:")
		if d.Reopened() {
			label = e.T("Opinion before the new evidence:")
		}
		l = append(l.With(doc.Strong, label), doc.Run{Text: " " + shortened(opinion, letters)})
	}
	if len(l) == 0 {
		return nil
	}
	return []doc.Block{{Remark: l}}
}

// decisionCells gives what a professor carries back to the learning platform.
func (s *scope) decisionCells(score *result.Score) []cell {
	sub, d := score.Submission, s.decisionOn(score)
	var accounts []string
	var date string
	if s.names.submissions[sub.ID] == "" {
		for _, p := range sub.People {
			accounts = append(accounts, oneLine(p.Account))
		}
		if !sub.Date.IsZero() {
			date = s.DateTime(sub.Date)
		}
	}
	return textCells(joined(" | ", accounts...), s.verdict(d.Verdict), s.names.remark(d.Opinion), date)
}
