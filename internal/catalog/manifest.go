package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/wire"
)

const (
	// formatVersion starts the value of every manifest, withdrawal and fingerprint.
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
	name := s.key.compact()
	if s.number > 0 {
		name = fmt.Sprintf("%s %s %d", name, owner, s.number)
	}
	return shardPrefix + hashOf([]byte(name))
}

func isShard(place string) bool { return strings.HasPrefix(place, shardPrefix) }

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
		g := group{shard: shard{key, r.Int(maxShards)}}
		for range r.Int(shardSize) {
			var id dht.ID
			if r.Fixed(id[:]); !m.listed[id] {
				g.ids, m.listed[id] = append(g.ids, id), true
			}
		}
		if len(g.ids) > 0 {
			m.groups = append(m.groups, g)
		}
	}
	return m, r.Close()
}

// withdraws reports whether the manifest rules a fingerprint out. An owner signs fingerprints
// before the manifest that lists them, so one that is newer is merely early.
func (m *manifest) withdraws(fingerprint dht.Header) bool {
	return !m.newer && fingerprint.Seq < m.seq && !m.listed[fingerprint.ID]
}

// missingFrom returns what the manifest lists and listed does not.
func (m *manifest) missingFrom(listed map[dht.ID]bool) []dht.ID {
	var ids []dht.ID
	for id := range m.listed {
		if !listed[id] {
			ids = append(ids, id)
		}
	}
	return ids
}

// without returns a copy that leaves some fingerprints out.
func (m manifest) without(leftOut func(dht.ID) bool) *manifest {
	groups := m.groups
	m.groups, m.listed = nil, maps.Clone(m.listed)
	maps.DeleteFunc(m.listed, func(id dht.ID, _ bool) bool { return leftOut(id) })
	for _, g := range groups {
		if g.ids = slices.DeleteFunc(slices.Clone(g.ids), leftOut); len(g.ids) > 0 {
			m.groups = append(m.groups, g)
		}
	}
	return &m
}
