package engine

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// searchLibrary compares the submissions with the user's own documents.
func (r *checkRun) searchLibrary(ctx context.Context) result.Stage {
	if r.search.NoLibrary {
		return skipped()
	}
	some, err := r.library.HasDocuments(ctx)
	if err != nil {
		return failed(err)
	}
	if !some {
		return result.Stage{Status: result.Skipped, Detail: i18n.English("your library is empty")}
	}
	r.watcher.report(Progress{Step: Step(result.Library)})
	candidates, err := r.retrieve(ctx, library.OwnSpace, nil)
	if err != nil {
		return failed(err)
	}
	worksOf := map[uint32][]*work{}
	for i, w := range r.works {
		for _, c := range candidates[i] {
			worksOf[c.Document] = append(worksOf[c.Document], w)
		}
	}
	numbers := slices.Sorted(maps.Keys(worksOf))
	done := r.watcher.counter(Step(result.Library), len(numbers))
	if err := inParallel(ctx, len(numbers), func(i int) error {
		defer done()
		source, err := r.librarySource(ctx, numbers[i])
		if errors.Is(err, library.ErrNotFound) {
			return nil // removed since the index was read
		}
		if err == nil {
			_, err = r.compare(ctx, source, worksOf[numbers[i]])
		}
		return err
	}); err != nil {
		return failed(err)
	}
	return result.Stage{Status: result.Complete, Detail: i18n.English("your library was searched")}
}

// retrieve returns each work's candidates in one space of the index.
func (r *checkRun) retrieve(ctx context.Context, space string, key func(similarity.Feature) similarity.Feature) ([][]similarity.Candidate, error) {
	index, err := r.library.Index(ctx, space)
	if err != nil {
		return nil, err
	}
	defer index.Close()
	texts := make([]*similarity.Text, len(r.works))
	for i, w := range r.works {
		texts[i] = w.words
	}
	return similarity.Retrieve(texts, index, key, r.options)
}

func (r *checkRun) librarySource(ctx context.Context, number uint32) (result.Source, error) {
	d, err := r.library.DocumentNumbered(ctx, number)
	if err != nil {
		return result.Source{}, err
	}
	text, err := r.library.Text(ctx, d.ID)
	return result.Source{
		ID: result.SourceID(result.Library, d.ID), Origin: result.Library, Title: d.Title, Location: d.Path,
		Author: d.Author, Class: d.Class, Date: d.Date, FileID: d.ID, Text: text,
	}, err
}
