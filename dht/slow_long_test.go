//go:build long

package dht

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/protocol"
)

func TestSlowPeersInManyCommunities(t *testing.T) { measureSlowPeers(t, 40, 30) }

// lateHost answers the records protocol after a delay.
type lateHost struct {
	host.Host
	delay atomic.Int64
}

func (h *lateHost) SetStreamHandler(id protocol.ID, handler network.StreamHandler) {
	h.Host.SetStreamHandler(id, func(s network.Stream) {
		if strings.HasSuffix(string(id), recordsProtocol) {
			time.Sleep(time.Duration(h.delay.Load()))
		}
		handler(s)
	})
}

// BenchmarkSlowPeers times one community of 30 real hosts. Half of them turn slow without
// warning, after the askers have come to know them as quick.
func BenchmarkSlowPeers(b *testing.B) {
	const keys = 60
	var c campus
	hosts := make([]*lateHost, 30)
	for i := range hosts {
		hosts[i] = &lateHost{Host: newHost(b)}
		hosts[i].delay.Store(int64(simulatedDelay/2 + simulatedDelay*time.Duration(i*7%30)/30))
		c.joinOn(b, hosts[i])
	}
	eventually(b, "the nodes settle", func() bool {
		return !slices.ContainsFunc(c.nodes, func(n *Node) bool { return n.upkeep.standing(n.now(), true) != replica })
	})
	for k := range keys {
		put(b, c.nodes[k%30], fmt.Sprint(k), "value")
	}
	measure := func(askers []*Node, keys int, tune func(*tuning)) (took timings) {
		var mu sync.Mutex
		var group sync.WaitGroup
		for _, n := range askers {
			tune(&n.tuning)
			group.Go(func() {
				for k := range keys {
					key := fmt.Sprint(k)
					if len(n.Held(key)) > 0 {
						continue
					}
					began := time.Now()
					if records, err := n.Get(b.Context(), key); len(records) != 1 {
						b.Errorf("key %s was not found: %v", key, err)
					}
					mu.Lock()
					took = append(took, time.Since(began))
					mu.Unlock()
					_ = n.Drop(b.Context(), func(h Header) bool { return h.Key == key })
				}
			})
		}
		group.Wait()
		slices.Sort(took)
		return took
	}
	quick, quickSingly := measure(c.nodes[24:27], keys, balanced), measure(c.nodes[27:], keys/4, oneAtATime)
	for _, h := range hosts[:15] {
		h.delay.Add(int64(slowDelay))
	}
	slow, slowSingly := measure(c.nodes[24:27], keys, balanced), measure(c.nodes[27:], keys/4, oneAtATime)
	b.Logf("parallel: none slow: %v; half slow: %v", quick, slow)
	b.Logf("one at a time: none slow: %v; half slow: %v", quickSingly, slowSingly)
	b.ReportMetric(float64(slow.percentile(50))/float64(quick.percentile(50)), "slow/quick-median")
}
