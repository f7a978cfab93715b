package web

import (
	"slices"

	"github.com/peerdetect/peerdetect/websearch"
)

// state says where a task is. It takes one of two ways:
//
//	waiting -> reserved -> asking -> reading -> done
//	waiting -> leased -> leading -> unproven -> done, or to asking by way of doubted
type state int

const (
	waiting  state = iota // for anyone
	reserved              // for the owner alone
	asking                // the owner's request is under way
	reading               // the pages of the owner's answer are being read
	leased                // a helper has it
	leading               // the pages of a helper's answer are being read
	doubted               // a helper's answer waits for the owner's own query
	unproven              // a helper's answer waits for that helper to pass a check
	done
	givenUp
	states
)

// keywordHits is how many hits of a keyword query are read. Those below are seldom more than
// on the same subject.
const keywordHits = 5

// task is an errand in one provider's lane.
type task struct {
	*errand
	lane     *lane
	state    state
	part     int
	attempts int

	answer websearch.Answer
	pages  []*page // of the answer's hits

	helper  *helper  // who has it, or whose answer it holds
	claimed []string // the addresses that the helper answered
	serial  int      // the answer's place among that helper's
}

func (t *task) become(s state) {
	t.lane.count[t.state]--
	t.lane.count[s]++
	t.state = s
}

// stillIn reports whether a queued task is in the state that it was queued in. One that has no
// answer yet, and whose text a page has explained meanwhile, ends here.
func (t *task) stillIn(s state) bool {
	if t.state == s && t.helper == nil && t.lane.pages.explain(t.errand) {
		t.become(done)
	}
	return t.state == s
}

// worthReading returns the hits that may be sources of the task's text.
func (t *task) worthReading(answer websearch.Answer) []websearch.Hit {
	switch {
	case t.query.Keywords:
		return answer.Hits[:min(len(answer.Hits), keywordHits)]
	case answer.Commonplace():
		return nil
	}
	return answer.Hits
}

// take starts on the pages of an answer: the owner's own, or else a helper's.
func (t *task) take(answer websearch.Answer, from origin) {
	t.answer, t.pages = answer, nil
	if t.become(leading); from == fromOwner {
		t.become(reading)
	}
	for _, hit := range t.worthReading(answer) {
		t.pages = append(t.pages, t.lane.pages.open(hit, t.lane, from))
	}
	t.review()
}

// review moves the task on once its pages are read.
func (t *task) review() {
	switch unread := slices.IndexFunc(t.pages, func(p *page) bool { return !p.read }); {
	case t.state != reading && t.state != leading:
	case unread >= 0:
		t.pages[unread].waiters = append(t.pages[unread].waiters, t)
	case t.state == reading:
		t.finish()
	case t.needsConfirming():
		t.become(doubted)
		t.lane.doubts = append(t.lane.doubts, t)
	default:
		t.become(unproven)
		t.settle()
	}
}

// matters reports whether a page will be shown: as a source, or as an unverified hit.
func (t *task) matters(p *page) bool { return p.shares || p.err != nil && !t.query.Keywords }

func (t *task) needsConfirming() bool {
	return slices.ContainsFunc(t.pages, func(p *page) bool { return t.matters(p) && !p.confirmed })
}

// settle accepts a helper's answer if the helper has passed a check since giving it. Only the
// hits that the owner has had too are kept.
func (t *task) settle() {
	if t.state != unproven || t.serial >= t.helper.proven {
		return
	}
	t.pages = slices.DeleteFunc(t.pages, func(p *page) bool { return !p.confirmed })
	t.answer.Hits = nil
	for _, p := range t.pages {
		t.answer.Hits = append(t.answer.Hits, p.hit)
	}
	t.become(done)
	t.remember()
}

// finish ends a task that has the owner's own answer.
func (t *task) finish() {
	l := t.lane
	t.become(done)
	var sources []string
	for _, p := range t.pages {
		if p.shares {
			sources = append(sources, p.hit.URL)
		}
	}
	if len(sources) > 0 && !t.query.Keywords && t.query.Page == "" {
		l.probes = append(l.probes, probe{t.query, sources})
	}
	if h := t.helper; h != nil {
		t.helper = nil
		l.judge(h, t, sources)
	}
	if l.Limits.Private && !slices.ContainsFunc(t.pages, t.matters) {
		t.answer = websearch.Answer{} // that the query led nowhere is not a result of the provider's
		t.remember()
	}
	if t.wantsNextPage() {
		next := &errand{query: t.query, places: t.places}
		next.query.Page = t.answer.Next
		l.addOwn(next, t.part)
	}
}

// wantsNextPage reports whether a phrase's first page of hits left it unexplained, and the
// second may do better. Without a count of exact matches, readable pages that lack the phrase
// show that the provider is only guessing.
func (t *task) wantsNextPage() bool {
	if t.answer.Next == "" || t.query.Page != "" || t.query.Keywords || len(t.pages) == 0 || t.lane.pages.touch(t.errand) {
		return false
	}
	return t.answer.Total > len(t.answer.Hits) || !slices.ContainsFunc(t.pages, func(p *page) bool { return p.err == nil })
}

func (t *task) remember() {
	remember(t.lane.cache, answerKey(t.lane.Provider, t.query), t.answer, answerLifetime)
}
