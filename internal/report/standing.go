package report

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/result"
)

// message translates a back-end message and takes the hidden names out of it.
func (s *scope) message(english string) string { return s.names.remark(s.Message(english)) }

// unread says which of a submission's files were not read, and why.
func (s *scope) unread(sub *result.Submission) []string {
	var reasons []string
	for _, f := range sub.Files {
		if f.Reason != "" {
			name := s.file(sub, f.Name)
			reasons = append(reasons, s.T("The file %s was not read: %s.", name, s.message(strings.ReplaceAll(f.Reason, f.Name, name))))
		}
	}
	if len(reasons) == 0 && sub.Reason != "" {
		return []string{sentence(s.message(sub.Reason))}
	}
	return reasons
}

// oddities names each kind of thing that is odd about a submission, once.
func (s *scope) oddities(score *result.Score) []string {
	var labels []string
	if excused := s.Excused(score); excused != "" {
		labels = append(labels, excused)
	}
	sub := score.Submission
	for _, f := range sub.Flags {
		if label := s.Flag(f.Kind); !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	if slices.ContainsFunc(sub.Files, func(f result.File) bool { return f.OCR }) {
		labels = append(labels, s.T("Read from pictures (OCR)"))
	}
	return labels
}

// standing says in a few words how far a submission was checked.
func (s *scope) standing(sub *result.Submission) string {
	switch {
	case !sub.Checked():
		return s.T("Not read")
	case sub.Incomplete():
		return s.T("Read only in part")
	case !s.check.Compared():
		return s.T("Not compared")
	case s.check.SearchIncomplete():
		return s.T("Search incomplete")
	}
	return s.T("Checked in full")
}

// breakdown divides a submission's matched words. A word that several passages hold goes to
// the first of these that it can, so the first four add up to the score.
type breakdown struct{ verbatim, reworded, quoted, estimated, excluded int }

func (b breakdown) counted() int { return b.verbatim + b.reworded + b.quoted + b.estimated }

func breakdownOf(score *result.Score) breakdown {
	var b breakdown
	spans := map[*int][]result.Span{}
	parts := map[Kind]*int{Verbatim: &b.verbatim, Reworded: &b.reworded, Quoted: &b.quoted, Estimated: &b.estimated}
	for _, source := range score.Sources {
		for _, p := range source.Passages {
			part := parts[KindOf(source.Source, p.Passage)]
			if p.Exclusion != result.Counts {
				part = &b.excluded
			}
			spans[part] = append(spans[part], result.Span{Start: p.FirstWord, End: p.FirstWord + p.Words})
		}
	}
	var covered []result.Span
	for _, part := range []*int{&b.verbatim, &b.reworded, &b.quoted, &b.estimated, &b.excluded} {
		before := result.Length(covered)
		covered = result.Union(append(covered, spans[part]...))
		*part = result.Length(covered) - before
	}
	return b
}
