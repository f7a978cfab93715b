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
	listed   []bool           // of score.Sources
	passages []*passage       // those that count first, then by source
	showing  []result.Showing // of passages
	shown    []*passage       // side by side, in the order of the text
	repeated int              // passages left out because their text is shown already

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
		e.withText = withText && e.score.Submission.Checked() && (s.student != nil || len(e.score.Sources) > 0)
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

func (e *exhibit) gather() {
	most := len(e.score.Sources)
	if e.student == nil {
		if most = classSources; len(e.scores) > largeClass {
			most /= 2
		}
	}
	e.listed = make([]bool, len(e.score.Sources))
	var faded []*passage
	for i, source := range e.score.Sources {
		e.listed[i] = i < most
		for _, judged := range source.Passages {
			e.listed[i] = e.listed[i] || judged.Note.Text != ""
			if p := (&passage{JudgedPassage: judged, source: source.Source, number: i + 1}); p.faded() {
				faded = append(faded, p)
			} else {
				e.passages = append(e.passages, p)
			}
		}
	}
	if e.passages = append(e.passages, faded...); len(e.passages) == 0 {
		return
	}
	spans := make([]result.Span, len(e.passages))
	for i, p := range e.passages {
		spans[i] = p.Span
	}
	e.showing = result.Layer(spans, len(e.score.Submission.Text.Content))
	for _, piece := range e.showing {
		e.passages[piece.Top].inText = e.withText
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
		if p.Note.Text == "" && !slices.ContainsFunc(words, func(n uint8) bool { return n < enough }) {
			e.repeated++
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
		case p.Note.Text != "":
			return 2
		case p.faded():
			return 0
		}
		return 1
	}
	slices.SortStableFunc(e.shown, func(a, b *passage) int { return cmp.Or(weight(b)-weight(a), b.Words-a.Words) })
	var kept []*passage
	for _, p := range e.shown {
		left := (room - used - pairOverhead) / 2
		if left >= min(p.length(), leastExcerpt) || p.Note.Text != "" || len(kept) == 0 {
			p.room = min(p.length(), max(left, leastExcerpt))
			used += 2*p.room + pairOverhead
			kept = append(kept, p)
		}
	}
	slices.SortFunc(kept, func(a, b *passage) int { return cmp.Or(a.Start-b.Start, a.number-b.number) })
	e.shown = kept
	for i, p := range kept {
		p.anchor = e.pairAnchor(i)
	}
	return used
}
