package catalog

import (
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/library"
)

const (
	// parallelShards is how many shards are sent or fetched at once.
	parallelShards = 8
	// signBatch is how many fingerprints are signed and stored in one transaction.
	signBatch = 256
)

// Delivery says how far a flush got.
type Delivery struct {
	// Replicas is how many other members hold all that was waiting. With 0 it stays queued,
	// and is sent when a member appears.
	Replicas int
}

// Flush signs what the library has queued, and a manifest of all that it now publishes, and
// returns once the reachable replicas have them. It can be repeated at any time.
func (c *Catalog) Flush(ctx context.Context) (Delivery, error) { return c.flush(ctx, true) }

// flush uses the network only if something is waiting, or always is set.
func (c *Catalog) flush(ctx context.Context, always bool) (Delivery, error) {
	publications, err := c.sign(ctx)
	if err != nil {
		return Delivery{}, err
	}
	own, unsent, withdrawal := c.manifestOf(c.node.Self()), c.unsent.Load(), c.withdrawal.Load()
	waiting := slices.DeleteFunc(publications, func(p library.Publication) bool { return p.Delivered })
	if own == nil || !always && unsent == 0 && len(waiting) == 0 {
		return Delivery{}, nil
	}
	delivery, err := c.deliver(ctx, waiting)
	if withdrawal != 0 {
		c.node.Spread(ctx, manifestsKey)
	}
	if delivery.Replicas > 0 {
		c.unsent.CompareAndSwap(unsent, 0)
		c.withdrawal.CompareAndSwap(withdrawal, 0)
	}
	return delivery, err
}

// sign brings this home's records in line with its publications, and returns those.
func (c *Catalog) sign(ctx context.Context) ([]library.Publication, error) {
	c.signing.Lock()
	defer c.signing.Unlock()
	publications, err := c.library.Publications(ctx, c.community)
	if err != nil {
		return nil, err
	}
	signed, unsigned, withdrawn := c.sort(publications)
	if len(withdrawn) > 0 {
		if err := c.library.RemovePublications(ctx, withdrawn); err != nil {
			return nil, err
		}
	}
	listing := map[shard][]dht.ID{}
	for _, p := range signed {
		listing[shardOf(p)] = append(listing[shardOf(p)], p.Record)
	}
	for batch := range slices.Chunk(unsigned, signBatch) {
		done, err := c.signFingerprints(ctx, batch, listing)
		if err != nil {
			return nil, err
		}
		signed = append(signed, done...)
	}
	return signed, c.signManifest(ctx, listing)
}

func shardOf(p library.Publication) shard { return shard{Key(p.Key), p.Shard} }

// sort tells publications apart by the state of their record. One that was delivered and that
// this home's own manifest no longer lists was withdrawn after the backup that the home was
// restored from.
func (c *Catalog) sort(publications []library.Publication) (signed, unsigned, withdrawn []library.Publication) {
	own := c.manifestOf(c.node.Self())
	held, seen := map[dht.ID]bool{}, map[shard]bool{}
	for _, p := range publications {
		if s := shardOf(p); !seen[s] {
			seen[s] = true
			for _, header := range c.node.Held(s.place(c.node.Self())) {
				held[header.ID] = true
			}
		}
		switch {
		case p.Delivered && own != nil && !own.newer && !own.listed[p.Record]:
			withdrawn = append(withdrawn, p)
		case held[p.Record]:
			signed = append(signed, p)
		default:
			unsigned = append(unsigned, p)
		}
	}
	return signed, unsigned, withdrawn
}

// signFingerprints gives each publication a record in the first shard with room, and adds it
// to listing.
func (c *Catalog) signFingerprints(ctx context.Context, batch []library.Publication, listing map[shard][]dht.ID) ([]library.Publication, error) {
	var done []library.Publication
	var records []dht.Record
	for _, p := range batch {
		value, err := c.library.PublicationValue(ctx, p.Number)
		if errors.Is(err, library.ErrNotFound) {
			continue // withdrawn meanwhile
		} else if err != nil {
			return nil, err
		}
		for p.Shard = 0; len(listing[shardOf(p)]) == shardSize; {
			p.Shard++
		}
		record, err := c.node.Sign(shardOf(p).place(c.node.Self()), nameOf(value), value, fingerprintLifetime)
		if err != nil {
			return nil, err
		}
		p.Record, p.Delivered = record.ID(), false
		listing[shardOf(p)] = append(listing[shardOf(p)], p.Record)
		done, records = append(done, p), append(records, record)
	}
	if err := c.node.Keep(ctx, records...); err != nil {
		return nil, err
	}
	return done, c.library.UpdatePublications(ctx, done)
}

func (c *Catalog) signManifest(ctx context.Context, listing map[shard][]dht.ID) error {
	own := c.manifestOf(c.node.Self())
	if own == nil && len(listing) == 0 || own != nil && own.listsExactly(listing) && c.now().Sub(own.issued).Abs() < manifestRenewal {
		return nil
	}
	record, err := c.node.Sign(manifestsKey, "", encodeManifest(listing), manifestLifetime)
	if err != nil {
		return err
	}
	if err := c.node.Keep(ctx, record); err != nil {
		return err
	}
	c.unsent.Store(record.Seq)
	if own != nil && c.manifestOf(c.node.Self()).dropsAnyOf(own) {
		c.withdrawal.Store(record.Seq)
	}
	return nil
}

// deliver sends the fingerprints before the manifest, so that whoever sees them listed can
// also obtain them. The manifest goes even if they were refused: it may hold a withdrawal.
func (c *Catalog) deliver(ctx context.Context, waiting []library.Publication) (Delivery, error) {
	places := map[string]bool{}
	for _, p := range waiting {
		places[shardOf(p).place(c.node.Self())] = true
	}
	var mu sync.Mutex
	var counts []int
	send := func(key string) error {
		count, err := c.node.Replicate(ctx, key)
		mu.Lock()
		defer mu.Unlock()
		counts = append(counts, count)
		return err
	}
	var group errgroup.Group
	group.SetLimit(parallelShards)
	for place := range places {
		group.Go(func() error { return send(place) })
	}
	refused := group.Wait()
	if err := send(manifestsKey); refused == nil {
		refused = err
	}
	delivery := Delivery{Replicas: slices.Min(counts)}
	if refused != nil || delivery.Replicas == 0 || len(waiting) == 0 {
		return delivery, refused
	}
	for i := range waiting {
		waiting[i].Delivered = true
	}
	return delivery, c.library.UpdatePublications(ctx, waiting)
}
