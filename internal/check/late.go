package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
)

// combine returns a stage's outcome for a whole check, given how the stages ended for the earlier
// submissions and how this one did for the late ones. The class is always compared whole.
func combine(stages []result.Stage, late result.Stage) result.Stage {
	i := slices.IndexFunc(stages, func(s result.Stage) bool { return s.Name == late.Name })
	if i < 0 || late.Name == result.Batch {
		return late
	}
	earlier, both := stages[i], late
	both.Unverified = slices.Concat(earlier.Unverified, late.Unverified)
	if earlier.Status != late.Status {
		both.Status = result.Partial
	}
	if earlier.Status != late.Status || late.Status != result.Complete && !earlier.Detail.Equal(late.Detail) {
		both.Detail = message.Join(message.Wrap(earlier.Detail, "earlier-submissions"), message.Wrap(late.Detail, "late-submissions"))
	}
	return both
}

// admit adds submissions to a check and returns the ids that they got. One that the check
// already holds is left out, so the class's whole archive can be added again for its late
// ones; one that replaces a student's unreadable submission takes its place.
func admit(c *result.Check, incoming []result.Submission) map[string]bool {
	place, held := map[string]int{}, map[string]bool{}
	for i, s := range c.Submissions {
		place[s.Name], held[handIn(s.Name, s)] = i, true
		if len(s.People) > 0 {
			held[handIn("", s)] = true // a later archive may number the same attempt differently
		}
	}
	fresh := map[string]bool{}
	for _, s := range incoming {
		for base, n := s.Name, 2; !held[handIn(s.Name, s)] && !held[handIn("", s)]; n++ {
			i, taken := place[s.Name]
			if taken && (fresh[c.Submissions[i].ID] || c.Submissions[i].Checked() || !samePeople(c.Submissions[i], s)) {
				s.Name = fmt.Sprintf("%s (%d)", base, n)
				continue
			}
			if s.ID = result.SubmissionID(s.Name, s.Files); taken {
				s.ID = c.Submissions[i].ID // what was decided about it still applies
				c.Submissions[i] = s
			} else {
				place[s.Name], c.Submissions = len(c.Submissions), append(c.Submissions, s)
			}
			fresh[s.ID] = true
			break
		}
	}
	slices.SortFunc(c.Submissions, func(a, b result.Submission) int { return cmp.Compare(a.Name, b.Name) })
	return fresh
}

// handIn is equal for two submissions under a name when the same people handed in the same
// files, and as many of them could be read.
func handIn(name string, s result.Submission) string {
	parts := []string{name}
	for _, p := range s.People {
		parts = append(parts, person.Fold(p.Name))
		if s.Group == "" {
			parts = append(parts, p.Account)
		}
	}
	for _, file := range s.Files {
		parts = append(parts, file.ID, strconv.FormatBool(file.Reason == nil))
	}
	return strings.Join(parts, "\x00")
}

func samePeople(a, b result.Submission) bool {
	return len(a.People) == 0 || len(b.People) == 0 || slices.EqualFunc(a.People, b.People, func(p, q person.Person) bool { return p == q || p.Is(q) })
}

// compareKnown compares the earlier submissions again with the sources that they had, and all of
// the class with the pages, as a search does with every page that it finds.
func (r *Run) compareKnown(ctx context.Context) error {
	worksOf := map[string][]*Work{}
	for _, w := range r.All() {
		for _, match := range w.earlier {
			if source := r.known[match.Source]; source.Finding != nil {
				r.keepFinding(w, source, match.Passages)
			}
		}
		for _, match := range w.earlier {
			switch source := r.known[match.Source]; {
			case source.Estimated:
				r.record(w, source, r.estimate(w, uncut(foundByWords(match.Passages))))
			case source.Finding == nil:
				worksOf[source.ID] = append(worksOf[source.ID], w)
			}
		}
	}
	ids := slices.Sorted(maps.Keys(worksOf))
	return parallel.Each(ctx, len(ids), func(i int) error {
		source := r.known[ids[i]]
		if source.Origin == result.Web {
			return r.Compare(ctx, Whole(r.All()), *source)
		}
		return r.Compare(ctx, Whole(worksOf[ids[i]]), *source)
	})
}

// keepFinding gives a work again what it held of a finding from outside the class, unless the class
// has since been found to hold that too.
func (r *Run) keepFinding(w *Work, source *result.Source, passages []result.Passage) {
	passages = slices.DeleteFunc(slices.Clone(passages), func(p result.Passage) bool { return 2*p.Inside(w.aside) > p.End-p.Start })
	if len(passages) == 0 {
		return
	}
	if !source.Finding.Kind.Counts() {
		w.setAside(uncut(passages))
	}
	r.mu.Lock()
	for _, id := range source.Finding.Holders {
		if holder := r.known[id]; holder != nil && r.check.Sources[id] == nil {
			r.check.Sources[id] = holder
		}
	}
	r.mu.Unlock()
	r.record(w, source, passages)
}

func foundByWords(passages []result.Passage) []result.Passage {
	return slices.DeleteFunc(slices.Clone(passages), func(p result.Passage) bool { return p.Meaning != nil })
}

// uncut joins the pieces into which passages were cut.
func uncut(pieces []result.Passage) []result.Span {
	var whole []result.Span
	for i, p := range pieces {
		if i > 0 && pieces[i-1].FirstWord+pieces[i-1].Words == p.FirstWord && pieces[i-1].Whole == p.Whole && p.Words < p.Whole {
			whole[len(whole)-1].End = p.End
		} else {
			whole = append(whole, p.Span)
		}
	}
	return whole
}
