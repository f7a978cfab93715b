package review

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
)

// The columns of the class's table, by which a view is sorted.
const (
	nameColumn = iota
	ShareColumn
	sourceColumn
	WarningsColumn
	DecisionColumn
)

// NoBin is a view's Bin while no bar of the histogram is chosen.
const NoBin = -1

// Reopened is a view's Decision for the students whose decision new evidence has reopened.
const Reopened = "reopened"

// View is how the professor has narrowed and sorted the class. It outlasts the screen.
type View struct {
	Query      string
	Bin        int    // of the histogram
	Decision   string // a verdict's code or Reopened; "" lets all through
	SortedBy   int
	Descending bool
	Offset     float32

	MoreFindings int      // how many of the first findings the professor has asked to see
	Flipped      []string // ids of the findings decided on, which stay in sight
}

// ShowAll lets every student through.
func (v *View) ShowAll() { v.Query, v.Bin, v.Decision = "", NoBin, "" }

func (v *View) admits(s *result.Score) bool {
	decided := v.Decision == "" || v.Decision == s.Decision.Verdict.Code() || v.Decision == Reopened && s.Decision.Reopened()
	return decided && (v.Bin == NoBin || s.Bin() == v.Bin)
}

// Listed returns the scores that the view lets through, in its order.
func (r *Review) Listed() []*result.Score {
	if r.Judgement == nil {
		return nil
	}
	query, keys := person.Fold(r.View.Query), map[*result.Score]string{}
	var scores []*result.Score
	for i := range r.Judgement.Scores {
		s := &r.Judgement.Scores[i]
		if !r.View.admits(s) || query != "" && !r.mentions(s, query) {
			continue
		}
		switch scores = append(scores, s); r.View.SortedBy {
		case nameColumn:
			keys[s] = person.Fold(s.Submission.Name)
		case WarningsColumn:
			keys[s] = strings.Join(r.Window.Warnings(s), " ")
		case DecisionColumn:
			keys[s] = strconv.Itoa(urgency(s.Decision))
		case sourceColumn:
			if main := MainSource(s); main != nil {
				keys[s] = person.Fold(r.Window.Labels.Title(main.Source))
			}
		}
	}
	// The judgement is in order of share already, from the highest down.
	slices.SortStableFunc(scores, func(a, b *result.Score) int { return cmp.Compare(keys[a], keys[b]) })
	if r.View.Descending != (r.View.SortedBy == ShareColumn) {
		slices.Reverse(scores)
	}
	return attemptsTogether(scores)
}

// urgency is 0 for the decisions that most need the professor.
func urgency(d result.JudgedDecision) int {
	if d.Reopened() {
		return 0
	}
	return 1 + slices.Index([]result.Verdict{result.NotReviewed, result.Referred, result.Talk, result.Reviewed, result.NoConcern}, d.Verdict)
}

// attemptsTogether moves a student's other attempts up, to follow the one that is listed first.
func attemptsTogether(scores []*result.Score) []*result.Score {
	waiting := make(map[string]*result.Score, len(scores))
	for _, s := range scores {
		waiting[s.Submission.ID] = s
	}
	listed := make([]*result.Score, 0, len(scores))
	for _, s := range scores {
		for _, attempt := range append([]*result.Submission{s.Submission}, s.Attempts...) {
			if next := waiting[attempt.ID]; next != nil {
				listed = append(listed, next)
				delete(waiting, attempt.ID)
			}
		}
	}
	return listed
}

func (r *Review) mentions(s *result.Score, query string) bool {
	about := strings.Join(append([]string{s.Submission.Name}, s.Submission.Members()...), " ")
	if main := MainSource(s); main != nil {
		about += " " + r.Window.Labels.Title(main.Source)
	}
	return strings.Contains(person.Fold(about), query)
}

// MainSource returns the source that counts most, or nil when none counts.
func MainSource(s *result.Score) *result.SourceScore {
	if len(s.Sources) == 0 || s.Sources[0].Similarity == 0 {
		return nil
	}
	return &s.Sources[0]
}
