package check

import (
	"context"
	"maps"
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
)

// Recheck searches for all of a stored check's submissions anew, and compares them again with the
// sources that it had, so it loses no evidence. An origin with no finder keeps its earlier outcome.
// The given check is left as it is. If ctx ends there is no result.
func (p Pipeline) Recheck(ctx context.Context, stored *result.Check) (*Run, error) {
	c, all, finders := clone(stored), map[string]bool{}, map[result.Origin]Finder{}
	for i := range c.Submissions {
		all[c.Submissions[i].ID] = true
	}
	for _, stage := range c.Stages {
		finders[stage.Name] = notAgain(stage)
	}
	maps.Copy(finders, p.Finders)
	p.Finders, c.Stages = finders, nil
	r, err := p.start(ctx, c, all)
	if err != nil {
		return nil, err
	}
	if err := r.SearchHome(ctx); err != nil {
		return nil, err
	}
	r.SearchNetwork(ctx)
	r.SearchMeaning(ctx)
	r.preferTexts()
	return r, ctx.Err()
}

// notAgain is the finder of an origin that is not searched again.
type notAgain result.Stage

// Search implements Finder.
func (earlier notAgain) Search(context.Context, *Run) result.Stage { return result.Stage(earlier) }

// preferTexts keeps one version of a source that was met both as an estimate and with its text:
// the text, under the id that the rules know.
func (r *Run) preferTexts() {
	r.mu.Lock()
	defer r.mu.Unlock()
	sources := r.check.Sources
	for id := range r.known {
		first, second := sources[id], sources[id+"+"]
		if first == nil || second == nil || first.Estimated == second.Estimated || r.known[second.ID] != nil {
			continue
		}
		estimate, text := first, *second
		if second.Estimated {
			estimate, text = second, *first
		}
		for i := range r.check.Submissions {
			s := &r.check.Submissions[i]
			if slices.ContainsFunc(s.Matches, func(m result.Match) bool { return m.Source == text.ID }) || first.Estimated {
				s.Matches = slices.DeleteFunc(s.Matches, func(m result.Match) bool { return m.Source == estimate.ID })
			}
			for m := range s.Matches {
				if s.Matches[m].Source == text.ID {
					s.Matches[m].Source = id
				}
			}
		}
		text.ID, sources[id] = id, &text
	}
	r.check.DropUnusedSources()
}
