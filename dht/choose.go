package dht

import (
	"cmp"
	"slices"
)

const (
	// A peer is busy with more than busyLoad requests a minute, if that is also busyFactor
	// times the usual. The factor was tuned on 1,000 nodes under Zipf's law.
	busyLoad   = 30
	busyFactor = 1.1
)

type option struct {
	*contact
	burden
}

// choose returns whom to ask now: quick peers before slow ones, then the less loaded.
func (w *walk) choose() []*contact {
	counted := w.useful
	for _, c := range w.contacts {
		if c.state == asked {
			counted++
		}
	}
	if counted >= w.parallel {
		return nil
	}
	options := w.options()
	slices.SortStableFunc(options, func(a, b option) int {
		switch {
		case a.slow == b.slow:
			return cmp.Compare(a.load, b.load)
		case a.slow:
			return 1
		}
		return -1
	})
	var chosen []*contact
	for _, o := range options {
		if counted < w.parallel && (!w.frugal || !o.busy || counted < quorum) {
			chosen, counted = append(chosen, o.contact), counted+1
		}
	}
	return chosen
}

// options lists the unasked peers in the window. Far from the key, any peer of the nearest
// bucket leads there about as well, so the first requests go wherever there is least to do.
func (w *walk) options() (options []option) {
	room := w.width
	if w.distant && len(w.answers) == 0 {
		room = bucketSize
	}
	for _, c := range w.contacts {
		if room == 0 || w.within != 0 && c.distance >= w.within {
			break
		}
		if c.state == unasked {
			options = append(options, option{c, w.burdenOf(c)})
		}
		if c.state != overdue && c.state != failed {
			room--
		}
	}
	return options
}

func (w *walk) burdenOf(c *contact) burden {
	b := w.node.neighbours.burden(c.id)
	b.slow = b.slow && w.node.tuning.hedge
	if !w.node.tuning.byLoad {
		b.load, b.busy = 0, false
	}
	return b
}

// isDistant takes the members to lie as densely around the key as they do around this node.
func (w *walk) isDistant() bool {
	around := w.node.nearest(string(w.node.self))
	return len(around) >= replication && len(w.contacts) >= replication &&
		w.contacts[replication/2].distance/2 > around[replication-1].distance
}
