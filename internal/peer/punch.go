package peer

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/libp2p/go-libp2p/core/event"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/p2p/protocol/holepunch"
	"github.com/libp2p/go-libp2p/p2p/protocol/identify"
	"github.com/multiformats/go-multiaddr"
)

// startPunching turns relayed connections into direct ones where the routers allow it. Left to
// itself, libp2p starts this service seconds after the host, and never tries again with a peer
// that connected before.
func (p *Peer) startPunching() error {
	identifier, ok := p.host.(interface{ IDService() identify.IDService })
	if !ok {
		return errors.New("the host has no identify service")
	}
	identified, err := p.host.EventBus().Subscribe(new(event.EvtPeerIdentificationCompleted))
	if err != nil {
		return err
	}
	service, err := holepunch.NewService(p.host, identifier.IDService(), p.punchAddrs)
	if err != nil {
		return errors.Join(err, identified.Close())
	}
	p.tasks.Spawn(func(ctx context.Context) {
		defer service.Close()
		defer identified.Close()
		for {
			select {
			case <-ctx.Done():
				return
			case e := <-identified.Out():
				p.noteSeen(e.(event.EvtPeerIdentificationCompleted))
			}
		}
	})
	return nil
}

// noteSeen keeps the public address at which a peer that this one dialled sees it.
func (p *Peer) noteSeen(e event.EvtPeerIdentificationCompleted) {
	seen := e.ObservedAddr
	if len(seen) > 1 && e.Conn.Stat().Direction == network.DirOutbound && !isRelayed(seen) && scopeOf(seen) == anywhere {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.seenAt[[2]int{seen[0].Code(), seen[1].Code()}] = seen
	}
}

func (p *Peer) punchAddrs() []multiaddr.Multiaddr {
	own := p.addrs()
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.AppendSeq(own, maps.Values(p.seenAt))
}
