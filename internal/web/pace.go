package web

import (
	"time"

	"github.com/peerdetect/peerdetect/websearch"
)

const (
	firstBackOff = 250 * time.Millisecond
	lastBackOff  = 4 * time.Second
	// A provider is given up once it has done nothing but fail for this long. One that has never
	// answered is more likely offline than troubled.
	patience      = 20 * time.Second
	firstPatience = 5 * time.Second
	// longestPause is the longest Retry-After that is waited for.
	longestPause = time.Minute
	// confirmingQuota is what the owner keeps of a daily quota while helpers work.
	confirmingQuota = 20
)

// pace keeps the owner's requests within a provider's limits, and decides when to give it up.
type pace struct {
	limits    websearch.Limits
	next      time.Time // of the next request
	underWay  int
	quotaLeft *int // nil where it covers the whole search
	answers   int

	failures                  int // in a row
	firstFailure, lastFailure time.Time
	lastErr                   error
	failure                   error // why the provider was given up
}

// full reports whether no more requests may be under way. A failing provider gets one at a time.
func (p *pace) full() bool {
	return p.underWay >= p.limits.Parallel || p.failures > 0 && p.underWay > 0
}

func (p *pace) quotaIsShort() bool { return p.quotaLeft != nil && *p.quotaLeft <= confirmingQuota }

func (p *pace) start(now time.Time) time.Time {
	p.next = now.Add(p.limits.Interval)
	p.underWay++
	if p.quotaLeft != nil {
		*p.quotaLeft--
	}
	return now
}

func (p *pace) end(sent, now time.Time, err error) {
	if p.underWay--; err == nil {
		p.answers++
		p.failures = 0
		return
	}
	if p.failures == 0 {
		p.firstFailure = now
	}
	if p.failures == 0 || !sent.Before(p.lastFailure) { // requests that were under way together fail as one
		p.failures++
		p.lastFailure = now
	}
	cause, pause := Fault(err)
	limit := patience
	if p.answers == 0 && pause == 0 && cause != websearch.RateLimited {
		limit = firstPatience
	}
	hopeless := cause == websearch.QuotaUsed || cause == websearch.Denied || pause > longestPause
	if p.lastErr = err; p.failure == nil && (hopeless || p.failures > 1 && now.Sub(p.firstFailure) >= limit) {
		p.failure = err
	}
	if resume := now.Add(max(pause, min(firstBackOff<<min(p.failures-1, 10), lastBackOff))); resume.After(p.next) {
		p.next = resume
	}
}
