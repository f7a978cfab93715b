package dht

import (
	"context"
	"encoding/binary"
	"io"
	"slices"
	"time"

	kad "github.com/libp2p/go-libp2p-kad-dht"
	kbucket "github.com/libp2p/go-libp2p-kbucket"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/peerstore"
	"github.com/libp2p/go-libp2p/core/protocol"
	"github.com/multiformats/go-multiaddr"

	"github.com/peerdetect/peerdetect/internal/wire"
)

const (
	// stallTimeout is how long a stream may take over each chunk, which sets the slowest
	// link that is served at about 4 KB/s.
	stallTimeout = 8 * time.Second
	chunkBytes   = 32 << 10
	dialTimeout  = 6 * time.Second
)

// hostTransport carries the protocol over libp2p, one request a stream, and has Kademlia
// maintain the routing table.
type hostTransport struct {
	node     *Node
	host     host.Host
	protocol protocol.ID
	routing  *kad.IpfsDHT
	stall    time.Duration
}

func newHostTransport(n *Node) (*hostTransport, error) {
	c := n.config
	routing, err := kad.New(membersOnly{c.Host, c.Admit},
		kad.Mode(kad.ModeServer), kad.ProtocolPrefix(c.prefix()), kad.BucketSize(bucketSize),
		kad.DisableProviders(), kad.DisableValues(),
		kad.RoutingTableFilter(func(_ any, id peer.ID) bool { return c.Admit(id) }),
		kad.QueryFilter(func(_ any, info peer.AddrInfo) bool { return c.Admit(info.ID) }))
	if err != nil {
		return nil, err
	}
	return &hostTransport{node: n, host: c.Host, protocol: c.prefix() + recordsProtocol, routing: routing, stall: stallTimeout}, nil
}

// membersOnly is a host whose handlers turn outsiders away.
type membersOnly struct {
	host.Host
	admit func(peer.ID) bool
}

func (h membersOnly) SetStreamHandler(id protocol.ID, handler network.StreamHandler) {
	h.Host.SetStreamHandler(id, func(s network.Stream) {
		if !h.admit(s.Conn().RemotePeer()) {
			_ = s.Reset()
			return
		}
		handler(s)
	})
}

func (t *hostTransport) listen() {
	membersOnly{t.host, t.node.config.Admit}.SetStreamHandler(t.protocol, func(s network.Stream) {
		if !t.node.spawn(func(ctx context.Context) { t.serve(ctx, s) }) {
			_ = s.Reset()
		}
	})
}

func (t *hostTransport) close() error {
	t.host.RemoveStreamHandler(t.protocol)
	t.host.RemoveStreamHandler(t.node.config.prefix() + "/kad/1.0.0")
	return t.routing.Close()
}

func (t *hostTransport) serve(ctx context.Context, s network.Stream) {
	defer context.AfterFunc(ctx, func() { _ = s.Reset() })()
	p := &reply{busy: true}
	var err error
	if from := s.Conn().RemotePeer(); t.node.limits.enter(from) {
		defer t.node.limits.leave(from)
		p, err = t.answer(ctx, s)
	}
	if err != nil || t.send(s, p.marshal()) != nil {
		_ = s.Reset()
		return
	}
	_ = s.Close()
}

func (t *hostTransport) answer(ctx context.Context, s network.Stream) (*reply, error) {
	data, err := t.receive(s)
	if err != nil {
		return nil, err
	}
	q, err := unmarshalRequest(data)
	if err != nil {
		return nil, err
	}
	p, err := t.node.handle(ctx, s.Conn().RemotePeer(), q)
	for i := range p.nearer {
		p.nearer[i].addresses = t.addressesOf(p.nearer[i].id)
	}
	return p, err
}

func (t *hostTransport) call(ctx context.Context, to peer.ID, q *request) (*reply, error) {
	dialing, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	s, err := t.host.NewStream(dialing, to, t.protocol)
	if err != nil {
		if ctx.Err() == nil {
			t.routing.RoutingTable().RemovePeer(to)
		}
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = s.Reset() })()
	var data []byte
	if err = t.send(s, q.marshal()); err == nil {
		data, err = t.receive(s)
	}
	if err != nil {
		_ = s.Reset()
		return nil, err
	}
	_ = s.Close()
	p, err := unmarshalReply(data)
	if err != nil {
		return nil, err
	}
	t.learnAddresses(p.nearer)
	return p, nil
}

// send writes a message after its length, four bytes big-endian.
func (t *hostTransport) send(s network.Stream, message []byte) error {
	framed := append(binary.BigEndian.AppendUint32(make([]byte, 0, 4+len(message)), uint32(len(message))), message...)
	for chunk := range slices.Chunk(framed, chunkBytes) {
		_ = s.SetDeadline(time.Now().Add(t.stall)) // not every transport has deadlines
		if _, err := s.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}

// receive allocates as the bytes arrive, not as the length promises.
func (t *hostTransport) receive(s network.Stream) ([]byte, error) {
	var prefix [4]byte
	_ = s.SetDeadline(time.Now().Add(t.stall))
	if _, err := io.ReadFull(s, prefix[:]); err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(prefix[:])
	if size > maxMessage {
		return nil, wire.ErrMalformed
	}
	var message []byte
	for len(message) < int(size) {
		end := min(len(message)+chunkBytes, int(size))
		if end > cap(message) {
			message = slices.Grow(message, min(max(3*len(message), chunkBytes), int(size)-len(message)))
		}
		_ = s.SetDeadline(time.Now().Add(t.stall))
		if _, err := io.ReadFull(s, message[len(message):end]); err != nil {
			return nil, err
		}
		message = message[:end]
	}
	return message, nil
}

func (t *hostTransport) addressesOf(id peer.ID) [][]byte {
	var addresses [][]byte
	for _, address := range t.host.Peerstore().Addrs(id) {
		if raw := address.Bytes(); len(raw) <= maxAddress && len(addresses) < maxAddresses {
			addresses = append(addresses, raw)
		}
	}
	return addresses
}

func (t *hostTransport) learnAddresses(referrals []referral) {
	for _, f := range referrals {
		if f.id == t.host.ID() || t.connected(f.id) || !t.node.config.Admit(f.id) {
			continue
		}
		for _, raw := range f.addresses {
			if address, err := multiaddr.NewMultiaddrBytes(raw); err == nil {
				t.host.Peerstore().AddAddr(f.id, address, peerstore.TempAddrTTL)
			}
		}
	}
}

// known adds the connected members to the table's, which takes in a peer only after it has
// answered a probe: too late for a command that has just started.
func (t *hostTransport) known(key string) []peer.ID {
	ids := t.online()
	for _, id := range t.routing.RoutingTable().NearestPeers(kbucket.ConvertKey(key), bucketSize) {
		if !t.connected(id) && t.node.config.Admit(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (t *hostTransport) online() []peer.ID {
	return slices.DeleteFunc(t.host.Network().Peers(), func(id peer.ID) bool { return !t.node.config.Admit(id) })
}

func (t *hostTransport) connected(id peer.ID) bool {
	return t.host.Network().Connectedness(id) == network.Connected
}

func (t *hostTransport) meet(id peer.ID) {
	if id != t.host.ID() && t.node.config.Admit(id) {
		_, _ = t.routing.RoutingTable().TryAddPeer(id, true, true) // a full bucket is no fault
	}
}
