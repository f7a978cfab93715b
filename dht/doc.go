// Package dht keeps signed, expiring records among the members of a private community.
//
// A key holds many records: one for each owner and name, where a newer one replaces the
// older. Kademlia (go-libp2p-kad-dht) maintains the routing table, and the records travel on
// a protocol of their own, specified in docs/records.md. Each key is replicated to the
// members nearest to it, and any holder repairs it when members come and go.
//
// A lookup asks several members at once, prefers the quick and the less loaded, and ends as
// soon as enough of them have answered. Keys in demand are cached on the way to their replicas.
package dht
