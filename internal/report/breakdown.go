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

func breakdownOf(score *result.Score) breakdown {
	var b breakdown
	spans := map[*int][]result.Span{}
	parts := map[Kind]*int{
		Verbatim: &b.verbatim, Reworded: &b.reworded, Quoted: &b.quoted, Estimated: &b.estimated, Rewritten: &b.rewritten, Translated: &b.translated,
	}
	for _, source := range score.Sources {
		for _, p := range source.Passages {
			part := parts[JudgedKind(source.Source, p)]
			if p.Exclusion != result.Counts {
				part = &b.excluded
			}
			spans[part] = append(spans[part], result.Span{Start: p.FirstWord, End: p.FirstWord + p.Words})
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
