package dht

import (
	"context"
	"errors"

	"github.com/libp2p/go-libp2p/core/peer"
)

// handle answers one request from a member.
func (n *Node) handle(ctx context.Context, from peer.ID, q *request) (*reply, error) {
	n.demand.countRequest()
	n.neighbours.heard(from, q.sender)
	p := &reply{sender: n.report()}
	var err error
	switch q.op {
	case opFind:
		err = n.find(ctx, from, q, p)
	case opCompare:
		p.list(n.Held(q.key), q.digest)
	case opFetch:
		p.records, err = n.Read(ctx, batchOf(n.servable(q.ids)))
	case opStore:
		p.verdicts, err = n.accept(ctx, q.records)
		n.limits.penalise(from, p.verdicts)
	case opSurvey:
		for _, s := range q.survey {
			p.agreed = append(p.agreed, digestOf(n.Held(s.key)) == s.digest)
		}
	default:
		err = errors.New("dht: unknown operation")
	}
	return p, err
}

func (n *Node) report() report { return report{load: n.demand.load(), capacity: n.config.Capacity} }

func (n *Node) find(ctx context.Context, from peer.ID, q *request, p *reply) error {
	headers := n.Held(q.key)
	p.list(headers, q.digest)
	near := n.nearest(q.key)
	p.nearer = n.neighbours.refer(near, from)
	if n.rank(q.key, near) < replication {
		p.standing = n.upkeep.standing(n.now(), len(headers) > 0)
	} else if n.serveFromCache(q.key) {
		p.standing = cache
	}
	size := 0
	for _, header := range headers {
		size += header.Size + recordOverhead
	}
	if p.same || size > inlineBytes || p.standing == passerBy {
		return nil
	}
	var err error
	p.records, err = n.Read(ctx, idsOf(headers))
	return err
}

func (p *reply) list(headers []Header, theirs digest) {
	if p.same = digestOf(headers) == theirs; !p.same {
		p.stamps = stampsOf(headers)
	}
}

func stampsOf(headers []Header) []stamp {
	stamps := make([]stamp, len(headers))
	for i, header := range headers {
		stamps[i] = stamp{header.ID, header.Seq}
	}
	return stamps
}

func (n *Node) servable(ids []ID) []Header {
	var headers []Header
	for _, id := range ids {
		if header, ok := n.holdings.header(id); ok && n.isMember(header.Owner) {
			headers = append(headers, header)
		}
	}
	return headers
}

var errBusy = errors.New("dht: the peer is over its quota of requests")

// call sends a request and notes what the exchange shows about the peer.
func (n *Node) call(ctx context.Context, to peer.ID, q request) (*reply, error) {
	q.sender = n.report()
	timed := q.op == opFind || q.op == opCompare
	done := n.neighbours.asking(to, timed)
	p, err := n.transport.call(ctx, to, &q)
	if err == nil && p.busy {
		err = errBusy
	}
	done(err == nil)
	switch {
	case err == nil:
		n.neighbours.heard(to, p.sender)
	case ctx.Err() == nil:
		n.neighbours.failed(to)
	}
	return p, err
}
