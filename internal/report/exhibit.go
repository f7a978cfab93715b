package report

import (
	"cmp"
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// What a report leaves out to stay of a size that opens and prints. It always says how much.
const (
	// The text set side by side, in bytes, of which a page holds about 4,000.
	studentPairBytes = 4 << 20
	classPairBytes   = 2 << 20
	pairOverhead     = 600 // what a pair's headings and context take
	leastExcerpt     = 400
	// Passages that do not count take about a page, and each only its opening.
	uncountedBytes = 4000
	// A stretch of a submission is set beside this many sources.
	sourcesPerStretch = 3
	// A class's report lists this many sources a student, and half as many in a large class.
	classSources, largeClass = 10, 100
)

// An exhibit is the evidence on one submission, and the choice of it that the report shows.
type exhibit struct {
	*scope
	index    int // in scope.scores
	score    *result.Score
	withText bool
	sources  []result.SourceScore // those that have a number
	listed   []bool               // of sources
	passages []*passage           // those that count first, then by source
	showing  []result.Showing     // of the score's asides and, under them, of passages
	aside    []result.Span        // the score's asides, disjoint
	shown    []*passage           // side by side: those that count first, and then in the order of the text
	repeated int                  // counted passages left out because their text is shown already

	lexicon   *similarity.Lexicon
	stretches map[string]*similarity.Text // those of loose passages, parsed
}

type passage struct {
	result.JudgedPassage
	source *result.Source
	number int // the source's
	room   int // the bytes that each side may take
	anchor string
	inText bool // it shows in the full text
}

func (p *passage) faded() bool { return p.Exclusion != result.Counts }

// length is that of the longer side, or what it is likely to be once it is narrowed.
func (p *passage) length() int {
	if p.Meaning != nil {
		return max(p.End-p.Start, sentencesLength(p.Meaning))
	}
	mine, theirs := p.End-p.Start, p.Source.End-p.Source.Start
	if p.isLoose() {
		theirs = min(theirs, 3*mine+leastExcerpt)
	}
	return max(mine, theirs)
}

// isLoose reports whether this is a piece of a reworded passage, which has all of that passage's
// stretch of the source.
func (p *passage) isLoose() bool { return p.Reworded && p.Words < p.Whole }

// exhibits shares out the room for passages. Those who need little get all that they need, and
// the others an equal part of the rest.
func (s *scope) exhibits(withText bool) []*exhibit {
	all, need := make([]*exhibit, len(s.scores)), map[*exhibit]int{}
	for i := range s.scores {
		e := &exhibit{scope: s, index: i, score: &s.scores[i]}
		e.withText = withText && e.score.Submission.Checked() && (s.student != nil || hasEvidence(e.score))
		e.gather()
		e.dropRepeats()
		for _, p := range e.shown {
			need[e] += 2*p.length() + pairOverhead
		}
		all[i] = e
	}
	room := classPairBytes
	if s.student != nil {
		room = studentPairBytes
	}
	for i, e := range slices.SortedStableFunc(slices.Values(all), func(a, b *exhibit) int { return need[a] - need[b] }) {
		room -= e.fit(max(room, 0) / (len(all) - i))
	}
	return all
}

// hasEvidence reports whether a submission matches more than what is set aside for everyone.
func hasEvidence(score *result.Score) bool {
	return slices.ContainsFunc(score.Sources, func(source result.SourceScore) bool { return !source.SetAside() })
}

// sourcesToShow returns the leading sources, and after them the folded ones that have what would
// otherwise go unseen: a note, or the only disputed quotation.
func sourcesToShow(score *result.Score) []result.SourceScore {
	sources := score.Leading()
	disputeShown := slices.ContainsFunc(sources, hasDispute)
	for _, source := range score.Sources {
		if source.Under != nil && (hasNote(source) || !disputeShown && hasDispute(source)) {
			sources, disputeShown = append(sources, source), disputeShown || hasDispute(source)
		}
	}
	return sources
}

func hasNote(source result.SourceScore) bool {
	return slices.ContainsFunc(source.Passages, func(p result.JudgedPassage) bool { return p.Note.Text != "" })
}

func hasDispute(source result.SourceScore) bool {
	return slices.ContainsFunc(source.Passages, func(p result.JudgedPassage) bool { return p.Disputed })
}

// passageAt returns the passage that shows in a piece of the text, or nil where an aside does.
func (e *exhibit) passageAt(piece result.Showing) *passage {
	if i := piece.Top - len(e.score.Asides); i >= 0 {
		return e.passages[i]
	}
	return nil
}

func (e *exhibit) gather() {
	e.sources = sourcesToShow(e.score)
	most := len(e.sources)
	if e.student == nil {
		if most = classSources; len(e.scores) > largeClass {
			most /= 2
		}
	}
	e.listed = make([]bool, len(e.sources))
	var faded []*passage
	for i, source := range e.sources {
		e.listed[i] = i < most && (e.student != nil || !source.SetAside()) || hasNote(source) || hasDispute(source)
		for _, judged := range source.Passages {
			if source.SetAside() && judged.Note.Text == "" {
				continue
			}
			if p := (&passage{JudgedPassage: judged, source: source.Source, number: i + 1}); p.faded() {
				faded = append(faded, p)
			} else {
				e.passages = append(e.passages, p)
			}
		}
	}
	if e.passages = append(e.passages, faded...); len(e.passages)+len(e.score.Asides) == 0 {
		return
	}
	var spans []result.Span
	for _, a := range e.score.Asides {
		spans = append(spans, a.Span)
	}
	e.aside = result.Union(slices.Clone(spans))
	for _, p := range e.passages {
		spans = append(spans, p.Span)
	}
	e.showing = result.Layer(spans, len(e.score.Submission.Text.Content))
	for _, piece := range e.showing {
		if p := e.passageAt(piece); p != nil {
			p.inText = e.withText
		}
	}
}

// dropRepeats keeps the passages that have a note, or a word that is not yet shown often enough.
// Text that does not count is shown once.
func (e *exhibit) dropRepeats() {
	times := make([]uint8, e.score.Submission.Words)
	for _, p := range e.passages {
		if !e.listed[p.number-1] {
			continue
		}
		enough := uint8(sourcesPerStretch)
		if p.faded() {
			enough = 1
		}
		words := times[p.FirstWord : p.FirstWord+p.Words]
		if p.Note.Text == "" && !p.Disputed && !slices.ContainsFunc(words, func(n uint8) bool { return n < enough }) {
			if !p.faded() {
				e.repeated++
			}
			continue
		}
		for i := range words {
			words[i] = min(words[i]+1, sourcesPerStretch)
		}
		e.shown = append(e.shown, p)
	}
}

// fit keeps the passages that matter most within some room, and returns how much they take.
// A passage with a note is never left out.
func (e *exhibit) fit(room int) (used int) {
	weight := func(p *passage) int {
		switch {
		case p.Note.Text != "" || p.Disputed:
			return 2
		case p.faded() && p.Bibliography:
			return -1
		case p.faded():
			return 0
		}
		return 1
	}
	slices.SortStableFunc(e.shown, func(a, b *passage) int { return cmp.Or(weight(b)-weight(a), b.Words-a.Words) })
	var kept []*passage
	uncounted := 0
	for _, p := range e.shown {
		left := (room - used - pairOverhead) / 2
		// What was found by meaning can be seen nowhere else.
		if p.faded() && p.Note.Text == "" && p.Meaning == nil {
			if uncounted >= uncountedBytes {
				continue
			}
			left = min(left, leastExcerpt)
			uncounted += 2*min(p.length(), leastExcerpt) + pairOverhead
		}
		if left >= min(p.length(), leastExcerpt) || p.Note.Text != "" || len(kept) == 0 {
			p.room = min(p.length(), max(left, leastExcerpt))
			used += 2*p.room + pairOverhead
			kept = append(kept, p)
		}
	}
	slices.SortFunc(kept, func(a, b *passage) int { return cmp.Or(a.Start-b.Start, a.number-b.number) })
	faded := slices.DeleteFunc(slices.Clone(kept), func(p *passage) bool { return !p.faded() })
	e.shown = append(slices.DeleteFunc(kept, (*passage).faded), faded...)
	for i, p := range e.shown {
		p.anchor = e.pairAnchor(i)
	}
	return used
}
