package catalog

import (
	"context"
	"errors"
	"strings"

	"github.com/peerdetect/peerdetect/dht"
)

// otherLifetime bounds records that are not the catalog's, such as the task board's.
const otherLifetime = 7 * dht.Long

var (
	errWithdrawn = errors.New("catalog: its owner has withdrawn this fingerprint")
	errMisshapen = errors.New("catalog: the record's name or lifetime is wrong for its key")
)

// check decides whether the node keeps a record from another member. Holding the newest
// manifests, it refuses a withdrawn fingerprint however often that is played back.
func (c *Catalog) check(r *dht.Record) error {
	<-c.opened
	lifetime := r.Expires.Sub(r.Issued)
	switch {
	case r.Key == manifestsKey:
		// An owner who corrects a clock that ran ahead keeps the expiry that it gave.
		if r.Name != "" || lifetime > 2*manifestLifetime || lifetime < dht.Long {
			return errMisshapen
		}
		_, err := decodeManifest(r)
		return err
	case strings.HasPrefix(r.Key, shardPrefix):
		if r.Name != nameOf(r.Value) {
			return errMisshapen
		}
		if m := c.manifestOf(r.Owner); m != nil && m.withdraws(r.Header()) {
			return errWithdrawn
		}
		if _, err := decodeFingerprint(r.Value); !errors.Is(err, errNewerFormat) {
			return err
		}
	case lifetime > otherLifetime:
		return errMisshapen
	}
	return nil
}

// kept acts on a withdrawal before its sender is answered, so that when unpublish returns,
// the members it reached have already erased their copies.
func (c *Catalog) kept(ctx context.Context, records []dht.Record) {
	<-c.opened
	if !c.noteManifests(records) {
		return
	}
	if err := c.prune(ctx); err != nil {
		c.log.Warn("a withdrawn document could not be erased yet", "error", err)
	}
}

// prune erases what no current manifest lists: the record, its place in the index and the
// downloaded text. That covers withdrawn documents, expired manifests and former members.
func (c *Catalog) prune(ctx context.Context) error {
	c.indexing.Lock()
	defer c.indexing.Unlock()
	manifests := c.current()
	listed := map[dht.ID]bool{}
	// A fingerprint may come before its owner's first manifest, but not a year before.
	orphaned := c.now().Add(fingerprintLifetime - manifestLifetime)
	if err := c.node.Drop(ctx, func(h dht.Header) bool {
		if !strings.HasPrefix(h.Key, shardPrefix) {
			return false
		}
		m := manifests[h.Owner]
		if m == nil {
			return h.Owner != c.node.Self() && h.Expires.Before(orphaned)
		}
		listed[h.ID] = m.listed[h.ID]
		return m.withdraws(h)
	}); err != nil {
		return err
	}
	entries, err := c.library.EntryNumbers(ctx, c.community)
	if err != nil {
		return err
	}
	var gone []uint32
	for id, number := range entries {
		if !listed[id] {
			gone = append(gone, number)
		}
	}
	if len(gone) == 0 {
		return nil
	}
	return c.library.RemoveEntries(ctx, c.community, gone)
}
