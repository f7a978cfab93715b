package reading

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/viewer"
)

// This file is about which source and passage are chosen, and how the two documents follow.

func (s *submissionScreen) indexOf(sourceID string) int {
	return slices.IndexFunc(s.score.Sources, func(source result.SourceScore) bool { return source.Source.ID == sourceID })
}

// keepChoice finds the chosen passage in a new score, where it may have another place or be cut.
func (s *submissionScreen) keepChoice(before *result.Score) {
	if s.chosen.Source == noSource || s.indexOf(before.Sources[s.chosen.Source].Source.ID) == noSource {
		s.chooseSource(noSource)
		return
	}
	source, start := s.indexOf(before.Sources[s.chosen.Source].Source.ID), before.At(s.chosen).Start
	wasEstimate := before.Sources[s.chosen.Source].Source.Estimated
	passage := slices.IndexFunc(s.score.Sources[source].Passages, func(p result.JudgedPassage) bool { return p.End > start })
	s.chosen = result.Position{Source: source, Passage: max(passage, 0)}
	if s.mark(); s.score.Sources[source].Source.Estimated != wasEstimate {
		s.point(s.own, s.other) // its text has just come
	} else {
		s.point()
	}
}

// chooseSource goes to a source's longest passage. Given noSource, it takes the best, if there is one.
func (s *submissionScreen) chooseSource(source int) {
	if source == noSource {
		source = slices.IndexFunc(s.score.Sources, func(source result.SourceScore) bool { return foldOf(source) == "" })
	}
	s.chosen = result.Position{Source: source}
	if source != noSource {
		for i, p := range s.score.Sources[source].Passages {
			best := s.score.At(s.chosen)
			counts, bestCounts := p.Exclusion == result.Counts, best.Exclusion == result.Counts
			if counts && !bestCounts || counts == bestCounts && p.Words > best.Words {
				s.chosen.Passage = i
			}
		}
	}
	s.mark()
	s.point(s.own, s.other)
}

// choose makes a passage the current one, and scrolls the given documents to it.
func (s *submissionScreen) choose(place result.Position, scrolled ...*viewer.Viewer) {
	if place.Source >= len(s.score.Sources) || place.Passage >= len(s.score.Sources[place.Source].Passages) {
		return // a mark of an earlier judgement, not yet drawn anew
	}
	changed := place.Source != s.chosen.Source
	if s.chosen = place; changed {
		s.mark()
	}
	s.point(scrolled...)
}

// among returns the index in a list of the chosen passage, or else of one that has its text. If
// there is none, it returns the index of the next.
func (s *submissionScreen) among(places []result.Position) (index int, found bool) {
	if i := slices.Index(places, s.chosen); i >= 0 || s.chosen.Source == noSource {
		return max(i, 0), i >= 0
	}
	chosen := s.score.At(s.chosen)
	i := slices.IndexFunc(places, func(p result.Position) bool { return s.score.At(p).End > chosen.Start })
	if i < 0 {
		return len(places), false
	}
	return i, s.score.At(places[i]).Start < chosen.End
}

// step goes to the next or the previous of the listed passages.
func (s *submissionScreen) step(by int) {
	places := s.passages.listed()
	if len(places) == 0 {
		return
	}
	at, found := s.among(places)
	if found || by < 0 {
		at += by
	}
	s.choose(places[(at+len(places))%len(places)], s.own, s.other)
}

func (s *submissionScreen) markOf(place result.Position) viewer.Mark {
	source, p := s.score.Sources[place.Source].Source, s.score.At(place)
	return viewer.Mark{
		Span: p.Span, Place: place, Number: s.numbers[source.ID], Kind: report.JudgedKind(source, *p),
		Counts: p.Exclusion == result.Counts, Noted: p.Note.Text != "",
	}
}

// mark gives both documents their passages: the chosen source's on top, and in the student's
// text what counts above what does not. A source in a fold is marked only while it is chosen.
func (s *submissionScreen) mark() {
	s.words.Set(s.aboutText())
	var layers [4][]viewer.Mark
	var theirs []viewer.Mark
	for i, source := range s.score.Sources {
		chosen := i == s.chosen.Source
		if !chosen && foldOf(source) != "" {
			continue
		}
		for j, p := range source.Passages {
			m := s.markOf(result.Position{Source: i, Passage: j})
			for _, piece := range s.piecesOf(m) {
				layer := 0
				if !piece.Counts {
					layer = 2
				}
				if !chosen {
					layer++
				}
				layers[layer] = append(layers[layer], piece)
			}
			if chosen {
				m.Span = p.Source
				theirs = append(theirs, m)
			}
		}
	}
	sub := s.score.Submission
	s.own.Show(viewer.Document{Text: sub.Text, Originals: originalsOf(sub), Marks: slices.Concat(layers[:]...), Asides: s.score.Asides})
	s.showSource(theirs)
}

// piecesOf cuts a mark that counts where it runs through text that the professor has excluded.
func (s *submissionScreen) piecesOf(m viewer.Mark) (pieces []viewer.Mark) {
	if !m.Counts {
		return []viewer.Mark{m}
	}
	for span, excluded := range m.CutBy(s.score.Excluded) {
		m.Span, m.Counts = span, !excluded
		pieces = append(pieces, m)
	}
	return pieces
}

// originalsOf returns the id of the file behind each part of a submission's text.
func originalsOf(sub *result.Submission) []string {
	ids, files := make([]string, len(sub.Text.Parts)), sub.Files
	for i, part := range sub.Text.Parts {
		if at := slices.IndexFunc(files, func(f result.File) bool { return f.Name == part.File && f.Reason == nil }); at >= 0 {
			ids[i], files = files[at].ID, files[at+1:]
		}
	}
	return ids
}

func (s *submissionScreen) originalsOfSource(source *result.Source) []string {
	if classmate := s.Judgement.Score(source.Submission); classmate != nil && classmate.Submission.Checked() {
		return originalsOf(classmate.Submission)
	}
	if len(source.Text.Parts) == 1 {
		return []string{source.FileID}
	}
	return nil
}

// comparesWords reports whether the documents show which words of the chosen passage differ.
func (s *submissionScreen) comparesWords() bool {
	p := s.score.At(s.chosen)
	return p.Reworded && p.Meaning == nil && s.score.Sources[s.chosen.Source].Source.Text != nil
}

func (s *submissionScreen) point(scrolled ...*viewer.Viewer) {
	if s.chosen.Source == noSource {
		return
	}
	p := s.score.At(s.chosen)
	var ownWording, otherWording string
	if s.comparesWords() {
		ownWording, otherWording = s.score.Submission.Text.Slice(p.Span), s.score.Sources[s.chosen.Source].Source.Text.Slice(p.Source)
	}
	s.own.Point(p.Span, otherWording)
	s.other.Point(p.Source, ownWording)
	if slices.Contains(scrolled, s.own) {
		s.own.GoTo(p.Span)
	}
	if slices.Contains(scrolled, s.other) {
		s.other.GoTo(p.Source)
	}
	s.passages.reveal()
	s.describePassage()
}
