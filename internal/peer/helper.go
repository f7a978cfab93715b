package peer

import (
	"context"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/internal/helper"
	"github.com/peerdetect/peerdetect/internal/web"
)

// A helper sends one web.Request on a stream, and the job's owner one web.Reply.
const leaseProtocol = "/lease/1.0.0"

func (p *Peer) help(ctx context.Context) {
	h := helper.Helper{Home: p.home, Library: p.lib, Log: p.log, Always: p.options.Helper, Communities: p.boards}
	h.Run(ctx)
}

// helping reports whether the helper is switched on in this process.
func (p *Peer) helping() bool {
	settings, _ := p.home.Settings() // the helper too takes unreadable settings for "off"
	return p.options.resident && (p.options.Helper || settings.Helper)
}

func (p *Peer) boards() []helper.Community {
	var boards []helper.Community
	for _, c := range p.all() {
		if c.standing() == nil {
			boards = append(boards, helper.Community{Name: c.name, Board: c.catalog.Node().Board(), NameOf: c.nameOf, Ask: c.askOwner})
		}
	}
	return boards
}

func (c *community) nameOf(id peer.ID) string { return c.roster().Member(id).Name }

func (c *community) askOwner(ctx context.Context, owner peer.ID, r web.Request) (web.Reply, error) {
	s, err := c.host.NewStream(ctx, owner, c.prefix+leaseProtocol)
	if err != nil {
		return web.Reply{}, err
	}
	defer s.Close()
	defer context.AfterFunc(ctx, func() { reset(s) })()
	return ask[web.Reply](s, r, smallMessage)
}
