package result

import (
	"cmp"
	"slices"
)

// scoring is the judging of one submission. Its spans are ranges of words.
type scoring struct {
	*judge
	s         *Submission
	own       int
	aside     []Span
	confirmed []Span // found in a source that is no student's
}

func (j *judge) score(s *Submission) Score {
	score := Score{Submission: s, Reviewed: j.reviewed[s.ID], Asides: j.asidesOf(s), Sources: make([]SourceScore, 0, len(s.Matches))}
	sc := scoring{judge: j, s: s, aside: wordsOfAsides(score.Asides), confirmed: j.confirmedIn(s)}
	sc.own = s.Words - Length(sc.aside)
	var counted, byWords []Span
	for _, match := range s.Matches {
		if sc.onlyReferences(match) {
			continue
		}
		source := sc.source(match)
		score.Sources = append(score.Sources, source)
		for _, p := range source.Passages {
			if p.Exclusion != Counts {
				continue
			}
			if counted = append(counted, p.words()); p.Meaning == nil {
				byWords = append(byWords, p.words())
			}
		}
	}
	counted = Without(Union(counted), sc.aside)
	score.OwnWords, score.Similarity = sc.own, share(Length(counted), sc.own)
	score.ByMeaning = share(Length(Without(counted, Union(byWords))), sc.own)
	slices.SortFunc(score.Sources, func(a, b SourceScore) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(b.Matched, a.Matched), trueFirst(a.Source.confirms(), b.Source.confirms()),
			cmp.Compare(a.Source.Title, b.Source.Title), cmp.Compare(a.Source.ID, b.Source.ID))
	})
	score.creditSources(sc.aside)
	score.Standing = j.standing(&score)
	score.Warnings = warningsOf(&score)
	return score
}

// confirms reports whether the source is a document that is no student's.
func (s *Source) confirms() bool { return !s.Student && s.Origin != Batch && s.Finding == nil }

func (j *judge) confirmedIn(s *Submission) []Span {
	var words []Span
	for _, match := range s.Matches {
		if j.sources[match.Source].confirms() {
			for _, p := range match.Passages {
				words = append(words, p.words())
			}
		}
	}
	return Union(words)
}

// onlyReferences reports whether a match has nothing but references that are set aside. To cite
// the same works does not make a document a source.
func (sc *scoring) onlyReferences(match Match) bool {
	return !slices.ContainsFunc(match.Passages, func(p Passage) bool { return !p.Bibliography || p.words().Inside(sc.aside) == 0 })
}

// sourceExclusion says why nothing from a source counts for a submission.
func (j *judge) sourceExclusion(s *Submission, source *Source) Exclusion {
	switch {
	case j.excludedSources[Ref{Source: source.ID}] || j.excludedSources[Ref{Submission: s.ID, Source: source.ID}]:
		return ExcludedSource
	case !j.CountOwnWork && j.ownWork(s, source):
		return ExcludedOwnWork
	case !j.CountGroups && j.sameGroup(s, source):
		return ExcludedGroup
	}
	return Counts
}

func (sc *scoring) source(match Match) SourceScore {
	source := sc.sources[match.Source]
	score := SourceScore{
		Source: source, OwnWork: sc.ownWork(sc.s, source), Group: sc.sameGroup(sc.s, source),
		Exclusion: sc.sourceExclusion(sc.s, source), Finding: sc.findings[source.ID],
	}
	switch f := score.Finding; {
	case f == nil || score.Exclusion != Counts:
	case f.Counts:
		score.Exclusion = sc.holdersExclusion(sc.s, f)
	case f.Kind == Assignment:
		score.Exclusion = ExcludedTemplate
	default:
		score.Exclusion = ExcludedCommon
	}
	var counted, matched, byMeaning int
	score.Passages = make([]JudgedPassage, len(match.Passages))
	for i, p := range match.Passages {
		ref := Ref{Submission: sc.s.ID, Source: source.ID, Start: p.Start}
		own := p.Words - p.words().Inside(sc.aside)
		disputed := p.Cites != "" && 2*p.words().Inside(sc.confirmed) <= p.Words
		exclusion := cmp.Or(score.Exclusion, sc.exclusion(p, ref, own, disputed))
		score.Passages[i] = JudgedPassage{Passage: p, Exclusion: exclusion, Note: sc.notes[ref], Disputed: disputed && exclusion == Counts}
		if matched += own; exclusion == Counts {
			if counted += own; p.Meaning != nil {
				byMeaning += own
			}
		}
	}
	score.Similarity, score.Matched, score.ByMeaning = share(counted, sc.own), share(matched, sc.own), share(byMeaning, sc.own)
	return score
}

// exclusion judges a passage of which so many words are the student's own.
func (j *judge) exclusion(p Passage, ref Ref, own int, disputed bool) Exclusion {
	switch {
	case j.excludedPassages[ref]:
		return ExcludedPassage
	case p.Template && !j.CountTemplate:
		return ExcludedTemplate
	case p.Bibliography && !j.CountBibliography:
		return ExcludedReferences
	case p.Credit == CreditQuotedCited && !j.CountQuotes && !disputed:
		return ExcludedQuote
	case p.Meaning != nil && p.Meaning.Attribution.Proper() && !j.CountQuotes:
		return ExcludedParaphrase
	case p.Shared && j.ExcludeShared:
		return ExcludedShared
	case own < min(p.Words, ScrapWords):
		return ExcludedCommon
	case p.Whole < j.MinWords:
		return ExcludedShort
	}
	return Counts
}
