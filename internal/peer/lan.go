package peer

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/core/peerstore"
	"github.com/libp2p/zeroconf/v2"
	"github.com/multiformats/go-multiaddr"
	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/peerdetect/peerdetect/internal/tasks"
)

// A peer announces itself by multicast DNS with a TXT record of its id and then its addresses.
// libp2p's own service is not used: it keeps old addresses for a minute, and on a machine
// without IPv6 it finds nobody and never closes.
const (
	lanService     = "_peerdetect._udp"
	lanAddrs       = 12 // what fits one packet
	lanCheckPeriod = 2 * time.Second

	// A search reports each machine once and asks ever more rarely, so it starts afresh now and then.
	lanRestartPeriod = 5 * time.Minute
)

// searchLAN announces this host and listens for others, anew whenever its addresses change.
func (p *Peer) searchLAN(ctx context.Context) {
	for ctx.Err() == nil {
		announced, search := p.interfaceAddrs(), tasks.New(ctx)
		search.Spawn(func(ctx context.Context) { p.announce(ctx, announced) })
		search.Spawn(func(ctx context.Context) { p.browse(ctx, zeroconf.IPv4) })
		search.Spawn(func(ctx context.Context) { p.browse(ctx, zeroconf.IPv6) })
		for began := time.Now(); tasks.Pause(ctx, lanCheckPeriod) && time.Since(began) < lanRestartPeriod; {
			if now := p.interfaceAddrs(); !slices.EqualFunc(announced, now, multiaddr.Multiaddr.Equal) {
				p.dropStranded(announced, now)
				break
			}
		}
		search.Stop()
	}
}

func (p *Peer) announce(ctx context.Context, addrs []multiaddr.Multiaddr) {
	text := []string{p.host.ID().String()}
	for _, addr := range addrs[:min(len(addrs), lanAddrs)] {
		text = append(text, addr.String())
	}
	// DNS wants a host and a port, which no reader uses. The machine's real name stays private.
	name := rand.Text()
	server, err := zeroconf.RegisterProxy(name, lanService, "local", 1, name, []string{"127.0.0.1"}, text, nil)
	if err != nil {
		p.log.Debug("announcing on the local network", "error", err)
		return
	}
	<-ctx.Done()
	server.Shutdown()
}

func (p *Peer) browse(ctx context.Context, traffic zeroconf.IPType) {
	entries, done := make(chan *zeroconf.ServiceEntry), make(chan struct{})
	var reader sync.WaitGroup
	reader.Go(func() {
		for {
			select {
			case entry, open := <-entries:
				if !open {
					return
				}
				p.found(entry.Text)
			case <-done: // a search that could not start leaves entries open
				return
			}
		}
	})
	if err := zeroconf.Browse(ctx, lanService, "local", entries, zeroconf.SelectIPTraffic(traffic)); err != nil {
		p.log.Debug("searching the local network", "error", err)
	}
	close(done)
	reader.Wait()
}

// found notes a machine's addresses, which a join may need, and dials it only if it is a member.
func (p *Peer) found(text []string) {
	if len(text) == 0 || len(text) > 1+lanAddrs {
		return
	}
	id, err := peer.Decode(text[0])
	if err != nil || id == p.host.ID() {
		return
	}
	for _, field := range text[1:] {
		if addr, err := multiaddr.NewMultiaddr(field); err == nil && manet.IsThinWaist(addr) {
			p.host.Peerstore().AddAddr(id, addr, lanRestartPeriod+peerstore.TempAddrTTL)
		}
	}
	for _, c := range p.all() {
		if c.talksTo(id) {
			c.Spawn(func(ctx context.Context) {
				// A dial under way began without these addresses; libp2p adds them to it.
				if p.dial(ctx, peer.AddrInfo{ID: id}, nil) == nil && c.reach(ctx, id) != nil {
					c.approach(id, (*link).open)
				}
			})
		}
	}
}

// interfaceAddrs lists what the host listens on at this moment, the farthest-reaching first.
func (p *Peer) interfaceAddrs() []multiaddr.Multiaddr {
	var addrs []multiaddr.Multiaddr
	interfaces, _ := manet.InterfaceMultiaddrs() // none is an answer too
	for _, listening := range p.host.Network().ListenAddresses() {
		resolved, _ := manet.ResolveUnspecifiedAddress(listening, interfaces)
		addrs = append(addrs, resolved...)
	}
	return dialable(addrs)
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
