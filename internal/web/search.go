package web

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/fetch"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/websearch"
)

const (
	tick = 200 * time.Millisecond
	// headStart is the longest that queries wait for the pages known at the start, which may
	// explain their text, and for the results that helpers left on the board.
	headStart = 5 * time.Second
)

// Search is a plan with the means to carry it out. Its functions are called concurrently.
type Search struct {
	Plan     *Plan
	Settings config.Settings
	Library  *library.Library
	// Read returns the text of a download, and its title if it has one.
	Read func(context.Context, *fetch.Page) (title string, text *result.Text, err error)
	// Compare returns the passages that each of the plan's texts shares with a page.
	Compare func(context.Context, *result.Text) ([][]result.Passage, error)
	// Keep is given each page that counts as a source, with what Compare found in it.
	Keep     func(result.Source, [][]result.Passage)
	Progress func(Progress)
	// Offer keeps a job on the task board until its context ends, and passes helpers' requests
	// to answer. For a resumed job it first passes the results on the board, and then a request from
	// the zero Member. It is nil for a search alone.
	Offer func(ctx context.Context, job Job, answer func(Member, Request) Reply) error
}

// search is a Search under way. One goroutine, in loop, owns all of its state; the others do
// the waiting, and post what came of it.
type search struct {
	Search
	ctx     context.Context
	events  chan func()
	workers sync.WaitGroup
	cache   *cacheWriter

	lanes     []*lane
	pages     *pages
	suspected []*page
	holdUntil time.Time

	job        Job
	offerErr   error
	recovering bool // helpers' results
}

// Run searches until all is done, every provider has failed, or ctx ends.
func (request Search) Run(ctx context.Context) result.Stage {
	running, stop := context.WithCancel(ctx)
	defer stop()
	s := &search{Search: request, ctx: running, events: make(chan func()), cache: &cacheWriter{lib: request.Library}}
	s.pages = newPages(s)
	defer s.pages.web.Close()
	for _, address := range s.Plan.Suspected {
		s.suspected = append(s.suspected, s.pages.open(websearch.Hit{URL: address}, nil, fromProfessor))
	}
	for _, provider := range s.Plan.Providers {
		s.lanes = append(s.lanes, newLane(s, provider))
	}
	s.holdUntil = time.Now().Add(headStart)
	s.offer()
	stopped := s.loop()
	stop()
	s.workers.Wait()
	s.Progress(s.progress())
	return s.outcome(stopped, s.cache.flush())
}

// loop reports whether the search was stopped before its end.
func (s *search) loop() (stopped bool) {
	var shown time.Time
	for s.ctx.Err() == nil {
		now := time.Now()
		if s.pages.unread == 0 && !s.recovering {
			s.holdUntil = time.Time{}
		}
		wait := tick
		for _, l := range s.lanes {
			if !now.Before(s.holdUntil) {
				wait = min(wait, l.advance(now))
			}
		}
		if s.over() {
			return false
		}
		if now.Sub(shown) >= tick {
			shown = now
			s.Progress(s.progress())
		}
		select {
		case event := <-s.events:
			if s.ctx.Err() == nil { // else it may tell of a failure that the stop caused
				event()
			}
		case <-time.After(wait):
		case <-s.ctx.Done():
		}
	}
	return true
}

func (s *search) over() bool {
	return !slices.ContainsFunc(s.lanes, func(l *lane) bool { return !l.over() }) &&
		!slices.ContainsFunc(s.suspected, func(p *page) bool { return !p.read })
}

// post has the loop run an event, and reports false when the search has ended.
func (s *search) post(event func()) bool {
	select {
	case s.events <- event:
		return true
	case <-s.ctx.Done():
		return false
	}
}
