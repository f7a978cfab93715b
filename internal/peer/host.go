package peer

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/p2p/net/connmgr"
	"github.com/libp2p/go-libp2p/p2p/net/swarm"
	quic "github.com/libp2p/go-libp2p/p2p/transport/quic"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"
	"github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/peerdetect/peerdetect/internal/tasks"
)

const (
	dialTimeout = 5 * time.Second
	relayDelay  = 500 * time.Millisecond // the head start of direct addresses

	// outsiderTime is how long a peer that is not a member stays connected: enough to join.
	outsiderTime = time.Minute
)

// startHost starts the host unless it runs already.
func (p *Peer) startHost() (err error) {
	p.changing.Lock()
	defer p.changing.Unlock()
	if p.host != nil {
		return nil
	}
	if p.settings, err = p.home.Settings(); err != nil {
		return err
	}
	if p.identity, err = loadIdentity(p.home); err != nil {
		return err
	}
	addrs, err := listenAddrs(p.home, p.settings.Listen)
	if err != nil {
		return err
	}
	h, err := p.newHost()
	if err != nil {
		return err
	}
	if err := h.Network().Listen(addrs...); err != nil {
		return errors.Join(cannotListen(err), h.Close())
	}
	if p.options.Relay {
		if err := p.startRelay(h); err != nil {
			return errors.Join(err, h.Close())
		}
	}
	p.host, p.started = h, time.Now()
	if err := p.startPunching(); err != nil {
		p.log.Warn("no hole punching", "error", err)
	}
	p.tasks.Spawn(p.dropOutsiders)
	if p.settings.LAN {
		p.tasks.Spawn(p.searchLAN)
	}
	p.log.Info("listening", "id", h.ID().String(), "addresses", p.addrs(), "relay", p.options.Relay, "helper", p.options.Helper)
	return nil
}

func (p *Peer) newHost() (host.Host, error) {
	// quic-go would otherwise advise a professor, on every command, to tune the kernel.
	if err := os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true"); err != nil {
		return nil, err
	}
	key, err := crypto.UnmarshalEd25519PrivateKey(p.identity)
	if err != nil {
		return nil, err
	}
	resources, err := newResourceManager()
	if err != nil {
		return nil, err
	}
	// A relay holds a connection to every member, and libp2p's default trims them to 160.
	connections, err := connmgr.NewConnManager(2*connectionsPerAddress, 3*connectionsPerAddress)
	if err != nil {
		return nil, err
	}
	options := []libp2p.Option{
		libp2p.Identity(key), libp2p.UserAgent("peerdetect"),
		libp2p.ResourceManager(&hostGate{ResourceManager: resources, knows: p.knows}), libp2p.ConnectionManager(connections),
		libp2p.Transport(tcp.NewTCPTransport), libp2p.Transport(quic.NewTransport),
		libp2p.NoListenAddrs, libp2p.EnableRelay(), libp2p.SwarmOpts(swarm.WithDialRanker(directFirst)),
		libp2p.Ping(false), libp2p.DisableMetrics(),
		// Most colleagues are asleep most of the time, which says nothing about UDP or IPv6.
		libp2p.UDPBlackHoleSuccessCounter(nil), libp2p.IPv6BlackHoleSuccessCounter(nil),
	}
	if p.settings.LAN {
		options = append(options, libp2p.NATPortMap())
	}
	return libp2p.New(append(options, p.options.hostOptions...)...)
}

// directFirst delays relays even behind private addresses, which libp2p does not: a campus
// network is private, and should not send its traffic the long way round.
func directFirst(addrs []multiaddr.Multiaddr) []network.AddrDelay {
	ranked := swarm.DefaultDialRanker(addrs)
	for i := range ranked {
		if isRelayed(ranked[i].Addr) {
			ranked[i].Delay = relayDelay
		}
	}
	return ranked
}

func isRelayed(addr multiaddr.Multiaddr) bool { return has(addr, multiaddr.P_CIRCUIT) }

// addrs lists where this host may be dialled, the farthest-reaching first.
func (p *Peer) addrs() []multiaddr.Multiaddr {
	addrs := append(p.interfaceAddrs(), p.host.Addrs()...) // the host's own list is up to 5 s old
	for _, announced := range p.settings.Announce {
		addrs = append(addrs, multiaddr.StringCast(announced))
	}
	return dialable(addrs)
}

func dialable(addrs []multiaddr.Multiaddr) []multiaddr.Multiaddr {
	addrs = slices.DeleteFunc(multiaddr.Unique(addrs), func(addr multiaddr.Multiaddr) bool {
		return isRelayed(addr) || manet.IsIP6LinkLocal(addr)
	})
	slices.SortStableFunc(addrs, func(a, b multiaddr.Multiaddr) int { return cmp.Compare(scopeOf(b), scopeOf(a)) })
	return addrs
}

// scope says from how far an address can be dialled.
type scope int

const (
	nowhere scope = iota
	thisMachine
	localNetwork
	anywhere
)

func scopeOf(addr multiaddr.Multiaddr) scope {
	switch {
	case manet.IsIPLoopback(addr):
		return thisMachine
	case manet.IsPrivateAddr(addr):
		return localNetwork
	}
	return anywhere
}

func (p *Peer) dropOutsiders(ctx context.Context) {
	for tasks.Pause(ctx, outsiderTime/4) {
		for _, conn := range p.host.Network().Conns() {
			if time.Since(conn.Stat().Opened) > outsiderTime && !p.knows(conn.RemotePeer()) {
				conn.Close()
			}
		}
	}
}
