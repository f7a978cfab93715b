package similarity

import (
	"fmt"
	"slices"
)

// Algorithm names a way to align two texts. The empty name means [Default].
type Algorithm string

const (
	// Default finds verbatim and reworded passages.
	Default Algorithm = "default"
	// Sim finds the longest common runs of words, as Grune's SIM does.
	Sim Algorithm = "sim"
	// Hapax compares whole documents by the words that occur once in each.
	Hapax Algorithm = "hapax"
)

// ParseAlgorithm returns the algorithm with the given name.
func ParseAlgorithm(name string) (Algorithm, error) {
	switch a := Algorithm(name); a {
	case "":
		return Default, nil
	case Default, Sim, Hapax:
		return a, nil
	}
	return "", fmt.Errorf("there is no algorithm called %q; choose default, sim or hapax", name)
}

// Options says how to compare. The zero value is the recommended setting.
type Options struct {
	Algorithm Algorithm
	// MinWords is the length of the shortest passage to report; 0 leaves it to the
	// algorithm. Two texts with the same words match however short they are.
	MinWords int
	// HapaxCandidates makes Retrieve and Pairs go by hapaxes alone.
	HapaxCandidates bool
	// Background, if there is one, makes a match of ordinary terms need more evidence.
	Background *Background

	classmates bool // the two texts are of one batch
}

// Passage is a stretch of the suspect and the stretch of the source that it matches.
type Passage struct {
	Start, End             int
	SourceStart, SourceEnd int
	// Reworded is false only where the two are word for word the same, or very nearly.
	Reworded bool
}

// match is a passage counted in words.
type match struct {
	suspect, source extent
	reworded        bool
	fragment        bool // too slight to be reported alone
}

// Align returns the passages of suspect that match source, in order. They never overlap
// in the suspect, but several may come from one place in the source.
func Align(suspect, source *Text, o Options) []Passage { return AlignWithin(suspect, source, nil, o) }

// AlignWithin is [Align], but looks only for passages that reach into some stretches of the
// suspect, such as a [Candidate]'s. With none it looks everywhere.
func AlignWithin(suspect, source *Text, stretches []Span, o Options) []Passage {
	within := []extent{suspect.whole()}
	if len(stretches) > 0 {
		within = suspect.wordsIn(stretches)
	}
	return passagesOf(suspect, source, align(suspect, source, within, o))
}

// align searches ranges of the suspect that are in order and apart.
func align(suspect, source *Text, within []extent, o Options) []match {
	switch {
	case lengthOf(within) == 0 || source.Len() == 0:
		return nil
	case slices.Equal(suspect.forms, source.forms):
		var matches []match
		for _, piece := range suspect.piecesOf(suspect.whole()) {
			for _, words := range source.piecesOf(piece) {
				matches = append(matches, match{suspect: words, source: words})
			}
		}
		return matches
	case o.Algorithm == Sim:
		return alignRuns(suspect, source, o.MinWords)
	case o.Algorithm == Hapax:
		return alignHapaxes(suspect, source, o.MinWords)
	}
	return alignReworded(suspect, source, within, o)
}

func passagesOf(suspect, source *Text, matches []match) []Passage {
	var passages []Passage
	for _, m := range matches {
		here, there := suspect.span(m.suspect), source.span(m.source)
		passages = append(passages, Passage{here.Start, here.End, there.Start, there.End, m.reworded})
	}
	return passages
}

// span returns the bytes that a range of words takes up.
func (t *Text) span(words extent) Span {
	return Span{int(t.words[words.start].start), int(t.words[words.end-1].end)}
}
