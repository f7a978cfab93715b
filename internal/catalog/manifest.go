package catalog

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/wire"
)

const (
	// formatVersion starts the value of every manifest and fingerprint.
	formatVersion = 1

	manifestsKey     = "manifests"
	manifestLifetime = 365 * 24 * time.Hour
	// manifestRenewal is the age at which an owner signs an unchanged manifest again.
	manifestRenewal = 30 * 24 * time.Hour

	shardPrefix = "fingerprints/"
	// shardSize is how many of one owner's documents a shard holds.
	shardSize = 128
	maxShards = 1 << 16
)

var errNewerFormat = errors.New("a newer version of PeerDetect wrote this record")

// A manifest lists all that one owner publishes. What it does not list is withdrawn.
type manifest struct {
	seq             uint64
	issued, expires time.Time
	// newer is set for a format that this version cannot read. Nothing is then listed.
	newer  bool
	groups []group
	listed map[dht.ID]bool
}

type shard struct {
	key    Key
	number int
}

// A group is an owner's fingerprints in one shard.
type group struct {
	shard
	ids []dht.ID
}

// place returns the table's key for a shard. The first is common to all owners, so that a
// key with many small publishers takes one lookup; an owner's further ones are their own.
func (s shard) place(owner peer.ID) string {
	sum := sha256.Sum256([]byte(s.key.compact()))
	if s.number == 0 {
		return fmt.Sprintf("%s%x", shardPrefix, sum[:16])
	}
	return fmt.Sprintf("%s%x/%s/%d", shardPrefix, sum[:16], owner, s.number)
}

func encodeManifest(ids map[shard][]dht.ID) []byte {
	var w wire.Writer
	w.Int(formatVersion)
	w.Int(len(ids))
	for _, s := range slices.SortedFunc(maps.Keys(ids), func(a, b shard) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.number, b.number))
	}) {
		w.Text(string(s.key))
		w.Int(s.number)
		w.Int(len(ids[s]))
		for _, id := range ids[s] {
			w.Fixed(id[:])
		}
	}
	return w
}

func decodeManifest(record *dht.Record) (*manifest, error) {
	m := &manifest{seq: record.Seq, issued: record.Issued, expires: record.Expires, listed: map[dht.ID]bool{}}
	r := wire.NewReader(record.Value)
	if version := r.Uint(); version > formatVersion {
		m.newer = true
		return m, nil
	}
	for range r.Count(len(dht.ID{})) {
		key, err := ParseKey(r.Text(maxKeySize))
		if err != nil {
			return nil, err
		}
		g := group{shard: shard{key, r.Int(maxShards)}, ids: make([]dht.ID, r.Int(shardSize))}
		for i := range g.ids {
			r.Fixed(g.ids[i][:])
			if m.listed[g.ids[i]] {
				return nil, wire.ErrMalformed
			}
			m.listed[g.ids[i]] = true
		}
		if len(g.ids) == 0 {
			return nil, wire.ErrMalformed
		}
		m.groups = append(m.groups, g)
	}
	return m, r.Close()
}

// withdraws reports whether the manifest rules a fingerprint out. An owner signs fingerprints
// before the manifest that lists them, so one that is newer is merely early.
func (m *manifest) withdraws(fingerprint dht.Header) bool {
	return !m.newer && fingerprint.Seq < m.seq && !m.listed[fingerprint.ID]
}

func (m *manifest) dropsAnyOf(old *manifest) bool {
	for id := range old.listed {
		if !m.listed[id] {
			return true
		}
	}
	return false
}

func (m *manifest) listsExactly(listing map[shard][]dht.ID) bool {
	count := 0
	for _, ids := range listing {
		if count += len(ids); slices.ContainsFunc(ids, func(id dht.ID) bool { return !m.listed[id] }) {
			return false
		}
	}
	return count == len(m.listed)
}
