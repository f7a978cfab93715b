package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// classmate is what a work shares with another work of the class, or with its own copies.
type classmate struct {
	work  *Work
	found alignment
}

// searchBatch compares the submissions with each other.
func (r *Run) searchBatch(ctx context.Context) (result.Stage, error) {
	if r.check.Search.NoBatch {
		return Skipped(), nil
	}
	works := r.All()
	sources, class := make(map[*Work][]*result.Source, len(works)), 0
	for _, w := range works {
		for _, s := range w.submissions {
			sources[w] = append(sources[w], batchSource(s))
			class++
		}
	}
	if class < 2 {
		return result.Stage{Status: result.Skipped, Detail: message.New("no-classmate")}, nil
	}
	classmates, err := r.alignClass(ctx, works)
	if err == nil {
		err = parallel.Each(ctx, len(works), func(i int) error {
			r.markShared(works[i], classmates[i], class)
			for _, c := range classmates[i] {
				passages := works[i].passages(c.found, c.work.Text)
				for _, source := range sources[c.work] {
					r.record(works[i], source, passages)
				}
			}
			return nil
		})
	}
	return result.Stage{Status: result.Complete, Detail: message.New("class-compared", message.Number(class))}, err
}

func batchSource(s *result.Submission) *result.Source {
	return &result.Source{
		ID: result.SourceID(result.Batch, s.ID), Origin: result.Batch, Submission: s.ID, Title: s.Name, Author: s.Author(),
		Location: s.Files[0].Path, FileID: s.Files[0].ID, Text: s.Text,
	}
}

// alignClass aligns the pairs that have evidence, and returns each work's classmates.
func (r *Run) alignClass(ctx context.Context, works []*Work) ([][]classmate, error) {
	pairs := similarity.Pairs(WordsOf(works), r.Options)
	for i, w := range works {
		if len(w.submissions) > 1 {
			pairs = append(pairs, [2]int{i, i})
		}
	}
	found := make([][2]alignment, len(pairs))
	done := r.Watcher.Counter(progress.Step(result.Batch), len(pairs))
	if err := parallel.Each(ctx, len(pairs), func(i int) error {
		found[i][0], found[i][1] = alignWorks(r.Matcher, works[pairs[i][0]], works[pairs[i][1]])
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
func (r *Run) markShared(w *Work, classmates []classmate, class int) {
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
