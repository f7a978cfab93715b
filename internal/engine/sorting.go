package engine

import (
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/submission"
)

// Sorting is whose each file of a class is taken to be.
type Sorting struct {
	Submissions []submission.Submission // their files can no longer be read
	Skipped     []submission.Skipped
	// Guessed is set where some of it rests on names alone, so that it should be shown first.
	Guessed bool
}

// Sort returns the submissions that Check would make of a request. It reads no document.
func (e *Engine) Sort(ctx context.Context, req CheckRequest) (Sorting, error) {
	batch, err := collect(ctx, req)
	if err != nil {
		return Sorting{}, err
	}
	return Sorting{Submissions: batch.Submissions, Skipped: batch.Skipped, Guessed: batch.Guessed()}, batch.Close()
}

// collect sorts a request's files as the user has corrected it. The caller closes the batch.
func collect(ctx context.Context, req CheckRequest) (*submission.Batch, error) {
	batch, err := submission.Collect(ctx, req.Paths)
	if err != nil {
		return nil, err
	}
	if err := batch.Correct(req.Corrections...); err != nil {
		_ = batch.Close() // the archives were only read
		return nil, err
	}
	if rest := slices.DeleteFunc(slices.Clone(batch.Submissions), isOneOf(req.Templates)); len(rest) > 0 {
		batch.Submissions = rest
	}
	return batch, nil
}

func skippedOf(batch *submission.Batch) []result.SkippedFile {
	var skipped []result.SkippedFile
	for _, file := range batch.Skipped {
		skipped = append(skipped, result.SkippedFile(file))
	}
	return skipped
}
