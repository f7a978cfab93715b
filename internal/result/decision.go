package result

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
)

// Verdict is what the professor has decided to do about a submission.
type Verdict string

// The verdicts. The values are public, in the JSON, as Code gives them.
const (
	NotReviewed Verdict = ""
	NoConcern   Verdict = "no-concern"
	Talk        Verdict = "talk"
	Referred    Verdict = "referred"
	// Reviewed is format 1's mark, which did not say what was decided.
	Reviewed Verdict = "reviewed"
)

// Verdicts returns those that a professor may choose.
func Verdicts() []Verdict { return []Verdict{NotReviewed, NoConcern, Talk, Referred} }

// Code returns the verdict as scripts read and write it.
func (v Verdict) Code() string { return cmp.Or(string(v), "not-reviewed") }

// Message returns the verdict's name.
func (v Verdict) Message() *message.Message {
	switch v {
	case NoConcern:
		return message.New("verdict-no-concern")
	case Talk:
		return message.New("verdict-talk")
	case Referred:
		return message.New("verdict-referred")
	case Reviewed:
		return message.New("verdict-reviewed")
	}
	return message.New("verdict-not-reviewed")
}

// Decision is the professor's verdict on a submission, and overall opinion of it.
type Decision struct {
	Submission string     `json:"submission"` // its id
	Verdict    Verdict    `json:"verdict,omitempty"`
	Opinion    string     `json:"opinion,omitempty"`
	Date       time.Time  `json:"date,omitzero"`
	Reopening  *Reopening `json:"reopening,omitempty"`
}

// Reopening is how the evidence has changed since a decision.
type Reopening struct {
	From     float64  `json:"from"` // the score before the first change
	To       float64  `json:"to"`   // and after the last
	Sources  []string `json:"sources,omitempty"`
	Attempts int      `json:"attempts,omitempty"`
	Read     bool     `json:"read,omitempty"` // it had been unreadable
}

// JudgedDecision is a decision as it stands.
type JudgedDecision struct {
	Verdict Verdict // NotReviewed once it is reopened
	Opinion string
	Date    time.Time
	// Earlier is the verdict that new evidence has reopened. Changes say what is new, and name nobody.
	Earlier    Verdict
	Changes    []*message.Message
	NewSources []*Source
}

// Reopened reports whether the evidence has changed since the professor decided.
func (d JudgedDecision) Reopened() bool { return d.Earlier != NotReviewed }

// decisions returns the decisions by submission, with format 1's marks among them.
func (r *Rules) decisions() map[string]Decision {
	all := map[string]Decision{}
	for _, id := range r.Reviewed {
		all[id] = Decision{Submission: id, Verdict: Reviewed}
	}
	for _, d := range r.Decisions {
		all[d.Submission] = d
	}
	return all
}

func (r *Rules) setDecision(d Decision) {
	r.Reviewed = With(r.Reviewed, d.Submission, false)
	r.Decisions = slices.DeleteFunc(slices.Clone(r.Decisions), func(old Decision) bool { return old.Submission == d.Submission })
	if d.Verdict != NotReviewed || d.Opinion != "" {
		r.Decisions = append(r.Decisions, d)
	}
}

// SetOpinion replaces the opinion of a submission, and leaves the rest of its decision.
func (r *Rules) SetOpinion(submission, opinion string) {
	d := r.decisions()[submission]
	d.Submission, d.Opinion = submission, strings.TrimSpace(opinion)
	r.setDecision(d)
}

// Decide records a decision that the professor took on seeing a version of the check. If that was
// an earlier one, what has come since reopens the decision at once.
func (c *Check) Decide(seen *Check, d Decision) {
	d.Opinion, d.Reopening = strings.TrimSpace(d.Opinion), nil
	if d.Verdict != NotReviewed && seen.Revision > 0 && seen.Revision < c.Revision && c.Submission(d.Submission) != nil {
		then := *seen
		then.Rules = c.Rules
		d = newComparison(&then, c).reopen(d)
	}
	c.Rules.setDecision(d)
}

// reopen marks the decisions on which two versions of a check differ. Both have the same rules,
// so nothing that the professor has excluded is taken for a change.
func (r *Rules) reopen(before, after *Check) {
	decisions := r.decisions()
	if len(decisions) == 0 {
		return
	}
	versions := newComparison(before, after)
	for i := range after.Submissions {
		if d := decisions[after.Submissions[i].ID]; d.Verdict != NotReviewed {
			if now := versions.reopen(d); now.Reopening != d.Reopening {
				r.setDecision(now)
			}
		}
	}
}

// comparison is two versions of a check.
type comparison struct {
	before, after *judge
	was, is       map[string]*Submission
}

func newComparison(before, after *Check) comparison {
	b, a := newJudge(before), newJudge(after)
	return comparison{before: b, after: a, was: b.submissions, is: a.submissions}
}

// notableShare is how much a new source must hold to matter when others had those words already.
// Less is the stock sentence that each late submission has too.
const notableShare = 0.1

// reopen returns the decision, with a new Reopening if the evidence on its submission has changed.
func (c comparison) reopen(d Decision) Decision {
	if c.was[d.Submission] == nil {
		return d
	}
	before, after := c.before.score(c.was[d.Submission]), c.after.score(c.is[d.Submission])
	change := Reopening{From: before.Similarity, To: after.Similarity, Read: !before.Submission.Checked() && after.Submission.Checked()}
	for _, attempt := range after.Attempts {
		if c.was[attempt.ID] == nil {
			change.Attempts++
		}
	}
	gained := Length(Without(after.counted, before.counted)) >= ScrapWords
	// Less evidence is no reason to look again at a student who was cleared.
	lost := d.Verdict != NoConcern && Length(Without(before.counted, after.counted)) >= ScrapWords
	had := map[string]bool{}
	for _, s := range before.Sources {
		had[s.Source.ID] = true
	}
	for _, s := range after.Sources {
		notable := s.Finding == nil && s.Similarity >= notableShare
		if !had[s.Source.ID] && !s.Source.erased() && (notable || gained && s.Credited > 0) {
			change.Sources = append(change.Sources, s.Source.ID)
		}
	}
	if !gained && !lost && !change.Read && change.Attempts+len(change.Sources) == 0 {
		return d
	}
	if first := d.Reopening; first != nil {
		change.From, change.Read, change.Attempts = first.From, first.Read || change.Read, first.Attempts+change.Attempts
		change.Sources = slices.Concat(first.Sources, change.Sources)
	}
	d.Reopening = &change
	return d
}

func (j *judge) decision(s *Submission) JudgedDecision {
	d := j.decided[s.ID]
	judged, change := JudgedDecision{Verdict: d.Verdict, Opinion: d.Opinion, Date: d.Date}, d.Reopening
	if change == nil {
		return judged
	}
	judged.Verdict, judged.Earlier = NotReviewed, d.Verdict
	for _, id := range change.Sources {
		if source := j.sources[id]; source != nil && !slices.Contains(judged.NewSources, source) {
			judged.NewSources = append(judged.NewSources, source)
		}
	}
	say := func(due bool, m *message.Message) {
		if due {
			judged.Changes = append(judged.Changes, m)
		}
	}
	from, to := Percent(change.From), Percent(change.To)
	say(change.Read, message.New("reopened-now-read"))
	say(!change.Read && from != to, message.New("reopened-score", from, to))
	say(len(judged.NewSources) > 0, message.Counted("reopened-new-sources", len(judged.NewSources)))
	say(change.Attempts > 0, message.Counted("reopened-new-attempts", change.Attempts))
	say(len(judged.Changes) == 0, message.New("reopened-other-passages"))
	return judged
}
