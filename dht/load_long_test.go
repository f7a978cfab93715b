//go:build long

package dht

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// workload is a community in which keys are requested by Zipf's law with exponent 1.
type workload struct {
	nodes, keys int
	every       time.Duration // each node looks a key up this often, on average
	warmUp      time.Duration
	measured    time.Duration
	seed        uint64
}

type loadFigures struct {
	overMean, overLeast float64 // requests handled by the busiest node
	messages, hops      float64 // for each lookup
	lookups             int64
}

func (f loadFigures) String() string {
	return fmt.Sprintf("busiest/mean %.2f, busiest/least %.2f, %.1f requests and %.2f hops a lookup, %d lookups",
		f.overMean, f.overLeast, f.messages, f.hops, f.lookups)
}

// zipf returns a source of ranks from 0. The standard library's needs an exponent above 1.
func zipf(random *rand.Rand, ranks int) func() int {
	sums, total := make([]float64, ranks), 0.0
	for i := range sums {
		total += 1 / float64(i+1)
		sums[i] = total
	}
	return func() int { return sort.SearchFloat64s(sums, random.Float64()*total) }
}

// run counts every request that a node handles: routing, reading, and the pulls of caches.
func (w workload) run(t *testing.T, tune func(*tuning)) (f loadFigures) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(t, w.nodes, w.seed, nil)
		for _, m := range s.members {
			tune(&m.tuning)
		}
		var group sync.WaitGroup
		for k := range w.keys {
			owner := s.anyMember()
			group.Go(func() { put(t, owner.Node, fmt.Sprint("key ", k), "value") })
		}
		group.Wait()
		rank := zipf(s.random, w.keys)
		w.request(t, s, rank, w.warmUp)
		for _, m := range s.members {
			m.handled.Store(0)
		}
		lookups, hops := w.request(t, s, rank, w.measured)
		var loads []int64
		var total int64
		for _, m := range s.members {
			loads, total = append(loads, m.handled.Load()), total+m.handled.Load()
		}
		busiest := float64(slices.Max(loads))
		f = loadFigures{
			overMean: busiest * float64(w.nodes) / float64(total), overLeast: busiest / float64(slices.Min(loads)),
			messages: float64(total) / float64(lookups), hops: float64(hops) / float64(lookups), lookups: lookups,
		}
	})
	return f
}

func (w workload) request(t *testing.T, s *simulation, rank func() int, during time.Duration) (lookups, hops int64) {
	var group sync.WaitGroup
	var allHops, missed atomic.Int64
	s.settle()
	for end := time.Now().Add(during); time.Now().Before(end); lookups++ {
		m, key := s.anyMember(), fmt.Sprint("key ", rank())
		group.Go(func() {
			walk := m.newWalk(key)
			err := m.lookUp(t.Context(), walk)
			first := slices.IndexFunc(walk.answers, func(c *contact) bool { return c.reply.standing >= replica && len(c.reply.stamps) > 0 })
			if err != nil || first < 0 || len(m.Held(key)) != 1 {
				missed.Add(1)
				return
			}
			allHops.Add(int64(walk.answers[first].hops))
		})
		time.Sleep(w.every / time.Duration(w.nodes))
	}
	group.Wait()
	if missed.Load() > 0 {
		t.Errorf("%d of %d lookups did not find their record", missed.Load(), lookups)
	}
	return lookups, allHops.Load()
}

func TestLoadIsEvenUnderZipfsLaw(t *testing.T) {
	w := workload{nodes: 1000, keys: 2000, every: 4 * time.Second, warmUp: time.Minute, measured: 2 * time.Minute, seed: 1}
	t.Run("balanced", func(t *testing.T) {
		f := w.run(t, balanced)
		if t.Log(f); f.overMean > 1.5 {
			t.Errorf("the busiest node handles %.2f times the mean, want at most 1.5", f.overMean)
		}
	})
	t.Run("without balancing", func(t *testing.T) {
		f := w.run(t, func(u *tuning) { u.byLoad, u.caching = false, false })
		if t.Log(f); f.overMean < 3 {
			t.Errorf("the busiest node handles only %.2f times the mean, so the workload shows nothing", f.overMean)
		}
	})
}

func TestHopsGrowWithTheLogarithmOfSize(t *testing.T) {
	for _, nodes := range []int{10, 30, 100, 300, 1000} {
		w := workload{nodes: nodes, keys: 500, every: time.Duration(nodes) * 10 * time.Millisecond, measured: 30 * time.Second, seed: 2}
		f := w.run(t, func(u *tuning) { u.caching = false })
		if t.Logf("%4d nodes: %.2f hops and %.1f requests a lookup", nodes, f.hops, f.messages); f.hops > 3 {
			t.Errorf("%d nodes: %.2f hops", nodes, f.hops)
		}
	}
}
