package catalog

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/library"
)

// signBatch is how many fingerprints are signed and stored in one transaction.
const signBatch = 256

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

// sort tells publications apart by the state of their record. One can be withdrawn only in a
// home that was restored from a backup made before that.
func (c *Catalog) sort(publications []library.Publication) (signed, unsigned, withdrawn []library.Publication) {
	held, seen := map[dht.ID]bool{}, map[shard]bool{}
	for _, p := range publications {
		if s := shardOf(p); !seen[s] {
			seen[s] = true
			for _, header := range c.node.Held(s.place(c.node.Self())) {
				held[header.ID] = true
			}
		}
		switch {
		case c.isWithdrawn(c.node.Self(), p.Record):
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
		for p.Shard = 0; len(listing[shardOf(p)]) >= shardSize; {
			p.Shard++
		}
		record, err := c.node.Sign(shardOf(p).place(c.node.Self()), newName(value), value, forGood)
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

// signManifest also withdraws for good what the last manifest had and listing lacks.
func (c *Catalog) signManifest(ctx context.Context, listing map[shard][]dht.ID) error {
	listed := map[dht.ID]bool{}
	for _, ids := range listing {
		for _, id := range ids {
			listed[id] = true
		}
	}
	own := c.manifestOf(c.node.Self())
	if own == nil && len(listed) == 0 || own != nil && maps.Equal(own.listed, listed) && c.now().Sub(own.issued).Abs() < manifestRenewal {
		return nil
	}
	record, err := c.node.Sign(manifestsKey, "", encodeManifest(listing), manifestLifetime)
	if err != nil {
		return err
	}
	records := []dht.Record{record}
	if own != nil && len(own.missingFrom(listed)) > 0 {
		value := encodeWithdrawal(own.missingFrom(listed))
		withdrawal, err := c.node.Sign(manifestsKey, newName(value), value, forGood)
		if err != nil {
			return err
		}
		records = append(records, withdrawal)
	}
	if err := c.node.Keep(ctx, records...); err != nil {
		return err
	}
	if c.unsent.Store(record.Seq); len(records) > 1 {
		c.withdrawal.Store(record.Seq)
	}
	return nil
}
