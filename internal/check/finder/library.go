// Package finder brings a check its sources from the library, the communities and the web.
package finder

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/peerdetect/peerdetect/internal/check"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// Library finds sources among the user's own documents.
type Library struct{ Library *library.Library }

// Search implements check.Finder.
func (f Library) Search(ctx context.Context, r *check.Run) result.Stage {
	some, err := f.Library.HasDocuments(ctx)
	if err != nil {
		return check.Failed(err)
	}
	if !some {
		return result.Stage{Status: result.Skipped, Detail: message.New("library-empty")}
	}
	r.Watcher.Tell(progress.Report{Step: progress.Step(result.Library)})
	worksOf, err := f.candidates(ctx, r)
	if err != nil {
		return check.Failed(err)
	}
	numbers := slices.Sorted(maps.Keys(worksOf))
	done := r.Watcher.Counter(progress.Step(result.Library), len(numbers))
	if err := parallel.Each(ctx, len(numbers), func(i int) error {
		defer done()
		sources, err := f.sources(ctx, numbers[i])
		if errors.Is(err, library.ErrNotFound) {
			return nil // removed since the index was read
		}
		if err == nil {
			err = r.Compare(ctx, worksOf[numbers[i]], sources...)
		}
		return err
	}); err != nil {
		return check.Failed(err)
	}
	return result.Stage{Status: result.Complete, Detail: message.New("library-searched")}
}

// candidates returns the works to compare with each content. A small library is compared
// in full, and so yields matches that are too short for a fingerprint.
func (f Library) candidates(ctx context.Context, r *check.Run) (map[uint32][]*check.Work, error) {
	index, err := f.Library.Index(ctx, library.OwnSpace)
	if err != nil {
		return nil, err
	}
	defer index.Close()
	worksOf := map[uint32][]*check.Work{}
	if !r.Options.HapaxCandidates && isSmallLibrary(index.Documents(), r.All()) {
		for _, d := range index.Documents() {
			if d.Features > 0 {
				worksOf[d.Number] = r.Works
			}
		}
		return worksOf, nil
	}
	candidates, err := similarity.Retrieve(check.WordsOf(r.Works), index, nil, r.Options)
	for i := range candidates {
		for _, c := range candidates[i] {
			worksOf[c.Document] = append(worksOf[c.Document], r.Works[i])
		}
	}
	return worksOf, err
}

func isSmallLibrary(documents []similarity.Indexed, works []*check.Work) bool {
	const (
		budget          = 2_000_000 // words aligned in about a quarter of a second
		wordsPerFeature = 2
		loading         = 8 // reading and parsing a document costs as much as so many alignments
	)
	cost := 0
	for _, d := range documents {
		cost += d.Features * wordsPerFeature * (loading + len(works))
	}
	for _, w := range works {
		cost += w.Words.Len() * len(documents)
	}
	return cost <= budget
}

// sources returns a source for each document of a content, since each has its own people.
func (f Library) sources(ctx context.Context, number uint32) ([]result.Source, error) {
	docs, err := f.Library.DocumentsNumbered(ctx, number)
	if err != nil || len(docs) == 0 {
		return nil, cmp.Or(err, error(library.ErrNotFound))
	}
	text, err := f.Library.Text(ctx, docs[0].Content)
	if err != nil {
		return nil, err
	}
	var sources []result.Source
	for _, d := range docs {
		sources = append(sources, d.Source(text))
	}
	return sources, nil
}
