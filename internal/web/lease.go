package web

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"slices"
	"time"
)

const (
	// maxLeases is what one helper may hold: it claims the next while answers are still out.
	maxLeases = 5
	// maxLapses is how many leases in a row a helper may let expire.
	maxLapses = 3
)

// lease is a part, or what is left of one, in a helper's hands.
type lease struct {
	helper  *helper
	tasks   []*task // not answered yet
	probe   *probe
	expires time.Time
}

// offer puts the search on the task board.
func (s *search) offer() {
	s.job = Job{ID: rand.Text(), Parts: map[string]int{}}
	for _, l := range s.lanes {
		if l.Shareable() {
			s.job.Parts[l.Name] = l.parts
		}
	}
	if s.Offer == nil || len(s.job.Parts) == 0 {
		return
	}
	name := []string{"job"}
	for _, text := range s.Plan.texts {
		name = append(name, text.Text.ID)
	}
	secret, known := recall[string](s.ctx, s.Library, cacheKey(name...))
	if !known {
		secret = rand.Text()
	}
	remember(s.cache, cacheKey(name...), secret, answerLifetime)
	s.job.Secret, s.job.Resumed, s.recovering = []byte(secret), known, known
	s.workers.Go(func() {
		err := s.Offer(s.ctx, s.job, func(from Member, r Request) Reply {
			replies := make(chan Reply, 1)
			if s.post(func() { replies <- s.serve(from, r) }) {
				select {
				case reply := <-replies:
					return reply
				case <-s.ctx.Done():
				}
			}
			return Reply{End: true}
		})
		s.post(func() { s.offerErr, s.recovering = err, false })
	})
}

func (s *search) serve(from Member, r Request) Reply {
	if from == (Member{}) {
		s.recovering = false
		return Reply{}
	}
	i := slices.IndexFunc(s.lanes, func(l *lane) bool { return l.Name == r.Provider })
	if r.Job != s.job.ID || i < 0 || !s.lanes[i].Shareable() || s.lanes[i].failure != nil {
		return Reply{End: true}
	}
	l, now := s.lanes[i], time.Now()
	h := l.helperFor(from)
	h.seen = now
	for _, answer := range r.Answers {
		if !h.distrusted {
			l.receive(h, answer, now)
		}
	}
	l.expireLeases(now)
	switch {
	case h.distrusted || h.lapses >= maxLapses || l.over():
		return Reply{End: true}
	case r.Claim <= 0 || now.Before(s.holdUntil):
		return Reply{}
	}
	return l.grant(h, r.Claim, now)
}

// grant leases a helper the next part, shuffled, with a probe among it when one is due.
func (l *lane) grant(h *helper, capacity int, now time.Time) Reply {
	held, probing := 0, false
	for _, other := range l.leases {
		if other.helper == h {
			held, probing = held+1, probing || other.probe != nil
		}
	}
	if held >= maxLeases {
		return Reply{}
	}
	if l.count[waiting] == 0 {
		l.reclaimFromSilent(now)
	}
	granted := &lease{helper: h, expires: now.Add(LeaseTime)}
	if !probing && h.probeIsDue() {
		if granted.probe = l.chooseProbe(); granted.probe != nil {
			capacity--
		}
	}
	// One query of the helper's day is left over for the probe that closes its work.
	granted.tasks = l.takePart(min(capacity-1, MaxLease-1), leased)
	if len(granted.tasks) == 0 {
		if granted.probe = nil; held == 0 && h.proven < len(h.answered) {
			granted.probe = l.chooseProbe()
		}
	}
	var queries []Query
	for _, t := range granted.tasks {
		t.helper = h
		queries = append(queries, Query{queryID(t.query), t.query})
	}
	if p := granted.probe; p != nil {
		queries = append(queries, Query{queryID(p.query), p.query})
	}
	if len(queries) == 0 {
		return Reply{}
	}
	mathrand.Shuffle(len(queries), func(i, j int) { queries[i], queries[j] = queries[j], queries[i] })
	l.leases = append(l.leases, granted)
	return Reply{Queries: queries, Secret: l.job.Secret}
}

// receive takes one answer. It may come after its lease has expired, or from the board after an
// interruption, and is of use as long as nobody else has the task.
func (l *lane) receive(h *helper, answer Answer, now time.Time) {
	t := l.byID[answer.ID]
	for _, held := range l.leases {
		if held.helper != h {
			continue
		}
		if p := held.probe; p != nil && queryID(p.query) == answer.ID {
			held.probe, held.expires = nil, now.Add(LeaseTime)
			if answer.Outcome == Searched {
				l.examine(h, p, answer)
			}
			return
		}
		if i := slices.Index(held.tasks, t); i >= 0 {
			held.tasks, held.expires = slices.Delete(held.tasks, i, i+1), now.Add(LeaseTime)
		}
	}
	switch {
	case t == nil || t.state != waiting && (t.state != leased || t.helper != h):
	case answer.Outcome == Searched:
		h.lapses = 0
		l.follow(h, t, answer)
	case answer.Outcome == Refused:
		t.helper = nil
		t.become(reserved)
		l.retries = append(l.retries, t)
	case t.state == leased:
		l.requeue(t)
	}
}

// expireLeases drops the leases that are finished, and returns the expired ones to the board.
func (l *lane) expireLeases(now time.Time) {
	l.leases = slices.DeleteFunc(l.leases, func(held *lease) bool {
		held.tasks = slices.DeleteFunc(held.tasks, func(t *task) bool { return t.state != leased || t.helper != held.helper })
		if len(held.tasks) == 0 && held.probe == nil {
			return true
		}
		if now.Before(held.expires) && !held.helper.distrusted {
			return false
		}
		held.helper.lapses++
		for _, t := range held.tasks {
			l.requeue(t)
		}
		return true
	})
}

// reclaimFromSilent returns to the board the answers of helpers that left before their next check.
func (l *lane) reclaimFromSilent(now time.Time) {
	for _, h := range l.helpers {
		if now.Sub(h.seen) > LeaseTime {
			for _, t := range h.unproven() {
				l.requeue(t)
			}
		}
	}
}

// takeOver returns the leased task that would be searched last or, failing that, an answer that
// is not proven yet.
func (l *lane) takeOver() *task {
	for _, held := range slices.Backward(l.leases) {
		if len(held.tasks) > 0 {
			t := held.tasks[len(held.tasks)-1]
			t.helper = nil
			return t
		}
	}
	for _, h := range l.helpers {
		if tasks := h.unproven(); len(tasks) > 0 {
			return tasks[len(tasks)-1]
		}
	}
	return nil
}
