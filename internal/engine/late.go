package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/result"
)

// combine returns a stage's outcome for a whole check, given how it ended for the earlier
// submissions and for the late ones.
func combine(earlier, late result.Stage) result.Stage {
	both := late
	both.Unverified = slices.Concat(earlier.Unverified, late.Unverified)
	switch {
	case earlier.Status == result.Skipped && late.Name == result.Batch:
		// A lone submission had no classmates; the late ones were compared with it.
	case earlier.Status == late.Status && (late.Status == result.Complete || earlier.Detail == late.Detail):
	default:
		both.Detail = i18n.English("earlier submissions: %s", earlier.Detail) + "; " + i18n.English("late submissions: %s", late.Detail)
		if earlier.Status != late.Status {
			both.Status = result.Partial
		}
	}
	return both
}

// admit adds submissions to a check and returns the names that they got. One that the check
// already holds is left out, so the class's whole archive can be added again for its late
// ones; one that replaces a student's unreadable submission takes its place.
func admit(c *result.Check, incoming []result.Submission) map[string]bool {
	sameFile := func(a, b result.File) bool { return a.ID == b.ID && a.Reason == b.Reason }
	place := map[string]int{}
	for i, s := range c.Submissions {
		place[s.Name] = i
	}
	fresh := map[string]bool{}
	for _, s := range incoming {
		base := s.Name
		for n := 2; ; n++ {
			i, taken := place[s.Name]
			if taken && !fresh[s.Name] && slices.EqualFunc(c.Submissions[i].Files, s.Files, sameFile) {
				break
			}
			if !taken {
				i, place[s.Name] = len(c.Submissions), len(c.Submissions)
				c.Submissions = append(c.Submissions, s)
			} else if fresh[s.Name] || c.Submissions[i].Checked() {
				s.Name = fmt.Sprintf("%s (%d)", base, n)
				continue
			}
			c.Submissions[i], fresh[s.Name] = s, true
			break
		}
	}
	slices.SortFunc(c.Submissions, func(a, b result.Submission) int { return cmp.Compare(a.Name, b.Name) })
	return fresh
}
