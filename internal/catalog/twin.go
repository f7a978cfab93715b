package catalog

import (
	"context"
	"encoding/hex"
	"slices"
	"time"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/library"
)

// A twin is another computer with this home's identity: one of the two was restored from the
// other's backup.

// twinReminder is how often the log repeats that a twin is running.
const twinReminder = time.Hour

// NoteTwin records that a twin signed something at that time.
func (c *Catalog) NoteTwin(ctx context.Context, at time.Time) {
	c.mu.Lock()
	isNews := at.Sub(c.twinSeen) >= twinReminder
	if isNews {
		c.twinSeen = at
	}
	c.mu.Unlock()
	if !isNews {
		return
	}
	c.log.Warn("another computer uses this identity; keep PeerDetect running on only one of them", "last_used", at)
	if err := c.library.SetTwinSeen(ctx, c.community, at); err != nil {
		c.log.Warn("the other computer's use could not be stored", "error", err)
	}
}

// noteElsewhere tells the library what this identity lists beyond the publications made here,
// so that the user can see and withdraw it. It returns that by content.
func (c *Catalog) noteElsewhere(ctx context.Context, here []library.Publication, online bool) (map[string][]library.Publication, error) {
	// Read after the publications, so that one which is being removed is in either list.
	queued, err := c.library.Withdrawals(ctx, c.community)
	if err != nil {
		return nil, err
	}
	known := map[dht.ID]bool{}
	for _, id := range queued {
		known[id] = true
	}
	for _, p := range here {
		known[p.Record] = true
	}
	own := c.own().listing
	rest := &manifest{expires: own.expires}
	rest.merge(own, func(id dht.ID) bool { return known[id] })
	c.mu.Lock()
	c.elsewhere = rest
	c.mu.Unlock()
	stored, err := c.library.PublicationsElsewhere(ctx, c.community)
	if err != nil {
		return nil, err
	}
	current := slices.DeleteFunc(slices.Clone(stored), func(p library.Publication) bool {
		return !rest.listed[p.Record] || p.Document == hex.EncodeToString(p.Record[:])
	})
	if len(current) != len(stored) || len(current) != len(rest.listed) {
		if current, err = c.describe(ctx, rest, online); err != nil {
			return nil, err
		}
		if err := c.library.SetPublicationsElsewhere(ctx, c.community, current); err != nil {
			return nil, err
		}
	}
	byContent := map[string][]library.Publication{}
	for _, p := range current {
		byContent[p.Document] = append(byContent[p.Document], p)
	}
	return byContent, nil
}

// describe reads what a twin's fingerprints say. One that cannot be had goes by its record's id.
func (c *Catalog) describe(ctx context.Context, list *manifest, online bool) ([]library.Publication, error) {
	var all []library.Publication
	for s, ids := range list.groups {
		if online {
			_ = c.node.Fetch(ctx, s.place(c.node.Self()), ids, nil) // what is missing is asked for next time
		}
		records, err := c.node.Read(ctx, ids)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			p := library.Publication{
				Community: c.community, Record: id, Document: hex.EncodeToString(id[:]), Key: string(s.key), Shard: s.number, Published: list.expires.Add(-manifestLifetime),
			}
			if i := slices.IndexFunc(records, func(r dht.Record) bool { return r.ID() == id }); i >= 0 {
				if f, _, err := decodeAnyScheme(records[i].Value); err == nil {
					p.Document, p.Title, p.Served, p.Published = f.Document, f.Title, f.Served, records[i].Issued
				}
			}
			all = append(all, p)
		}
	}
	return all, nil
}
