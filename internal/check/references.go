package check

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/reference"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// References reads the work's reference lists, and links to them the citations in the student's own words.
func (w *Work) References() reference.List {
	var lists, citations []similarity.Span
	for _, a := range w.asides {
		if a.Role == result.RoleReferences {
			lists = append(lists, similarity.Span(a.Span))
		}
	}
	for _, citation := range w.markup.Citations() {
		if citation.Inside(w.aside) == 0 {
			citations = append(citations, similarity.Span(citation))
		}
	}
	return reference.Read(w.Text.Content, lists, citations)
}

// ComparedReferences returns the entries for which an earlier run found a text to compare.
func (w *Work) ComparedReferences() []reference.Entry {
	earlier := w.submissions[0].References
	if earlier == nil {
		return nil
	}
	return slices.DeleteFunc(w.References().Entries, func(e reference.Entry) bool {
		outcome := earlier.At(result.Span(e.Span))
		return outcome == nil || len(outcome.Compared) == 0
	})
}

// NoteReferences records how the search for each entry of a work's list ended. What an earlier run
// found stands where this one got less far, as its sources do.
func (r *Run) NoteReferences(w *Work, list reference.List, outcomes []result.Reference) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range w.submissions {
		references := &result.References{Entries: slices.Clone(outcomes)}
		for i := range references.Entries {
			e := &references.Entries[i]
			if earlier := s.References.At(e.Span); earlier != nil && (e.Missed && !earlier.Missed || len(e.Compared) == 0 && len(earlier.Compared) > 0) {
				*e = *earlier
			}
			e.Citations, e.Compared = nil, slices.Clone(e.Compared)
			for _, citation := range list.Citations[i] {
				e.Citations = append(e.Citations, result.Span(citation))
			}
		}
		for _, u := range list.Unlisted {
			references.Unlisted = append(references.Unlisted, result.Unlisted{Span: result.Span(u.Span), Work: u.String()})
		}
		s.References = references
	}
}

// citationsOf returns the citations whose entries were found to be some sources.
func (w *Work) citationsOf(sources []*result.Source) (citations []result.Span) {
	for _, source := range sources {
		citations = append(citations, w.submissions[0].References.CitationsOf(source.Location)...)
	}
	return citations
}

// addCited gives a check the stage that looks up cited works, if this run or an earlier one asks for it.
func (r *Run) addCited(stages []result.Origin) []result.Origin {
	had := slices.ContainsFunc(r.earlier, func(s result.Stage) bool { return s.Name == result.Cited })
	if !had && r.Finders[result.Cited] == nil {
		return stages
	}
	if !had && r.earlier != nil {
		r.earlier = append(slices.Clip(r.earlier), result.Stage{Name: result.Cited, Status: result.Skipped, Detail: Skipped().Detail})
	}
	return append(stages, result.Cited)
}
