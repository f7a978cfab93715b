package web

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"time"

	"github.com/peerdetect/peerdetect/websearch"
)

const (
	// probeEvery is how many answers a helper gives between probes. It bounds what is redone when
	// a helper vanishes, at a cost of one query in 25.
	probeEvery = 24
	// distrustLifetime covers the results that a distrusted helper has left on the board.
	distrustLifetime = 24 * time.Hour
	maxAddressBytes  = 2000
)

// helper is what the owner knows of one colleague's work in a lane.
type helper struct {
	Member
	seen       time.Time
	answered   []*task
	proven     int // how many of those came before the last check that it passed
	agreed     int // checks passed
	strikes    int // answers with addresses, of which the owner's own had none
	lapses     int
	distrusted bool
}

// probe is a query whose answer the owner knows. Most phrases truly find nothing, so asking a
// helper's queries again would seldom expose one that always says so.
type probe struct {
	query websearch.Query
	urls  []string // an honest answer has one of them
}

func (l *lane) helperFor(m Member) *helper {
	if i := slices.IndexFunc(l.helpers, func(h *helper) bool { return h.ID == m.ID }); i >= 0 {
		return l.helpers[i]
	}
	h := &helper{Member: m}
	h.distrusted, _ = recall[bool](l.ctx, l.Library, l.distrustKey(h))
	l.helpers = append(l.helpers, h)
	return h
}

func (l *lane) distrustKey(h *helper) []byte {
	return cacheKey("distrust", string(l.job.Secret), l.Name, h.ID)
}

func (h *helper) probeIsDue() bool { return h.agreed == 0 || len(h.answered)-h.proven >= probeEvery }

// unproven lists the helper's answers that wait for its next check.
func (h *helper) unproven() []*task {
	return slices.DeleteFunc(slices.Clone(h.answered[h.proven:]), func(t *task) bool { return t.state != unproven || t.helper != h })
}

// chooseProbe prefers a phrase of the class's, which looks like any other task.
func (l *lane) chooseProbe() *probe {
	for _, probes := range [][]probe{l.probes, l.common} {
		if len(probes) > 0 {
			return &probes[rand.N(len(probes))]
		}
	}
	return nil
}

// tryCommonWord looks for a probe, when there are helpers to check and no source is known yet.
func (l *lane) tryCommonWord() bool {
	if len(l.helpers) == 0 || len(l.checks) == 0 || l.trying || l.chooseProbe() != nil {
		return false
	}
	q := l.checks[0]
	l.checks, l.trying = l.checks[1:], true
	l.ask(q, func(answer websearch.Answer, _ error) { // a failure counts against the provider like any other
		if l.trying = false; len(answer.Hits) > 0 {
			l.common = append(l.common, probe{q, addressesOf(answer)})
		}
	})
	return true
}

func addressesOf(answer websearch.Answer) []string {
	urls := make([]string, len(answer.Hits))
	for i, hit := range answer.Hits {
		urls[i] = hit.URL
	}
	return urls
}

func intersect(a, b []string) bool {
	return slices.ContainsFunc(a, func(url string) bool { return slices.Contains(b, url) })
}

// engineName keeps a helper from writing its own words into a stage's detail.
var engineName = regexp.MustCompile(`^[\w.-]{1,20}(?: [\w.-]{1,20}){0,2}$`)

// follow takes a helper's answer as a lead. The addresses of a helper that has passed no check
// yet are not even fetched.
func (l *lane) follow(h *helper, t *task, reported Answer) {
	var answer websearch.Answer // without its count, by which a helper could pass a source off as a commonplace
	for _, url := range reported.URLs[:min(len(reported.URLs), MaxAddresses)] {
		if len(url) <= maxAddressBytes {
			answer.Hits = append(answer.Hits, websearch.Hit{URL: url})
		}
	}
	for _, engine := range reported.Missing[:min(len(reported.Missing), mostEngines)] {
		if engineName.MatchString(engine) {
			answer.Missing = append(answer.Missing, engine)
		}
	}
	t.helper, t.serial, t.claimed = h, len(h.answered), addressesOf(answer)
	h.answered = append(h.answered, t)
	// Only the owner turns to a second page of hits.
	paged := reported.More && !t.query.Keywords && reported.Total > len(answer.Hits) && !websearch.Answer{Total: reported.Total}.Commonplace()
	if paged || h.agreed == 0 && len(answer.Hits) > 0 {
		t.pages = nil
		t.become(doubted)
		l.doubts = append(l.doubts, t)
		return
	}
	t.take(answer, fromHelper)
}

// examine marks a helper's answer to a probe.
func (l *lane) examine(h *helper, p *probe, answer Answer) {
	if intersect(answer.URLs, p.urls) {
		h.pass(len(h.answered))
	} else {
		l.distrust(h)
	}
}

// judge compares a helper's answer with the owner's own, which led to these sources. Two honest
// servers may differ in their lesser hits, so only a missed source condemns at once.
func (l *lane) judge(h *helper, t *task, sources []string) {
	switch {
	case h.distrusted:
	case intersect(t.claimed, sources), len(sources) == 0 && intersect(t.claimed, addressesOf(t.answer)):
		h.pass(t.serial + 1)
	case len(sources) > 0:
		l.distrust(h)
	case len(t.claimed) > 0:
		if h.strikes++; h.strikes > h.agreed+1 {
			l.distrust(h)
		}
	}
}

// pass proves a helper's answers up to a point.
func (h *helper) pass(upTo int) {
	h.agreed++
	from := h.proven
	h.proven = max(from, upTo)
	for _, t := range h.answered[from:h.proven] {
		if t.helper == h {
			t.settle()
		}
	}
}

// distrust dismisses a helper and has all its work done again, even what had been accepted.
func (l *lane) distrust(h *helper) {
	h.distrusted = true
	remember(l.cache, l.distrustKey(h), true, distrustLifetime)
	for _, t := range h.answered {
		if t.helper == h && t.state >= leased && t.state != givenUp {
			l.requeue(t)
		}
	}
}
