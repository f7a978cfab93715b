package check

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/peerdetect/peerdetect/internal/check/common"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// A member is one distinct text of the class. It is several works where it came both early and
// late, and the first of them speaks for all.
type member struct {
	*Work
	works      []*Work
	sources    []*result.Source             // one for each submission
	classmates map[int][]similarity.Passage // what it shares with other members, by their places
	findings   map[*finding][]similarity.Passage
}

// membersOf orders the class by its texts alone, so that nothing depends on who came when.
func membersOf(works []*Work) []*member {
	byText := map[string]*member{}
	for _, w := range works {
		if byText[w.Text.ID] == nil {
			byText[w.Text.ID] = &member{Work: w, classmates: map[int][]similarity.Passage{}, findings: map[*finding][]similarity.Passage{}}
		}
		m := byText[w.Text.ID]
		m.works = append(m.works, w)
		for _, s := range w.submissions {
			m.sources = append(m.sources, batchSource(s))
		}
	}
	return slices.SortedFunc(maps.Values(byText), func(a, b *member) int { return cmp.Compare(a.Text.ID, b.Text.ID) })
}

func batchSource(s *result.Submission) *result.Source {
	return &result.Source{
		ID: result.SourceID(result.Batch, s.ID), Origin: result.Batch, Submission: s.ID, Title: s.Name, Author: s.Author(),
		Location: s.Files[0].Path, FileID: s.Files[0].ID, Student: true, Text: s.Text,
	}
}

// searchBatch compares the submissions with each other, and records the class's findings.
func (r *Run) searchBatch(ctx context.Context) (result.Stage, error) {
	class := 0
	for _, m := range r.members {
		class += len(m.sources)
	}
	stage := result.Stage{Status: result.Complete, Detail: message.New("class-compared", message.Number(class))}
	switch {
	case r.check.Search.NoBatch:
		stage = Skipped()
	case class < 2:
		stage = result.Stage{Status: result.Skipped, Detail: message.New("no-classmate")}
	default:
		if err := r.alignClass(ctx); err != nil {
			return stage, err
		}
		if err := r.recordClass(ctx, class); err != nil {
			return stage, err
		}
	}
	return stage, r.recordFindings(ctx, r.members)
}

// alignClass finds what the members share beyond the findings. The findings that count take part
// as texts of their own, which brings in the copies that are too reworded to have been counted.
func (r *Run) alignClass(ctx context.Context) error {
	texts := make([]*similarity.Text, len(r.members))
	if err := parallel.Each(ctx, len(texts), func(i int) error {
		r.members[i].completeFindings(r)
		texts[i] = r.members[i].rest()
		return nil
	}); err != nil {
		return err
	}
	counted := r.findingsThat(true)
	for _, f := range counted {
		texts = append(texts, f.words)
	}
	pairs, err := r.Matcher.MatchAll(ctx, texts, r.Options, func(done, total int) {
		r.Watcher.Tell(progress.Report{Step: progress.Step(result.Batch), Done: done, Total: total})
	})
	for _, p := range pairs {
		switch n := len(r.members); {
		case p.B < n:
			r.members[p.A].classmates[p.B], r.members[p.B].classmates[p.A] = p.InA, p.InB
		case p.A < n && len(p.InA) > 0:
			m, f := r.members[p.A], counted[p.B-n]
			m.findings[f] = merged(m.findings[f], p.InA)
		}
	}
	return err
}

// recordClass gives each member its passages from its classmates.
func (r *Run) recordClass(ctx context.Context, class int) error {
	references := make([]*similarity.Text, len(r.members))
	for i, m := range r.members {
		references[i] = m.references
	}
	nearest := common.Nearest(references)
	// Recording a member reads its classmates' markup, so all of that is settled first.
	for i, m := range r.members {
		if len(m.sources) > 1 {
			m.classmates[i] = whole(m.rest())
		}
		r.markShared(i, class)
	}
	return parallel.Each(ctx, len(r.members), func(i int) error {
		m := r.members[i]
		for _, place := range nearest[i] {
			m.classmates[place] = append(m.classmates[place], nil...)
		}
		for place, found := range m.classmates {
			other := r.members[place]
			passages, sources := r.passages(m.Work, found, other.Text), other.sources
			if other == m {
				passages = m.markup.Passages(found, m.Text) // nothing of a whole copy is a scrap
			}
			if len(passages) == 0 {
				sources = sources[:min(len(sources), 2)] // enough to count the references by
			}
			passages = m.withReferences(passages, other.document)
			for _, source := range sources {
				for _, w := range m.works {
					r.record(w, source, w.disputed(passages, source, other.document))
				}
			}
		}
		return nil
	})
}

// whole returns the passages that a text shares with a copy of itself.
func whole(t *similarity.Text) (passages []similarity.Passage) {
	for first := 0; first < t.Len(); {
		_, end := t.Piece(first)
		start, stop := t.Word(first).Start, t.Word(end-1).End
		passages, first = append(passages, similarity.Passage{Start: start, End: stop, SourceStart: start, SourceEnd: stop}), end
	}
	return passages
}

// markShared finds the stretches of a member that most of the class has, where that is too few
// for a finding.
func (r *Run) markShared(place, class int) {
	m := r.members[place]
	type edge struct{ at, change int }
	var edges []edge
	for other, found := range m.classmates {
		others := len(r.members[other].sources)
		if other == place {
			others--
		}
		for _, p := range found {
			edges = append(edges, edge{p.Start, others}, edge{p.End, -others})
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.at, b.at) })
	var shared []result.Span
	holders := 1
	for i, e := range edges {
		if holders += e.change; result.IsMostOfClass(holders, class) && i+1 < len(edges) && edges[i+1].at > e.at {
			shared = append(shared, result.Span{Start: e.at, End: edges[i+1].at})
		}
	}
	var asides []result.Aside
	for _, span := range result.Union(shared) {
		if aside := m.asideAt(span, result.RoleShared); aside.Words >= result.ScrapWords {
			asides = append(asides, aside)
		}
	}
	if len(asides) == 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, w := range m.works {
		w.markup.Shared = spansOf(asides)
		for _, s := range w.submissions {
			s.Shared, s.Asides = w.markup.Shared, slices.Concat(w.asides, asides)
		}
	}
}
