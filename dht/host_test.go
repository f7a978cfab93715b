package dht

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

// campus is a community of real hosts on the loopback address.
type campus struct {
	members sync.Map
	nodes   []*Node
}

func (c *campus) admit(id peer.ID) bool { _, member := c.members.Load(id); return member }

// newHost dials from ports of its own. Two hosts that dial each other at once from the ports they
// listen on get one TCP connection, on which both start the handshake as clients, and it fails.
func newHost(tb testing.TB) host.Host {
	h, err := libp2p.New(libp2p.ListenAddrStrings("/ip4/127.0.0.1/tcp/0"),
		libp2p.Transport(tcp.NewTCPTransport, tcp.DisableReuseport()), libp2p.DisableMetrics())
	must(tb, err)
	tb.Cleanup(func() { h.Close() })
	return h
}

func (c *campus) join(tb testing.TB) *Node { return c.joinOn(tb, newHost(tb)) }

// joinOn starts a node that is connected to all the earlier ones that still run.
func (c *campus) joinOn(tb testing.TB, h host.Host) *Node {
	c.members.Store(h.ID(), true)
	n, err := New(tb.Context(), Config{Host: h, Community: "campus", Admit: c.admit})
	must(tb, err)
	tb.Cleanup(func() { n.Close() })
	for _, other := range c.nodes {
		must(tb, h.Connect(tb.Context(), *host.InfoFromHost(other.config.Host)))
	}
	c.nodes = append(c.nodes, n)
	return n
}

func (c *campus) kill(n *Node) {
	n.config.Host.Close()
	n.Close()
	c.nodes = slices.DeleteFunc(c.nodes, func(other *Node) bool { return other == n })
}

func (c *campus) holders(key string) (count int) {
	for _, n := range c.nodes {
		count += min(1, len(n.Held(key)))
	}
	return count
}

func eventually(tb testing.TB, what string, condition func() bool) {
	tb.Helper()
	if !testkit.Eventually(condition) {
		tb.Fatal("never happened: " + what)
	}
}

// send opens a stream and writes these bytes. A refusal may show only when it is read.
func send(tb testing.TB, from host.Host, to *Node, name protocol.ID, data []byte) io.Reader {
	s, err := from.NewStream(tb.Context(), to.self, to.config.prefix()+name)
	must(tb, err)
	tb.Cleanup(func() { _ = s.Reset() })
	must(tb, s.SetDeadline(time.Now().Add(time.Minute)))
	_, _ = s.Write(data)
	return s
}

func framed(q request) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(q.marshal()))), q.marshal()...)
}

func expectReset(tb testing.TB, what string, s io.Reader) {
	tb.Helper()
	if data, err := io.ReadAll(s); len(data) > 0 || !errors.Is(err, network.ErrReset) {
		tb.Errorf("%s: got %d bytes and %v, want a reset", what, len(data), err)
	}
}

func TestOnlyMembersAreAnswered(t *testing.T) {
	t.Parallel()
	var c campus
	holder, former := c.join(t), c.join(t)
	put(t, holder, "key", "holder's")
	put(t, former, "key", "former's")
	expect(t, holder, "key", "[former's holder's]")
	c.members.Delete(former.self)
	expectReset(t, "records", send(t, former.config.Host, holder, recordsProtocol, framed(request{op: opFind, key: "key"})))
	expectReset(t, "routing", send(t, former.config.Host, holder, "/kad/1.0.0", []byte{2, 8, 4}))
	if records, _ := holder.Get(t.Context(), "key"); values(records) != "[holder's]" {
		t.Errorf("still holds %s", values(records))
	}
}

func TestAMisbehavingMemberDoesNotKeepOthersFromBeingServed(t *testing.T) {
	t.Parallel()
	var c campus
	holder, rude := c.join(t), c.join(t)
	put(t, holder, "key", "value")
	from := rude.config.Host
	expectReset(t, "oversized", send(t, from, holder, recordsProtocol, binary.BigEndian.AppendUint32(nil, maxMessage+1)))
	expectReset(t, "garbage", send(t, from, holder, recordsProtocol, []byte{0, 0, 0, 2, 0xff, 0xff}))

	var stalled []io.Reader
	stall := func() { stalled = append(stalled, send(t, from, holder, recordsProtocol, []byte{0, 0, 1, 0, 1})) }
	for range memberStreams {
		stall()
	}
	ask := func() error {
		_, err := rude.call(t.Context(), holder.self, request{op: opFind, key: "key"})
		return err
	}
	eventually(t, "a member with too many streams is turned away", func() bool {
		stall() // replaces one that was refused because a passing request held the last place
		return errors.Is(ask(), errBusy)
	})
	polite := c.join(t)
	if p, err := polite.call(t.Context(), holder.self, request{op: opFind, key: "key"}); err != nil || len(p.records) != 1 {
		t.Errorf("another member got %v, %v", p, err)
	}
	for _, s := range stalled {
		if _, err := io.ReadAll(s); err != nil && !errors.Is(err, network.ErrReset) {
			t.Errorf("a stalled stream was not ended: %v", err)
		}
	}
	eventually(t, "the member is served again", func() bool { return ask() == nil })
}

func TestAFloodOfForgeriesStarvesOnlyItsSender(t *testing.T) {
	t.Parallel()
	var c campus
	holder, rude, polite := c.join(t), c.join(t), c.join(t)
	forgeries := slices.Repeat([]Record{sign(t, rude, "key", "", nil)}, 500) // overdraws its quota by 15 s
	for i := range forgeries {
		forgeries[i].Seq++
	}
	_, err := rude.call(t.Context(), holder.self, request{op: opStore, records: forgeries})
	must(t, err)
	if _, err := rude.call(t.Context(), holder.self, request{op: opFind, key: "key"}); err == nil {
		t.Error("the sender is still served")
	}
	if got := store(t, polite, holder, sign(t, polite, "key", "", []byte("value"))); got != accepted || len(holder.Held("key")) != 1 {
		t.Errorf("another member got verdict %d", got)
	}
}

func TestALargeValueCrosses(t *testing.T) {
	t.Parallel()
	var c campus
	owner := c.join(t)
	put(t, owner, "key", string(make([]byte, MaxValue)))
	if records, err := c.join(t).Get(t.Context(), "key"); err != nil || len(records) != 1 || len(records[0].Value) != MaxValue {
		t.Errorf("got %d records, %v", len(records), err)
	}
}

func TestRecordsOutliveAllWhoFirstHeldThem(t *testing.T) {
	t.Parallel()
	var c campus
	owner := c.join(t)
	if replicas := put(t, owner, "key", "value"); replicas != 0 {
		t.Fatalf("a lone node reached %d others", replicas)
	}
	second := c.join(t)
	eventually(t, "the owner hands over to a newcomer", func() bool { return c.holders("key") == 2 })
	c.kill(owner)
	third := c.join(t)
	eventually(t, "another holder does too", func() bool { return c.holders("key") == 2 })
	c.kill(second)
	last := c.join(t)
	third.HandOver(t.Context())
	if c.kill(third); len(last.Held("key")) != 1 {
		t.Error("a node that left gracefully took the record with it")
	}
}
