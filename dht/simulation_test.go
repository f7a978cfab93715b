package dht

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"sync/atomic"
	"testing"
	"time"

	kbucket "github.com/libp2p/go-libp2p-kbucket"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/host/peerstore"
)

// simulation connects real Nodes by function calls. Each has one of Kademlia's own routing
// tables, filled by meeting the others in a random order. Run it under synctest, where the
// delays cost nothing.
type simulation struct {
	random  *rand.Rand
	members []*simulated
	byID    map[peer.ID]*simulated
}

type simulated struct {
	*Node
	network *simulation
	table   *kbucket.RoutingTable
	peers   []placed      // the table's, by position: searching the table itself is most of a long run
	delay   time.Duration // of each answer
	down    atomic.Bool
	handled atomic.Int64 // requests of every kind
}

const simulatedDelay = 40 * time.Millisecond

func simulate(tb testing.TB, size int, seed uint64, adjust func(i int, c *Config)) *simulation {
	tb.Helper()
	s := &simulation{random: rand.New(rand.NewPCG(seed, 1)), byID: map[peer.ID]*simulated{}}
	entropy := rand.NewChaCha8([32]byte{byte(seed)})
	for i := range size {
		key, _, err := crypto.GenerateEd25519Key(entropy)
		must(tb, err)
		id, err := peer.IDFromPrivateKey(key)
		must(tb, err)
		config := Config{Community: "simulated", Admit: func(id peer.ID) bool { return s.byID[id] != nil }}
		if adjust != nil {
			adjust(i, &config)
		}
		m := &simulated{network: s, delay: simulatedDelay/2 + time.Duration(s.random.Int64N(int64(simulatedDelay)))}
		m.Node, err = newNode(tb.Context(), config, id, key)
		must(tb, err)
		m.table, err = kbucket.NewRoutingTable(bucketSize, kbucket.ConvertPeerID(id), time.Minute, peerstore.NewMetrics(), time.Hour, nil)
		must(tb, err)
		m.transport = m
		s.members, s.byID[id] = append(s.members, m), m
		tb.Cleanup(func() { must(tb, m.Close()) })
	}
	for _, m := range s.members {
		for _, i := range s.random.Perm(size) {
			m.meet(s.members[i].self)
		}
		for _, id := range m.table.ListPeers() {
			m.peers = append(m.peers, placed{id, uint64(positionOf(string(id)))})
		}
	}
	s.settle()
	return s
}

// settle stands for the upkeep that long-running nodes have done.
func (s *simulation) settle() {
	for _, m := range s.members {
		m.upkeep.mu.Lock()
		m.upkeep.repaired, m.upkeep.since = time.Now(), time.Time{}
		m.upkeep.mu.Unlock()
	}
}

func (s *simulation) anyMember() *simulated { return s.members[s.random.IntN(len(s.members))] }

func balanced(*tuning) {}

func (m *simulated) call(ctx context.Context, to peer.ID, q *request) (*reply, error) {
	other := m.network.byID[to]
	if other.down.Load() {
		return nil, errors.New("down")
	}
	select {
	case <-time.After(other.delay):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	other.handled.Add(1)
	return other.handle(ctx, m.self, q)
}

func (m *simulated) known(key string) []peer.ID {
	at, near := uint64(positionOf(key)), make([]placed, 0, bucketSize+1)
	for _, p := range m.peers {
		if p.distance ^= at; len(near) < bucketSize || p.distance < near[bucketSize-1].distance {
			i := sort.Search(len(near), func(i int) bool { return near[i].distance > p.distance })
			near = slices.Insert(near, i, p)[:min(len(near)+1, bucketSize)]
		}
	}
	ids := make([]peer.ID, len(near))
	for i, p := range near {
		ids[i] = p.id
	}
	return ids
}

func (m *simulated) online() []peer.ID {
	return slices.DeleteFunc(m.table.ListPeers(), func(id peer.ID) bool { return !m.connected(id) })
}

func (m *simulated) connected(id peer.ID) bool { return !m.network.byID[id].down.Load() }

func (m *simulated) meet(id peer.ID) {
	if id != m.self {
		_, _ = m.table.TryAddPeer(id, true, false) // a full bucket is no fault
	}
}

func (m *simulated) close() error { return m.table.Close() }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func put(tb testing.TB, n *Node, key, value string) int {
	tb.Helper()
	replicas, err := n.Put(tb.Context(), key, "", []byte(value), Long)
	must(tb, err)
	return replicas
}

func values(records []Record) string {
	var all []string
	for _, r := range records {
		all = append(all, string(r.Value))
	}
	slices.Sort(all)
	return fmt.Sprint(all)
}

func expect(tb testing.TB, n *Node, key, want string) {
	tb.Helper()
	records, err := n.Get(tb.Context(), key)
	if got := values(records); got != want || err != nil {
		tb.Fatalf("Get(%q) = %s, %v; want %s", key, got, err, want)
	}
}
