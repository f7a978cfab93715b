package catalog

import (
	"context"
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/wire"
)

// otherLifetime bounds records that are not the catalog's, such as the task board's.
const otherLifetime = 7 * dht.Long

var (
	errWithdrawn = errors.New("catalog: its owner has withdrawn this fingerprint")
	errMisshapen = errors.New("catalog: the record's name or lifetime is wrong for its key")
)

// owned is a fingerprint's id with the member who speaks of it, who may withdraw only their own.
type owned struct {
	owner peer.ID
	id    dht.ID
}

// encodeWithdrawal makes the record that ends fingerprints for good. Nothing else does.
func encodeWithdrawal(ids []dht.ID) []byte {
	var w wire.Writer
	w.Int(formatVersion)
	w.Int(len(ids))
	for _, id := range ids {
		w.Fixed(id[:])
	}
	return w
}

// decodeWithdrawal returns no ids for a newer format, which comes with a manifest that says so.
func decodeWithdrawal(value []byte) ([]dht.ID, error) {
	r := wire.NewReader(value)
	if r.Uint() > formatVersion {
		return nil, nil
	}
	ids := make([]dht.ID, r.Count(len(dht.ID{})))
	for i := range ids {
		r.Fixed(ids[i][:])
	}
	return ids, r.Close()
}

// check decides whether the node keeps a record from another member. Holding the newest
// manifests, it refuses a withdrawn fingerprint however often that is played back.
func (c *Catalog) check(r *dht.Record) error {
	<-c.opened
	// This node never drops its own records there, so one that it lacks was signed elsewhere.
	if r.Owner == c.node.Self() && r.Key == manifestsKey {
		c.NoteTwin(context.Background(), r.Issued)
	}
	lifetime := r.Expires.Sub(r.Issued)
	switch {
	case r.Key == manifestsKey && r.Name == "":
		// An owner who corrects a clock that ran ahead keeps the expiry that it gave.
		if lifetime > 2*manifestLifetime || lifetime < dht.Long {
			return errMisshapen
		}
		_, err := decodeManifest(r)
		return err
	case (r.Key == manifestsKey || isShard(r.Key)) && (!isNamedAfterValue(r) || lifetime < manifestLifetime):
		return errMisshapen
	case r.Key == manifestsKey && isAddition(r):
		_, err := decodeManifest(r)
		return err
	case r.Key == manifestsKey:
		_, err := decodeWithdrawal(r.Value)
		return err
	case isShard(r.Key):
		if c.isWithdrawn(r.Owner, r.ID()) {
			return errWithdrawn
		}
		if _, err := decodeFingerprint(r.Value); !errors.Is(err, errNewerFormat) && !errors.Is(err, errOlderScheme) {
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
	manifests, searchable := c.current(), c.searchable()
	listed := map[dht.ID]bool{}
	// A fingerprint may come before the record that lists it, but not a year before.
	orphaned := c.now().Add(forGood - manifestLifetime)
	if err := c.node.Drop(ctx, func(h dht.Header) bool {
		if !isShard(h.Key) {
			return false
		}
		if c.isWithdrawn(h.Owner, h.ID) {
			return true
		}
		if m := searchable[h.Owner]; m != nil {
			listed[h.ID] = m.listed[h.ID]
		}
		m := manifests[h.Owner]
		return (m == nil || !m.newer && !m.listed[h.ID]) && h.Owner != c.node.Self() && h.Expires.Before(orphaned)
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
