package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// classmate is what a work shares with another work of the class, or with its own copies.
type classmate struct {
	work  *work
	found alignment
}

// searchBatch compares the submissions with each other.
func (r *checkRun) searchBatch(ctx context.Context) result.Stage {
	if r.search.NoBatch {
		return skipped()
	}
	works := slices.Concat(r.works, r.past)
	sources, class := make(map[*work][]*result.Source, len(works)), 0
	for _, w := range works {
		for _, s := range w.submissions {
			sources[w] = append(sources[w], batchSource(s))
			class++
		}
	}
	if class < 2 {
		return result.Stage{Status: result.Skipped, Detail: i18n.English("there is no other readable submission to compare with")}
	}
	classmates, err := r.alignClass(ctx, works)
	if err == nil {
		err = inParallel(ctx, len(works), func(i int) error {
			if i < len(r.works) {
				r.markShared(works[i], classmates[i], class)
			}
			for _, c := range classmates[i] {
				passages := works[i].passages(c.found, c.work.text)
				for _, source := range sources[c.work] {
					r.record(works[i], source, passages)
				}
			}
			return nil
		})
	}
	if err != nil {
		return failed(err)
	}
	return result.Stage{Status: result.Complete, Detail: i18n.English("%d submissions were compared with each other", class)}
}

func batchSource(s *result.Submission) *result.Source {
	return &result.Source{
		ID: result.SourceID(result.Batch, s.Name), Origin: result.Batch, Title: s.Name, Author: s.Author,
		Location: s.Files[0].Path, FileID: s.Files[0].ID, Text: s.Text,
	}
}

// alignClass aligns the pairs that have evidence and a new work, and returns each work's classmates.
func (r *checkRun) alignClass(ctx context.Context, works []*work) ([][]classmate, error) {
	pairs := slices.DeleteFunc(similarity.Pairs(wordsOf(works), r.options), func(p [2]int) bool { return p[0] >= len(r.works) })
	for i, w := range r.works {
		if len(w.submissions) > 1 {
			pairs = append(pairs, [2]int{i, i})
		}
	}
	found := make([][2]alignment, len(pairs))
	done := r.watcher.counter(Step(result.Batch), len(pairs))
	if err := inParallel(ctx, len(pairs), func(i int) error {
		found[i][0], found[i][1] = alignWorks(works[pairs[i][0]], works[pairs[i][1]], r.options)
		done()
		return nil
	}); err != nil {
		return nil, err
	}
	classmates := make([][]classmate, len(works))
	for i, p := range pairs {
		classmates[p[0]] = append(classmates[p[0]], classmate{works[p[1]], found[i][0]})
		if p[0] != p[1] {
			classmates[p[1]] = append(classmates[p[1]], classmate{works[p[0]], found[i][1]})
		}
	}
	return classmates, nil
}

// markShared finds the stretches of a work that more than half of the class has, and at least
// three submissions: two are a pair, however small the class.
func (r *checkRun) markShared(w *work, classmates []classmate, class int) {
	type edge struct{ at, change int }
	var edges []edge
	for _, c := range classmates {
		others := len(c.work.submissions)
		if c.work == w {
			others--
		}
		for _, p := range c.found.own {
			edges = append(edges, edge{p.Start, others}, edge{p.End, -others})
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.at, b.at) })
	var shared []result.Span
	holders := 1
	for i, e := range edges {
		if holders += e.change; holders >= max(class/2+1, 3) && i+1 < len(edges) && edges[i+1].at > e.at {
			shared = append(shared, result.Span{Start: e.at, End: edges[i+1].at})
		}
	}
	w.markup.Shared = result.Union(shared)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range w.submissions {
		s.Shared = w.markup.Shared
	}
}
