package dht_test

import (
	"context"
	"fmt"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
)

func Example() {
	ctx := context.Background()
	var hosts [2]host.Host
	for i := range hosts {
		h, err := libp2p.New(libp2p.ListenAddrStrings("/ip4/127.0.0.1/tcp/0"))
		if err != nil {
			panic(err)
		}
		defer h.Close()
		hosts[i] = h
	}
	isMember := func(id peer.ID) bool { return id == hosts[0].ID() || id == hosts[1].ID() }
	var nodes [2]*dht.Node
	for i, h := range hosts {
		node, err := dht.New(ctx, dht.Config{Host: h, Community: "example", Admit: isMember})
		if err != nil {
			panic(err)
		}
		defer node.Close()
		nodes[i] = node
	}

	// The first member is alone, so it only keeps the record.
	if _, err := nodes[0].Put(ctx, "notices", "seminar", []byte("Friday at ten"), dht.Long); err != nil {
		panic(err)
	}
	if err := hosts[1].Connect(ctx, *host.InfoFromHost(hosts[0])); err != nil {
		panic(err)
	}
	records, err := nodes[1].Get(ctx, "notices")
	if err != nil {
		panic(err)
	}
	for _, record := range records {
		fmt.Printf("%s: %s\n", record.Name, record.Value)
	}
	// Output: seminar: Friday at ten
}
