package report

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
)

// breakdown divides a submission's matched words, outside its asides. A word that several passages hold goes to
// the first of these that it can, so the first six add up to the score.
type breakdown struct{ verbatim, reworded, quoted, estimated, rewritten, translated, excluded int }

func (b breakdown) counted() int {
	return b.verbatim + b.reworded + b.quoted + b.estimated + b.rewritten + b.translated
}

func (s *scope) breakdownOf(score *result.Score) breakdown {
	var b breakdown
	spans := map[*int][]result.Span{}
	parts := map[Kind]*int{
		Verbatim: &b.verbatim, Reworded: &b.reworded, Quoted: &b.quoted, Estimated: &b.estimated, Rewritten: &b.rewritten, Translated: &b.translated,
	}
	for _, source := range score.Sources {
		for _, p := range source.Passages {
			words := result.Span{Start: p.FirstWord, End: p.FirstWord + p.Words}
			if spans[&b.excluded] = append(spans[&b.excluded], words); p.Exclusion == result.Counts {
				part := parts[JudgedKind(source.Source, p)]
				spans[part] = append(spans[part], words)
			}
		}
	}
	if excluded := s.excludedWords(score); len(excluded) > 0 {
		for _, part := range parts {
			spans[part] = result.Without(result.Union(spans[part]), excluded)
		}
	}
	var covered []result.Span
	for _, a := range score.Asides {
		covered = append(covered, result.Span{Start: a.FirstWord, End: a.FirstWord + a.Words})
	}
	covered = result.Union(covered)
	for _, part := range []*int{&b.verbatim, &b.reworded, &b.quoted, &b.estimated, &b.rewritten, &b.translated, &b.excluded} {
		before := result.Length(covered)
		covered = result.Union(append(covered, spans[part]...))
		*part = result.Length(covered) - before
	}
	return b
}

// excludedWords is Score.Excluded, as ranges of words.
func (s *scope) excludedWords(score *result.Score) []result.Span {
	if len(score.Excluded) == 0 {
		return nil
	}
	var words []result.Span
	for _, x := range s.check.Rules.ExcludedText {
		for _, place := range x.Places {
			if place.Submission == score.Submission.ID {
				words = append(words, result.Span{Start: place.FirstWord, End: place.FirstWord + place.Words})
			}
		}
	}
	return result.Union(words)
}

// rolesOf returns the roles of a score's asides, each once, in the order of the text.
func rolesOf(score *result.Score) []result.Role {
	var roles []result.Role
	for _, a := range score.Asides {
		if !slices.Contains(roles, a.Role) {
			roles = append(roles, a.Role)
		}
	}
	return roles
}
