package dht

import (
	"context"
	"math"
	"sync"
	"time"
)

const (
	// loadWindow is the time over which requests are counted, with exponential decay.
	loadWindow = time.Minute
	// hotRequests is the count from which a key that passes by is cached.
	hotRequests = 2.5
	// cacheLife is how long a pulled key is served. It is pulled again, while in demand,
	// after three quarters of that.
	cacheLife = time.Minute
	// maxWatched bounds the keys that are counted.
	maxWatched = 4096
)

// demand measures the node's load, and which keys it is asked for on the way to their replicas.
type demand struct {
	now      func() time.Time
	mu       sync.Mutex
	requests counter
	keys     map[string]*interest
}

type interest struct {
	requests counter
	tried    time.Time // the start of the last pull
	pulled   time.Time // the start of the last one that gave a copy worth serving
}

// counter is a count in which each event fades over loadWindow.
type counter struct {
	value float64
	at    time.Time
}

func (c *counter) add(now time.Time, events float64) float64 {
	c.value = c.value*math.Exp(-max(0, float64(now.Sub(c.at)))/float64(loadWindow)) + events
	c.at = now
	return c.value
}

func newDemand(now func() time.Time) *demand { return &demand{now: now, keys: map[string]*interest{}} }

func (d *demand) countRequest() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.requests.add(d.now(), 1)
}

func (d *demand) load() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return int(d.requests.add(d.now(), 0))
}

// ask counts a request for a key, and says whether the cached copy is fresh and whether to
// pull the key now.
func (d *demand) ask(key string) (fresh, pull bool) {
	now := d.now()
	d.mu.Lock()
	defer d.mu.Unlock()
	k := d.keys[key]
	if k == nil {
		if len(d.keys) >= maxWatched {
			return false, false
		}
		k = new(interest)
		d.keys[key] = k
	}
	if pull = k.requests.add(now, 1) >= hotRequests && now.Sub(k.tried).Abs() >= cacheLife*3/4; pull {
		k.tried = now
	}
	return now.Sub(k.pulled).Abs() < cacheLife, pull
}

func (d *demand) notePulled(key string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if k := d.keys[key]; k != nil {
		k.pulled = k.tried
	}
}

func (d *demand) sweep() {
	now := d.now()
	d.mu.Lock()
	defer d.mu.Unlock()
	for key, k := range d.keys {
		if k.requests.add(now, 0) < 0.3 {
			delete(d.keys, key)
		}
	}
}

// serveFromCache reports whether this node, which is no replica of the key, may answer for
// it. A key in demand is pulled in the background.
func (n *Node) serveFromCache(key string) bool {
	if !n.tuning.caching {
		return false
	}
	fresh, pull := n.demand.ask(key)
	if pull {
		n.spawn(func(ctx context.Context) { n.pullIntoCache(ctx, key) })
	}
	return fresh
}

// pullIntoCache asks only peers nearer to the key. Caches thus form a tree with the replicas
// at its root, which spares the replicas, and a stale copy cannot go round in a circle.
func (n *Node) pullIntoCache(ctx context.Context, key string) {
	w := n.newWalk(key)
	w.within, w.parallel = n.distanceTo(key), quorum
	if n.lookUp(ctx, w) != nil || w.useful == 0 {
		return
	}
	// Short-lived records change faster than a cache follows them.
	if headers, fleeting := n.holdings.under(key); len(headers) > 0 && !fleeting {
		n.demand.notePulled(key)
	}
}
