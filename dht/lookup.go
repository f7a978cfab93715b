package dht

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

const (
	// quorum is how many replicas or caches a lookup hears, so that one which is stale, or
	// hides a record, does not decide the result.
	quorum = 2
	// patience is how long a lookup that has one such answer waits for the second.
	patience = 600 * time.Millisecond
	// minLinger is the least time that answers already on their way are given after a quorum.
	minLinger = 10 * time.Millisecond
)

// Refresh looks a key up and brings this node's copy of it up to date. Only what is new is
// transferred. Held and Read then give the records.
func (n *Node) Refresh(ctx context.Context, key string) error {
	return n.lookUp(ctx, n.newWalk(key))
}

func (n *Node) lookUp(ctx context.Context, w *walk) error {
	needed := min(quorum, w.parallel)
	w.frugal, w.distant = true, n.tuning.byLoad && w.isDistant()
	w.heard = func(c *contact) time.Duration {
		if c.reply.standing < replica {
			return forever
		}
		if w.useful++; w.useful < needed {
			return patience
		}
		w.useful = w.width // enough to keep the walk from asking anyone else
		return max(minLinger, time.Since(w.started)/4)
	}
	w.run(ctx)
	if err := ctx.Err(); err != nil {
		return err
	}
	if len(w.answers) == 0 {
		return ErrUnreachable
	}
	return n.pull(ctx, w.answers, nil)
}

// Fetch obtains the records with these IDs under a key, in any version, unless they are held
// already. If the key's replicas lack some, it asks more widely, and the owners too.
func (n *Node) Fetch(ctx context.Context, key string, ids []ID, owners []peer.ID) error {
	wanted := map[ID]bool{}
	for _, id := range ids {
		wanted[id] = true
	}
	for _, wide := range []bool{false, true} {
		if n.forgetHeld(wanted); len(wanted) == 0 {
			return nil
		}
		w := n.newWalk(key)
		if wide {
			w.width, w.parallel = 2*bucketSize, replication
			w.addOwners(owners)
		}
		w.heard = n.untilListed(wanted, wide)
		w.run(ctx)
		if err := n.pull(ctx, w.answers, wanted); err != nil && !errors.Is(err, ErrIncomplete) {
			return err
		}
		if len(w.answers) == 0 && len(w.contacts) > 0 && wide {
			return ErrUnreachable
		}
	}
	if n.forgetHeld(wanted); len(wanted) > 0 {
		return ErrIncomplete
	}
	return nil
}

// addOwners puts the owners first in the walk, wherever they lie.
func (w *walk) addOwners(owners []peer.ID) {
	w.contacts = slices.DeleteFunc(w.contacts, func(c *contact) bool { return slices.Contains(owners, c.id) })
	for _, owner := range owners {
		if owner != w.node.self && w.node.config.Admit(owner) {
			w.contacts = slices.Insert(w.contacts, 0, &contact{placed: placed{id: owner}, hops: 1})
		}
	}
}

func (n *Node) forgetHeld(wanted map[ID]bool) {
	for id := range wanted {
		if n.holdings.has(stamp{id: id}) {
			delete(wanted, id)
		}
	}
}

// untilListed stops a walk once some peer has offered each wanted record. A thorough walk
// does not take the word of one that has failed to deliver.
func (n *Node) untilListed(wanted map[ID]bool, thorough bool) func(*contact) time.Duration {
	listed := map[ID]bool{}
	return func(c *contact) time.Duration {
		if thorough && n.neighbours.hasFaulted(c.id) {
			return forever
		}
		for _, s := range c.reply.stamps {
			if wanted[s.id] {
				listed[s.id] = true
			}
		}
		if len(listed) < len(wanted) {
			return forever
		}
		return 0
	}
}
