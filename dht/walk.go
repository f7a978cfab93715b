package dht

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

// walkTimeout ends a walk that members keep going with referrals that never answer.
const walkTimeout = 20 * time.Second

// tuning holds the choices that the benchmarks vary to show what each is worth.
type tuning struct {
	parallel int  // requests at once in a lookup
	hedge    bool // ask somebody else when a request is overdue, and avoid slow peers
	byLoad   bool
	caching  bool
}

func defaultTuning() tuning { return tuning{parallel: 4, hedge: true, byLoad: true, caching: true} }

// A walk asks its way towards a key. It keeps a window of the nearest peers that have neither
// failed nor fallen overdue, and has several requests to them under way at any time.
type walk struct {
	node     *Node
	key      string
	held     []Header // what the request's digest stands for
	width    int
	parallel int
	within   uint64 // when set, only peers nearer than this are asked
	frugal   bool   // requests beyond a quorum are for speed alone, and spare the busy
	distant  bool   // no known peer is likely to be a replica
	// heard is given each answer as it comes. It returns how much longer to wait for others:
	// 0 to stop, or forever to go on until the window has answered.
	heard func(*contact) time.Duration

	contacts []*contact // nearest first
	answers  []*contact // in order of arrival
	useful   int        // answers that count against parallel, as heard decides
	started  time.Time
}

const forever = walkTimeout

type contactState int

const (
	unasked contactState = iota
	asked
	overdue
	answered
	failed
)

// contact is a peer as one walk sees it.
type contact struct {
	placed
	hops  int // 1 for a peer that was known from the start
	state contactState
	due   time.Time
	reply *reply
}

type outcome struct {
	contact *contact
	reply   *reply // nil for a failure
}

func (n *Node) newWalk(key string) *walk {
	w := &walk{node: n, key: key, held: n.Held(key), width: replication, parallel: n.tuning.parallel}
	if n.tuning.hedge && n.neighbours.areStrangers() {
		w.parallel = w.width
	}
	for _, p := range n.nearest(key) {
		w.contacts = append(w.contacts, &contact{placed: p, hops: 1})
	}
	return w
}

// run returns when heard is content, nobody is left to ask, or ctx ends.
func (w *walk) run(ctx context.Context) {
	w.started = time.Now()
	end := w.started.Add(walkTimeout)
	q := request{op: opFind, key: w.key, digest: digestOf(w.held)}
	outcomes, over := make(chan outcome), make(chan struct{})
	defer close(over)
	timer := time.NewTimer(walkTimeout)
	defer timer.Stop()
	for time.Now().Before(end) {
		for _, c := range w.choose() {
			w.ask(c, q, outcomes, over)
		}
		next, waiting := w.nextDue(end)
		if !waiting {
			return
		}
		timer.Reset(time.Until(next))
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
			w.markOverdue()
		case o := <-outcomes:
			if stop := time.Now().Add(w.absorb(o)); stop.Before(end) {
				end = stop
			}
		}
	}
}

// ask lets a request outlive the walk, so that the node still learns how slow the peer is.
func (w *walk) ask(c *contact, q request, outcomes chan<- outcome, over <-chan struct{}) {
	c.state, c.due = asked, time.Now().Add(w.node.neighbours.overdue())
	started := w.node.spawn(func(life context.Context) {
		p, err := w.node.call(life, c.id, q)
		if err != nil {
			p = nil
		}
		select {
		case outcomes <- outcome{c, p}:
		case <-over:
		}
	})
	if !started {
		c.state = failed
	}
}

func (w *walk) nextDue(end time.Time) (next time.Time, waiting bool) {
	next = end
	for _, c := range w.contacts {
		waiting = waiting || c.state == asked || c.state == overdue
		if c.state == asked && w.node.tuning.hedge && c.due.Before(next) {
			next = c.due
		}
	}
	return next, waiting
}

// markOverdue also has the whole window asked at once, as more of the peers may well be slow.
func (w *walk) markOverdue() {
	now := time.Now()
	for _, c := range w.contacts {
		if c.state == asked && !c.due.After(now) {
			c.state = overdue
			w.parallel, w.frugal = w.width, false
		}
	}
}

func (w *walk) absorb(o outcome) time.Duration {
	c := o.contact
	if o.reply == nil {
		c.state = failed
		return forever
	}
	c.state, c.reply = answered, o.reply
	if c.reply.same {
		c.reply.stamps = stampsOf(w.held)
	}
	w.answers = append(w.answers, c)
	var ids []peer.ID
	for _, f := range c.reply.nearer {
		if f.id != w.node.self && w.node.config.Admit(f.id) {
			w.node.neighbours.heardOf(f)
			ids = append(ids, f.id)
		}
	}
	// The peer itself is placed again, now that its capacity is known.
	w.add(append(ids, c.id), c.hops+1)
	return w.heard(c)
}

func (w *walk) add(ids []peer.ID, hops int) {
	for _, p := range w.node.neighbours.place(ids, positionOf(w.key), w.node.transport.connected) {
		if i := slices.IndexFunc(w.contacts, func(c *contact) bool { return c.id == p.id }); i >= 0 {
			w.contacts[i].distance = p.distance // requests under way read its id
		} else {
			w.contacts = append(w.contacts, &contact{placed: p, hops: hops})
		}
	}
	slices.SortFunc(w.contacts, func(a, b *contact) int { return cmp.Compare(a.distance, b.distance) })
}

// replicas returns the nearest peers that answered.
func (w *walk) replicas() []*contact {
	var all []*contact
	for _, c := range w.contacts {
		if c.state == answered && len(all) < replication {
			all = append(all, c)
		}
	}
	return all
}
