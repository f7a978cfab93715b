package engine

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/peerdetect/peerdetect/internal/check"
	"github.com/peerdetect/peerdetect/internal/check/finder"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/submission"
)

// startedCheck is a check whose files have been read, and what it takes to store it.
type startedCheck struct {
	library *library.Library
	run     *check.Run
	meaning *check.ByMeaning
	web     finder.Web
	batch   *submission.Batch
	files   map[string]submission.File // by id
	// base is the check as the run last read or stored it.
	base *result.Check
}

func (s *startedCheck) close() {
	_ = s.batch.Close() // the archives were only read
	closeMeaning(s.meaning)
}

// save stores what the run has found so far and returns the check as it is stored. If another
// window or command has changed the check meanwhile, the two are merged.
func (s *startedCheck) save(ctx context.Context) (*result.Check, error) {
	ours := s.run.Result()
	ours.Revision = s.base.Revision
	for next, previous := ours, s.base; ; {
		err := s.library.SaveCheck(ctx, library.CheckChange{
			Check: next, Original: s.original, Found: newInLibrary(s.base, ours), Memos: s.run.Memos(),
			Carry: func(rules *result.Rules) { rules.Carry(previous, next) },
		})
		if err == nil {
			s.base = ours // after a merge it keeps an old revision, so the next save merges too
		}
		if !errors.Is(err, library.ErrStale) {
			return next, err
		}
		if err := s.followLibrary(ctx, ours); err != nil {
			return nil, err
		}
		if ours.Revision == 0 {
			continue
		}
		if previous, err = s.library.Check(ctx, ours.ID); err != nil {
			return nil, err
		}
		if next, err = s.run.Merge(ctx, previous, s.base, ours); err != nil {
			return nil, err
		}
	}
}

// newInLibrary returns the library's documents that are new among a check's sources.
func newInLibrary(base, c *result.Check) []*result.Source {
	return slices.DeleteFunc(slices.Collect(maps.Values(c.Sources)), func(source *result.Source) bool {
		return source.Document == "" || base.Sources[source.ID] != nil
	})
}

// followLibrary drops or relabels the sources that changed in the library during the run.
func (s *startedCheck) followLibrary(ctx context.Context, c *result.Check) error {
	for _, source := range newInLibrary(s.base, c) {
		switch d, err := s.library.Document(ctx, source.Document); {
		case err == nil:
			now := d.Source(source.Text)
			now.ID, now.Student, c.Sources[source.ID] = source.ID, d.Student, &now
		case errors.Is(err, library.ErrNotFound):
			delete(c.Sources, source.ID)
		default:
			return err
		}
	}
	for i := range c.Submissions {
		c.Submissions[i].Matches = slices.DeleteFunc(c.Submissions[i].Matches, func(m result.Match) bool { return c.Sources[m.Source] == nil })
	}
	return nil
}

// original reads a submitted file again, so that a class's files are never all in memory. It
// returns nil when the file has changed or gone; the check still holds its text.
func (s *startedCheck) original(id string) []byte {
	file, known := s.files[id]
	if !known {
		return nil
	}
	if data, err := file.Bytes(); err == nil && result.Hash(data) == id {
		return data
	}
	return nil
}
