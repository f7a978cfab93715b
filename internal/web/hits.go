package web

import (
	"slices"

	"github.com/peerdetect/peerdetect/fetch"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/websearch"
)

const (
	// keywordHits is the most hits of a keyword query that are read. Those below are seldom more
	// than on the same subject.
	keywordHits = 5
	// Hits that are not known to be exact are read one by one, until they have cost this much in
	// vain: two pages that share nothing, or four that cannot be read.
	vainReading           = 4
	vainPage, vainAttempt = 2, 1
)

// worthReading returns the hits that may be sources of the task's text.
func (t *task) worthReading(answer websearch.Answer) []websearch.Hit {
	hits := slices.Clone(answer.Hits)
	switch {
	case t.query.Keywords:
		return hits[:min(len(hits), keywordHits)]
	case answer.Commonplace():
		return nil
	case t.lane.Limits.Exact:
		for i := range hits {
			hits[i].Fit = websearch.Exact
		}
	}
	return hits
}

// openMore starts on the exact hits, or else on the next one while that is worth it. It reports
// whether there was any. The pages opened so far must be read.
func (t *task) openMore() bool {
	before := len(t.pages)
	for len(t.unopened) > 0 && (t.unopened[0].Fit == websearch.Exact || len(t.pages) == before && t.readInVain() < vainReading) {
		hit := t.unopened[0]
		p := t.lane.pages.open(hit, t.lane, t.from)
		t.unopened, t.pages, t.fits[p] = t.unopened[1:], append(t.pages, p), hit.Fit
	}
	return len(t.pages) > before
}

func (t *task) readInVain() (cost int) {
	for _, p := range t.pages {
		switch {
		case p.shares || t.fits[p] == websearch.Exact:
		case p.err != nil && t.fits[p] == websearch.Unknown && !t.query.Keywords: // it may well have the phrase
			cost += vainAttempt
		default:
			cost += vainPage
		}
	}
	return cost
}

// doubt returns why a hit is unverified, or nil if it is not: it could not be read, or it lacks a
// phrase that the provider saw in it. A hit that is only a guess is let go, unless its failure may
// pass and none of the query's hits could be read.
func (t *task) doubt(p *page) error {
	fit := t.fits[p]
	switch {
	case t.query.Keywords || fit == websearch.Near:
		if p.err != nil && !p.shares && fetch.MayPass(p.err) && !t.readAny() {
			return p.err
		}
	case slices.Contains(p.phrases, t.query.Text):
	case p.shares && t.lane.pages.touch(t.errand):
	case p.err != nil:
		return p.err
	case p.fileErr != nil:
		return p.fileErr
	case fit == websearch.Exact:
		return message.New("page-lacks-phrase")
	}
	return nil
}

// matters reports whether a page will be shown: as a source, or as an unverified hit.
func (t *task) matters(p *page) bool { return p.shares || t.doubt(p) != nil }

// wantsNextPage reports whether a phrase's first page of hits left it unexplained, and the
// second may do better. Readable pages that lack the phrase show that the provider is only guessing.
func (t *task) wantsNextPage() bool {
	if t.answer.Next == "" || t.query.Page != "" || t.query.Keywords || len(t.pages) == 0 || t.lane.pages.touch(t.errand) {
		return false
	}
	return len(t.unopened) == 0 && t.answer.Total > len(t.answer.Hits) || !t.readAny()
}

func (t *task) readAny() bool {
	return slices.ContainsFunc(t.pages, func(p *page) bool { return p.err == nil })
}
