// Package catalog is what a community has published, kept as records in its table: one
// manifest for each owner, and the fingerprints that the manifests list.
//
// Publishing queues rows in the library, which Flush signs and sends. Sync copies a key's
// fingerprints into the library's index, where a check searches them without telling anyone
// what it looks for. docs/records.md gives the formats.
package catalog

import (
	"context"
	"log/slog"
	"maps"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/library"
)

const (
	// pollEvery is the average time between looks at the manifests, which carry withdrawals.
	pollEvery = 2 * time.Minute
	// settleTime gathers the meetings of a start-up into one look.
	settleTime = 500 * time.Millisecond
)

// Catalog is one home's view of one community's publications. Only the process that runs
// the home's peer opens it. It is safe for concurrent use.
type Catalog struct {
	library   *library.Library
	community string
	node      *dht.Node
	admit     func(peer.ID) bool
	now       func() time.Time
	log       *slog.Logger

	mu        sync.Mutex
	manifests map[peer.ID]*manifest

	opened   chan struct{} // closed once node is set and the stored manifests are read
	signing  sync.Mutex    // one flush signs at a time
	indexing sync.Mutex    // orders additions to the index with withdrawals

	// The sequence numbers of this home's last manifest, and of its last one that withdrew
	// something, until another member has taken them.
	unsent, withdrawal atomic.Uint64

	met  chan struct{}
	stop context.CancelFunc
	done chan struct{}
}

// Open starts the node of the community that the library knows by this id. It fills in the
// config's Store, Check and Kept.
func Open(ctx context.Context, lib *library.Library, community string, config dht.Config, log *slog.Logger) (*Catalog, error) {
	if config.Now == nil {
		config.Now = time.Now
	}
	c := &Catalog{
		library: lib, community: community, admit: config.Admit, now: config.Now, log: log,
		manifests: map[peer.ID]*manifest{}, opened: make(chan struct{}), met: make(chan struct{}, 1), done: make(chan struct{}),
	}
	config.Store, config.Check, config.Kept = store{lib, community}, c.check, c.kept
	var err error
	if c.node, err = dht.New(ctx, config); err != nil {
		return nil, err
	}
	err = c.loadManifests(ctx)
	close(c.opened)
	if err != nil {
		_ = c.node.Close()
		return nil, err
	}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	go c.run(ctx)
	return c, nil
}

// Close stops the catalog and its node.
func (c *Catalog) Close() error {
	c.stop()
	<-c.done
	return c.node.Close()
}

// Node returns the community's table, which holds other records too.
func (c *Catalog) Node() *dht.Node { return c.node }

// Meet tells the catalog of a member who has just connected, and who may have news or take
// what is queued.
func (c *Catalog) Meet(id peer.ID) {
	c.node.Meet(id)
	c.Review()
}

// Review asks for a prompt look at the manifests, as after a change of membership.
func (c *Catalog) Review() {
	select {
	case c.met <- struct{}{}:
	default:
	}
}

func (c *Catalog) run(ctx context.Context) {
	defer close(c.done)
	for {
		if !sleep(ctx, settleTime, nil) {
			return
		}
		if err := c.catchUp(ctx); err != nil && ctx.Err() == nil {
			c.log.Warn("the catalog could not be brought up to date", "error", err)
		}
		if !sleep(ctx, pollEvery/2+rand.N(pollEvery), c.met) {
			return
		}
	}
}

// sleep reports false when ctx ends first.
func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	select {
	case <-ctx.Done():
		return false
	case <-wake:
	case <-time.After(d):
	}
	return true
}

func (c *Catalog) catchUp(ctx context.Context) error {
	if _, err := c.refresh(ctx); err != nil {
		return err
	}
	if err := c.prune(ctx); err != nil {
		return err
	}
	_, err := c.flush(ctx, false)
	return err
}

// loadManifests reads those that the node holds and the catalog has not seen.
func (c *Catalog) loadManifests(ctx context.Context) error {
	var ids []dht.ID
	for _, header := range c.node.Held(manifestsKey) {
		if m := c.manifestOf(header.Owner); m == nil || m.seq < header.Seq {
			ids = append(ids, header.ID)
		}
	}
	records, err := c.node.Read(ctx, ids)
	c.noteManifests(records)
	return err
}

// noteManifests takes in the manifests among records. It reports whether one of them ends
// the listing of something.
func (c *Catalog) noteManifests(records []dht.Record) (withdrawal bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range records {
		if records[i].Key != manifestsKey {
			continue
		}
		old := c.manifests[records[i].Owner]
		m, err := decodeManifest(&records[i])
		if err != nil || old != nil && old.seq >= m.seq {
			continue
		}
		c.manifests[records[i].Owner] = m
		withdrawal = withdrawal || old != nil && m.dropsAnyOf(old)
	}
	return withdrawal
}

// current returns the unexpired manifests of members in good standing, this home's included.
func (c *Catalog) current() map[peer.ID]*manifest {
	c.mu.Lock()
	all := maps.Clone(c.manifests)
	c.mu.Unlock()
	now := c.now()
	maps.DeleteFunc(all, func(owner peer.ID, m *manifest) bool {
		return !m.expires.After(now) || owner != c.node.Self() && !c.admit(owner)
	})
	return all
}

func (c *Catalog) manifestOf(owner peer.ID) *manifest {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.manifests[owner]
}
