package dht

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/libp2p/go-libp2p/core/peer"
)

// repair compares all that this node holds with the replicas, in both directions. It reports
// false when one of them turned out to be gone.
func (n *Node) repair(ctx context.Context, far bool) (settled bool) {
	u := &n.upkeep
	u.mu.Lock()
	clear(u.offered)
	u.mu.Unlock()
	settled = n.reconcile(ctx, true)
	u.mu.Lock()
	u.repaired = n.now()
	u.mu.Unlock()
	if far {
		each(n.holdings.keys(), func(key string) {
			if n.knownReplicas(key) == nil {
				_, _ = n.Replicate(ctx, key) // what fails now is left to the next time
			}
		})
	}
	return settled
}

// knownReplicas returns nil for a key that is too far to know its replicas without a walk.
func (n *Node) knownReplicas(key string) []placed {
	near := n.nearest(key)
	if len(near) > 2*bucketSize && n.rank(key, near) >= bucketSize {
		return nil
	}
	return near[:min(len(near), replication)]
}

// reconcile offers each key to the replicas that have not had it: those that joined, or took
// the place of one that left. With take, a replica also obtains what it lacks.
func (n *Node) reconcile(ctx context.Context, take bool) (settled bool) {
	var gone atomic.Bool
	owed := n.owed()
	each(slices.Collect(maps.Keys(owed)), func(id peer.ID) {
		for keys := range slices.Chunk(owed[id], maxSurvey) {
			if n.neighbours.hasFaulted(id) || n.reconcileWith(ctx, id, keys, take) != nil {
				gone.Store(true)
				return
			}
			n.upkeep.mu.Lock()
			for _, key := range keys {
				n.upkeep.offered[key] = append(n.upkeep.offered[key], id)
			}
			n.upkeep.mu.Unlock()
		}
	})
	return !gone.Load()
}

// owed gives each holder its own order of keys, so that they do not all send a newcomer the
// same one at the same time.
func (n *Node) owed() map[peer.ID][]string {
	keys, owed := n.holdings.keys(), map[peer.ID][]string{}
	rand.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	for _, key := range keys {
		replicas := n.knownReplicas(key)
		n.upkeep.mu.Lock()
		for _, p := range replicas {
			if !slices.Contains(n.upkeep.offered[key], p.id) {
				owed[p.id] = append(owed[p.id], key)
			}
		}
		n.upkeep.mu.Unlock()
	}
	return owed
}

// reconcileWith takes one request when the two agree, as they nearly always do.
func (n *Node) reconcileWith(ctx context.Context, id peer.ID, keys []string, take bool) error {
	q := request{op: opSurvey}
	for _, key := range keys {
		q.survey = append(q.survey, summary{key, digestOf(n.Held(key))})
	}
	p, err := n.call(ctx, id, q)
	if err != nil {
		return err
	}
	if len(p.agreed) != len(keys) {
		return errors.New("dht: the reply does not answer each key")
	}
	for i, key := range keys {
		if p.agreed[i] {
			continue
		}
		if err := n.trade(ctx, id, key, take && n.rank(key, n.nearest(key)) < replication); err != nil {
			return err
		}
	}
	return nil
}
