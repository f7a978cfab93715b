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
	web     finder.Web
	batch   *submission.Batch
	files   map[string]submission.File // by id
	// base is the check as the run last read or stored it.
	base *result.Check
}

func (s *startedCheck) close() { _ = s.batch.Close() } // the archives were only read

// save stores what the run has found so far and returns the check as it is stored. If another
// window or command has changed the check meanwhile, the two are merged.
func (s *startedCheck) save(ctx context.Context) (*result.Check, error) {
	ours := s.run.Result()
	ours.Revision = s.base.Revision
	for next, previous := ours, s.base; ; {
		err := s.library.SaveCheck(ctx, library.CheckChange{
			Check: next, Original: s.original, Documents: slices.Collect(maps.Values(s.newDocuments(ours))),
			Carry: func(rules *result.Rules) { rules.Carry(previous, next) },
		})
		if err == nil {
			s.base = ours // after a merge it keeps an old revision, so the next save merges too
		}
		if !errors.Is(err, library.ErrStale) {
			return next, err
		}
		if err := s.dropRemovedDocuments(ctx, ours); err != nil {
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

// newDocuments returns the library documents that the run found, by the ids of their sources.
func (s *startedCheck) newDocuments(c *result.Check) map[string]string {
	documents := map[string]string{}
	for id, source := range c.Sources {
		if source.Document != "" && s.base.Sources[id] == nil {
			documents[id] = source.Document
		}
	}
	return documents
}

// dropRemovedDocuments takes out the sources that left the library while the run was under way.
func (s *startedCheck) dropRemovedDocuments(ctx context.Context, c *result.Check) error {
	for id, document := range s.newDocuments(c) {
		if _, err := s.library.Document(ctx, document); !errors.Is(err, library.ErrNotFound) {
			if err != nil {
				return err
			}
			continue
		}
		delete(c.Sources, id)
		for i := range c.Submissions {
			c.Submissions[i].Matches = slices.DeleteFunc(c.Submissions[i].Matches, func(m result.Match) bool { return m.Source == id })
		}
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
