package peer

import (
	"context"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/peerstore"
	"github.com/libp2p/go-libp2p/p2p/discovery/mdns"
	"github.com/multiformats/go-multiaddr"
)

const (
	lanService     = "_peerdetect._udp"
	lanCheckPeriod = 2 * time.Second

	// A search reports each machine once and asks ever more rarely, so it starts afresh now and then.
	lanRestartPeriod = 5 * time.Minute
)

// searchLAN announces this host by multicast DNS and listens for others. The announcement
// holds the addresses of the moment it started, so it restarts when they change.
func (p *Peer) searchLAN(ctx context.Context) {
	for ctx.Err() == nil {
		announced, began := p.interfaceAddrs(), time.Now()
		service := mdns.NewMdnsService(p.host, lanService, lanNotifee{p})
		if err := service.Start(); err != nil {
			p.log.Debug("searching the local network", "error", err)
		}
		for pause(ctx, lanCheckPeriod) && time.Since(began) < lanRestartPeriod {
			if now := p.interfaceAddrs(); !slices.EqualFunc(announced, now, multiaddr.Multiaddr.Equal) {
				p.dropStranded(announced, now)
				break
			}
		}
		service.Close()
	}
}

func (p *Peer) interfaceAddrs() []multiaddr.Multiaddr {
	addrs, _ := p.host.Network().InterfaceListenAddresses() // none is an answer too
	return multiaddr.Unique(addrs)
}

// dropStranded closes the connections of a machine that has lost an address. They could look
// alive for a minute more, and QUIC does not say which address each of them used.
func (p *Peer) dropStranded(before, now []multiaddr.Multiaddr) {
	lost := func(addr multiaddr.Multiaddr) bool { return !multiaddr.Contains(now, addr) }
	if !slices.ContainsFunc(before, lost) {
		return
	}
	for _, conn := range p.host.Network().Conns() {
		if lost(conn.LocalMultiaddr()) {
			conn.Close()
		}
	}
}

func (p *Peer) stillSearchingLAN() bool {
	return p.settings.LAN && time.Since(p.started) < lanSearchTime
}

type lanNotifee struct{ *Peer }

// HandlePeerFound notes the addresses, which a join may need, and dials only members.
func (n lanNotifee) HandlePeerFound(found peer.AddrInfo) {
	n.host.Peerstore().AddAddrs(found.ID, found.Addrs, lanRestartPeriod+peerstore.TempAddrTTL)
	for _, c := range n.all() {
		// A dial under way began without these addresses, hence the second try.
		if c.talksTo(found.ID) && c.reach(c.ctx, found.ID) != nil {
			c.approach(found.ID, (*link).open)
		}
	}
}
