package result

import (
	"cmp"
	"slices"

	"github.com/peerdetect/peerdetect/internal/message"
)

// Exclusion says why a passage or source does not count. It is empty for one that does.
type Exclusion string

// The reasons for not counting.
const (
	Counts             Exclusion = ""
	ExcludedSource     Exclusion = "source"
	ExcludedOwnWork    Exclusion = "own-work"
	ExcludedGroup      Exclusion = "group"
	ExcludedPassage    Exclusion = "passage"
	ExcludedTemplate   Exclusion = "template"
	ExcludedReferences Exclusion = "bibliography"
	ExcludedQuote      Exclusion = "quote"
	ExcludedShared     Exclusion = "shared"
	ExcludedShort      Exclusion = "short"
)

// Judgement is what a check's evidence comes to under its rules.
type Judgement struct {
	// Scores has one entry a submission: the unreadable first, since they need attention,
	// then from the highest share down.
	Scores []Score
	// Links are the pairs of submissions that share counted text, strongest first, and
	// Clusters the sets that those links connect. Neither says who copied from whom.
	Links     []Link
	Clusters  [][]*Submission
	Histogram Histogram
}

// Score is one submission's result. It has no Similarity unless its Standing is Scored.
type Score struct {
	Submission *Submission
	Standing   Standing
	Similarity float64            // the share of its words in passages that count, each word once
	Warnings   []*message.Message // what a person should know before trusting the score
	Sources    []SourceScore
	Reviewed   bool
}

// SourceScore is one source's part in a Score. Sources come from the largest share down.
type SourceScore struct {
	Source     *Source
	Similarity float64 // the share in this source's passages that count
	Matched    float64 // the share in all of them
	OwnWork    bool    // the student's own draft or attempt, counted or not
	Group      bool    // by a member of the student's group, counted or not
	Exclusion  Exclusion
	Passages   []JudgedPassage
}

// JudgedPassage is a passage with what the rules make of it.
type JudgedPassage struct {
	Passage
	Exclusion Exclusion
	Note      Note
}

// Score returns the score of the submission with this id, or nil.
func (j *Judgement) Score(id string) *Score {
	for i := range j.Scores {
		if j.Scores[i].Submission.ID == id {
			return &j.Scores[i]
		}
	}
	return nil
}

// Judge applies a check's rules to its evidence. It reads no text and changes nothing.
func Judge(c *Check) *Judgement {
	j := newJudge(c)
	scores := make([]Score, len(c.Submissions))
	for i := range c.Submissions {
		scores[i] = j.score(&c.Submissions[i])
	}
	rank := func(s Score) float64 {
		if !s.Submission.Checked() {
			return 2
		}
		return s.Similarity
	}
	slices.SortFunc(scores, func(a, b Score) int {
		return cmp.Or(cmp.Compare(rank(b), rank(a)), cmp.Compare(a.Submission.Name, b.Submission.Name))
	})
	links := linksOf(scores)
	return &Judgement{Scores: scores, Links: links, Clusters: clustersOf(links), Histogram: histogramOf(scores)}
}

// judge is a check's rules, arranged for look-up.
type judge struct {
	Rules
	*authorship
	compared, searchIncomplete        bool
	sources                           map[string]*Source
	excludedSources, excludedPassages map[Ref]bool
	reviewed                          map[string]bool
	notes                             map[Ref]Note
}

func newJudge(c *Check) *judge {
	j := &judge{
		Rules: c.Rules, authorship: newAuthorship(c), sources: c.Sources, compared: c.Compared(), searchIncomplete: c.SearchIncomplete(),
		excludedSources: setOf(c.Rules.ExcludedSources), excludedPassages: setOf(c.Rules.ExcludedPassages),
		reviewed: setOf(c.Rules.Reviewed), notes: map[Ref]Note{},
	}
	for _, note := range c.Rules.Notes {
		j.notes[note.Passage] = note
	}
	return j
}

func (j *judge) score(s *Submission) Score {
	score := Score{Submission: s, Reviewed: j.reviewed[s.ID], Sources: make([]SourceScore, len(s.Matches))}
	var counted []Span
	for i, match := range s.Matches {
		score.Sources[i] = j.scoreSource(s, match)
		for _, p := range score.Sources[i].Passages {
			if p.Exclusion == Counts {
				counted = append(counted, Span{p.FirstWord, p.FirstWord + p.Words})
			}
		}
	}
	score.Similarity = share(Length(Union(counted)), s.Words)
	slices.SortFunc(score.Sources, func(a, b SourceScore) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(b.Matched, a.Matched),
			cmp.Compare(a.Source.Title, b.Source.Title), cmp.Compare(a.Source.ID, b.Source.ID))
	})
	score.Standing, score.Warnings = j.standing(&score), warningsOf(&score)
	return score
}

func (j *judge) scoreSource(s *Submission, match Match) SourceScore {
	source := j.sources[match.Source]
	score := SourceScore{Source: source, OwnWork: j.ownWork(s, source), Group: j.sameGroup(s, source)}
	switch {
	case j.excludedSources[Ref{Source: source.ID}] || j.excludedSources[Ref{Submission: s.ID, Source: source.ID}]:
		score.Exclusion = ExcludedSource
	case score.OwnWork && !j.CountOwnWork:
		score.Exclusion = ExcludedOwnWork
	case score.Group && !j.CountGroups:
		score.Exclusion = ExcludedGroup
	}
	var counted, matched int
	score.Passages = make([]JudgedPassage, len(match.Passages))
	for i, p := range match.Passages {
		ref := Ref{Submission: s.ID, Source: source.ID, Start: p.Start}
		exclusion := cmp.Or(score.Exclusion, j.exclusion(p, ref))
		score.Passages[i] = JudgedPassage{Passage: p, Exclusion: exclusion, Note: j.notes[ref]}
		if matched += p.Words; exclusion == Counts {
			counted += p.Words
		}
	}
	score.Similarity, score.Matched = share(counted, s.Words), share(matched, s.Words)
	return score
}

func (j *judge) exclusion(p Passage, ref Ref) Exclusion {
	switch {
	case j.excludedPassages[ref]:
		return ExcludedPassage
	case p.Template && !j.CountTemplate:
		return ExcludedTemplate
	case p.Bibliography && !j.CountBibliography:
		return ExcludedReferences
	case p.Credit == CreditQuotedCited && !j.CountQuotes:
		return ExcludedQuote
	case p.Shared && j.ExcludeShared:
		return ExcludedShared
	case p.Whole < j.MinWords:
		return ExcludedShort
	}
	return Counts
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
