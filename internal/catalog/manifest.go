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
	// additionKind starts an addition instead. To the first release that is a withdrawal in a
	// newer format, which it stores and passes on unread.
	additionKind = 2

	manifestsKey     = "manifests"
	manifestLifetime = 365 * 24 * time.Hour
	// manifestRenewal is the age at which an owner signs an unchanged manifest again.
	manifestRenewal = 30 * 24 * time.Hour

	shardPrefix = "fingerprints/"
	// shardSize is how many of one owner's documents a shard holds.
	shardSize = 128
	maxShards = 1 << 16
)

var errNewerFormat = errors.New("catalog: the record is of a newer format or scheme")

// A manifest is a list of one owner's fingerprints. Its zero value lists nothing.
type manifest struct {
	issued, expires time.Time
	// newer is set for a format that this version cannot read.
	newer  bool
	groups map[shard][]dht.ID
	listed map[dht.ID]bool
}

type shard struct {
	key    Key
	number int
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

func (m *manifest) add(s shard, id dht.ID) {
	if m.listed == nil {
		m.groups, m.listed = map[shard][]dht.ID{}, map[dht.ID]bool{}
	}
	if !m.listed[id] {
		m.groups[s], m.listed[id] = append(m.groups[s], id), true
	}
}

// merge adds what another lists, except what leftOut, which may be nil, names.
func (m *manifest) merge(other *manifest, leftOut func(dht.ID) bool) {
	for s, ids := range other.groups {
		for _, id := range ids {
			if leftOut == nil || !leftOut(id) {
				m.add(s, id)
			}
		}
	}
}

func (m *manifest) includes(other *manifest) bool {
	for id := range other.listed {
		if !m.listed[id] {
			return false
		}
	}
	return true
}

// encode repeats a shard that two computers have filled at once, since a group has a limit.
func (m *manifest) encode(kind int) []byte {
	var w, groups wire.Writer
	count := 0
	for _, s := range slices.SortedFunc(maps.Keys(m.groups), func(a, b shard) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.number, b.number))
	}) {
		for ids := range slices.Chunk(m.groups[s], shardSize) {
			count++
			groups.Text(string(s.key))
			groups.Int(s.number)
			groups.Int(len(ids))
			for _, id := range ids {
				groups.Fixed(id[:])
			}
		}
	}
	w.Int(kind)
	w.Int(count)
	return append(w, groups...)
}

// isAddition tells the two kinds of named record among the manifests apart.
func isAddition(r *dht.Record) bool {
	return r.Name != "" && wire.NewReader(r.Value).Uint() == additionKind
}

// decodeManifest reads a manifest or an addition.
func decodeManifest(record *dht.Record) (*manifest, error) {
	m := &manifest{issued: record.Issued, expires: record.Expires}
	r := wire.NewReader(record.Value)
	if version := r.Uint(); isAddition(record) {
		m.expires = m.issued.Add(manifestLifetime) // after that it counts only beside a manifest
	} else if version > formatVersion {
		m.newer = true
		return m, nil
	}
	for range r.Count(len(dht.ID{})) {
		key, err := ParseKey(r.Text(maxKeySize))
		if err != nil {
			return nil, err
		}
		s := shard{key, r.Int(maxShards)}
		for range r.Int(shardSize) {
			var id dht.ID
			r.Fixed(id[:])
			m.add(s, id)
		}
	}
	return m, r.Close()
}
