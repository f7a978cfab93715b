package dht

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

const (
	upkeepTick = time.Second
	// repairEvery is how often a replica reconciles its keys with the other replicas.
	repairEvery = 10 * time.Minute
	// Other holders do the same on one repair in this many.
	farRepairs = 6
	sweepEvery = time.Minute
	// newcomerTime is how long a node that holds nothing under a key may still be owed it.
	newcomerTime = time.Minute
)

// upkeep is the state of the loop that keeps records replicated as members come and go.
type upkeep struct {
	wakeUp chan struct{}

	mu       sync.Mutex
	since    time.Time // when the node last came back among its peers
	repaired time.Time // zero until it has caught up with them
	// offered holds, for each key, the peers that got it and have stayed connected since.
	offered map[string][]peer.ID
}

func (u *upkeep) init(now time.Time) {
	u.wakeUp, u.since, u.offered = make(chan struct{}, 1), now, map[string][]peer.ID{}
}

func (u *upkeep) wake() {
	select {
	case u.wakeUp <- struct{}{}:
	default:
	}
}

// standing says whether a replica's view of a key can be relied on. That of a laptop which
// has just woken cannot.
func (u *upkeep) standing(now time.Time, holdsKey bool) standing {
	u.mu.Lock()
	defer u.mu.Unlock()
	if now.Sub(u.repaired) > 2*repairEvery || !holdsKey && now.Sub(u.since) < newcomerTime {
		return unsure
	}
	return replica
}

func (n *Node) maintain(ctx context.Context) {
	ticker := time.NewTicker(upkeepTick)
	defer ticker.Stop()
	var online []peer.ID
	var swept time.Time
	pending, repairs := false, 0
	for {
		select {
		case <-ctx.Done():
			return
		case <-n.upkeep.wakeUp:
			// A command that has just started fetches what it needs itself. Waiting for the
			// tick keeps the same records from being pushed at it meanwhile.
			ticker.Reset(upkeepTick)
			pending = true
			continue
		case <-ticker.C:
		}
		previous := online
		online = n.transport.online()
		slices.Sort(online)
		if !slices.Equal(previous, online) {
			n.noteChange(previous, online)
			pending = true
		}
		if now := n.now(); now.Sub(swept).Abs() >= sweepEvery {
			swept = now
			_ = n.Drop(ctx, func(Header) bool { return false }) // tried again in a minute
			n.demand.sweep()
		}
		if len(online) > 0 && n.upkeep.repairIsDue(n.now()) {
			n.repair(ctx, repairs%farRepairs == 0)
			repairs++
		}
		if pending {
			pending = !n.handToNewReplicas(ctx)
		}
	}
}

func (n *Node) noteChange(previous, online []peer.ID) {
	for _, id := range online {
		if _, stayed := slices.BinarySearch(previous, id); !stayed {
			n.transport.meet(id)
		}
	}
	u := &n.upkeep
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(previous) == 0 || len(online) == 0 {
		u.since, u.repaired = n.now(), time.Time{}
	}
	for key, ids := range u.offered {
		u.offered[key] = slices.DeleteFunc(ids, func(id peer.ID) bool {
			_, stayed := slices.BinarySearch(online, id)
			return !stayed
		})
	}
}

func (u *upkeep) repairIsDue(now time.Time) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return now.Sub(u.repaired).Abs() >= repairEvery
}

// repair reconciles the keys of which this node is a replica, in both directions. With far,
// it also offers the other keys that it holds.
func (n *Node) repair(ctx context.Context, far bool) {
	offered := map[string][]peer.ID{}
	var mu sync.Mutex
	each(n.shuffledKeys(), func(key string) {
		isReplica := n.rank(key, n.nearest(key)) < replication
		if !isReplica && !far {
			return
		}
		w, count, _ := n.replicate(ctx, key) // what fails now is left to the next repair
		if isReplica {
			_ = n.pull(ctx, w.answers, nil)
		}
		mu.Lock()
		defer mu.Unlock()
		if replicas := w.replicas(); count >= len(replicas) {
			for _, c := range replicas {
				offered[key] = append(offered[key], c.id)
			}
		}
	})
	n.upkeep.mu.Lock()
	defer n.upkeep.mu.Unlock()
	n.upkeep.repaired, n.upkeep.offered = n.now(), offered
}

// handToNewReplicas offers each key to those that have become its replicas, by joining or
// because another left. It reports false when one of them turned out to be gone too.
func (n *Node) handToNewReplicas(ctx context.Context) (settled bool) {
	var gone atomic.Bool
	u := &n.upkeep
	each(n.shuffledKeys(), func(key string) {
		near := n.nearest(key)
		if len(near) > 2*bucketSize && n.rank(key, near) >= bucketSize {
			return // too far from the key to know its replicas without a walk
		}
		for _, p := range near[:min(len(near), replication)] {
			u.mu.Lock()
			done := slices.Contains(u.offered[key], p.id)
			u.mu.Unlock()
			if done || n.neighbours.hasFaulted(p.id) || n.offer(ctx, p.id, key) != nil {
				gone.CompareAndSwap(false, !done)
				continue
			}
			u.mu.Lock()
			u.offered[key] = append(u.offered[key], p.id)
			u.mu.Unlock()
		}
	})
	return !gone.Load()
}

// shuffledKeys gives each holder its own order, so that they do not all send a newcomer the
// same key at the same time.
func (n *Node) shuffledKeys() []string {
	keys := n.holdings.keys()
	rand.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	return keys
}
