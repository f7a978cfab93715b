package catalog

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
)

// Freshness says how current the manifests are.
type Freshness struct {
	Reached bool      // another member answered just now
	Gaps    bool      // a member has a manifest that could not be obtained
	Full    bool      // something was turned away for lack of room
	Synced  time.Time // when a member last answered; zero if none ever has
}

// refresh asks the other members for the newest manifests.
func (c *Catalog) refresh(ctx context.Context) (Freshness, error) {
	err := c.node.Refresh(ctx, manifestsKey)
	f := Freshness{Reached: !errors.Is(err, dht.ErrUnreachable), Full: errors.Is(err, dht.ErrFull)}
	if f.Gaps = f.Full || errors.Is(err, dht.ErrIncomplete); err != nil && f.Reached && !f.Gaps {
		return f, err
	}
	// Reading them again covers a manifest that is still being announced to kept, and one of
	// a member who was not yet known when the catalog opened.
	if err := c.loadManifests(ctx); err != nil {
		return f, err
	}
	if f.Synced, err = c.library.LastSync(ctx, c.community); err != nil || !f.Reached || c.now().Sub(f.Synced).Abs() < time.Minute {
		return f, err
	}
	f.Synced = c.now()
	return f, c.library.SetLastSync(ctx, c.community, f.Synced)
}

// loadManifests reads those that the node holds and the catalog has not seen.
func (c *Catalog) loadManifests(ctx context.Context) error {
	var ids []dht.ID
	held := c.node.Held(manifestsKey)
	c.mu.Lock()
	for _, header := range held {
		if c.noted[header.ID] < header.Seq {
			ids = append(ids, header.ID)
		}
	}
	c.mu.Unlock()
	records, err := c.node.Read(ctx, ids)
	c.noteManifests(records)
	return err
}

// noteManifests takes in the manifests and withdrawals among records. It reports whether one
// of them may end the listing of something.
func (c *Catalog) noteManifests(records []dht.Record) (ended bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed := map[peer.ID]bool{}
	for i := range records {
		r := &records[i]
		if r.Key != manifestsKey || c.noted[r.ID()] >= r.Seq {
			continue
		}
		c.noted[r.ID()], changed[r.Owner] = r.Seq, true
		if r.Name != "" {
			ids, _ := decodeWithdrawal(r.Value) // check admits none that is broken
			for _, id := range ids {
				c.withdrawn[owned{r.Owner, id}], ended = true, true
			}
		} else if m, err := decodeManifest(r); err == nil {
			old := c.manifests[r.Owner]
			c.manifests[r.Owner], ended = m, ended || old != nil && len(old.missingFrom(m.listed)) > 0
		}
	}
	for owner := range changed {
		if m := c.manifests[owner]; m != nil {
			c.manifests[owner] = m.without(func(id dht.ID) bool { return c.withdrawn[owned{owner, id}] })
		}
	}
	return ended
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

func (c *Catalog) isWithdrawn(owner peer.ID, id dht.ID) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.withdrawn[owned{owner, id}]
}
