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
	worksOf, err := r.libraryCandidates(ctx)
	if err != nil {
		return failed(err)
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
			err = r.compare(ctx, source, worksOf[numbers[i]])
		}
		return err
	}); err != nil {
		return failed(err)
	}
	return result.Stage{Status: result.Complete, Detail: i18n.English("your library was searched")}
}

// libraryCandidates returns the works to compare with each document. A small library is compared
// in full, and so yields matches that are too short for a fingerprint.
func (r *checkRun) libraryCandidates(ctx context.Context) (map[uint32][]*work, error) {
	index, err := r.library.Index(ctx, library.OwnSpace)
	if err != nil {
		return nil, err
	}
	defer index.Close()
	worksOf := map[uint32][]*work{}
	if !r.options.HapaxCandidates && isSmallLibrary(index.Documents(), r.works) {
		for _, d := range index.Documents() {
			if d.Features > 0 {
				worksOf[d.Number] = r.works
			}
		}
		return worksOf, nil
	}
	candidates, err := similarity.Retrieve(wordsOf(r.works), index, nil, r.options)
	for i := range candidates {
		for _, c := range candidates[i] {
			worksOf[c.Document] = append(worksOf[c.Document], r.works[i])
		}
	}
	return worksOf, err
}

func isSmallLibrary(documents []similarity.Indexed, works []*work) bool {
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
		cost += w.words.Len() * len(documents)
	}
	return cost <= budget
}

// retrieve returns each work's candidates in one space of the index.
func (r *checkRun) retrieve(ctx context.Context, space string, key func(similarity.Feature) similarity.Feature) ([][]similarity.Candidate, error) {
	index, err := r.library.Index(ctx, space)
	if err != nil {
		return nil, err
	}
	defer index.Close()
	return similarity.Retrieve(wordsOf(r.works), index, key, r.options)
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
