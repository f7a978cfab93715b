package dht

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
)

const (
	// replication is how many members hold a key. If 30% of them vanish at once, all eight
	// holders are lost for fewer than one key in 15,000.
	replication = 8
	bucketSize  = 20
)

// Capacity is what a node declares that it can carry.
type Capacity int

// A Server is asked to hold, and to answer, about four times as much as a Laptop.
const (
	Laptop Capacity = iota
	Server
)

func (c Capacity) weight() uint64 {
	if c == Server {
		return 4
	}
	return 1
}

// position is the first 64 bits of a key's or a peer's place in Kademlia's space.
type position uint64

func positionOf(name string) position {
	sum := sha256.Sum256([]byte(name))
	return position(binary.BigEndian.Uint64(sum[:]))
}

// distance is Kademlia's, divided by the peer's weight: a server is near to more keys.
func (p position) distance(key position, c Capacity) uint64 { return uint64(p^key) / c.weight() }

type placed struct {
	id       peer.ID
	distance uint64
}

// nearest returns the known members that may be online, nearest to a key first.
func (n *Node) nearest(key string) []placed {
	near := n.neighbours.place(n.transport.known(key), positionOf(key), n.transport.connected)
	slices.SortFunc(near, func(a, b placed) int { return cmp.Compare(a.distance, b.distance) })
	return near
}

func (n *Node) distanceTo(key string) uint64 {
	return positionOf(string(n.self)).distance(positionOf(key), n.config.Capacity)
}

// rank returns how many of near are nearer to the key than this node is.
func (n *Node) rank(key string, near []placed) int {
	rank, _ := slices.BinarySearchFunc(near, n.distanceTo(key), func(p placed, own uint64) int { return cmp.Compare(p.distance, own) })
	return rank
}
