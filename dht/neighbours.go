package dht

import (
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
)

const (
	// faultMemory is how long a peer that failed is passed over.
	faultMemory = 30 * time.Second
	// reportMemory is how long a load figure is believed.
	reportMemory = 2 * loadWindow
	// firstRoundTrip is assumed until one has been measured.
	firstRoundTrip = 100 * time.Millisecond
	referrals      = 12
)

// neighbours remembers what exchanges have shown about other members.
type neighbours struct {
	now   func() time.Time
	mu    sync.Mutex
	peers map[peer.ID]*neighbour
	// typical follows the round trips of the quicker peers.
	typical time.Duration
	usual   float64 // follows the peers' loads, each for its capacity
	timed   int     // how many round trips have been measured
}

type neighbour struct {
	position  position
	report    report
	reported  time.Time
	roundTrip time.Duration // the last one, or how long an abandoned request had waited
	faulted   time.Time
	awaited   int       // requests under way
	silent    time.Time // since when none of them has ended
}

func newNeighbours(now func() time.Time) *neighbours {
	return &neighbours{now: now, peers: map[peer.ID]*neighbour{}}
}

func (s *neighbours) get(id peer.ID) *neighbour {
	b := s.peers[id]
	if b == nil {
		b = &neighbour{position: positionOf(string(id))}
		s.peers[id] = b
	}
	return b
}

func (s *neighbours) heard(id peer.ID, r report) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.get(id)
	b.report, b.reported = r, s.now()
	s.usual += (r.burden() - s.usual) / 32
}

// heardOf takes a report at second hand, unless the peer itself gave one lately.
func (s *neighbours) heardOf(f referral) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b, now := s.get(f.id), s.now(); f.hasReport && now.Sub(b.reported) > reportMemory/2 {
		b.report, b.reported = f.report, now.Add(-reportMemory/2)
	}
}

// asking notes the start of a request, and returns the function that notes its end.
func (s *neighbours) asking(id peer.ID, timed bool) func(answered bool) {
	if !timed {
		return func(bool) {}
	}
	start := time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.get(id)
	if b.awaited++; b.awaited == 1 {
		b.silent = start
	}
	return func(answered bool) {
		took := time.Since(start)
		s.mu.Lock()
		defer s.mu.Unlock()
		b.awaited, b.silent = b.awaited-1, time.Now()
		if !answered {
			b.roundTrip = max(b.roundTrip, took)
			return
		}
		b.roundTrip, s.timed = took, s.timed+1
		if s.typical == 0 {
			s.typical = min(took, firstRoundTrip)
		}
		// Capping each sample keeps a slow half of the peers from raising the estimate much.
		s.typical += (min(took, s.typical*5/4+time.Millisecond) - s.typical) / 4
	}
}

func (s *neighbours) failed(id peer.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.get(id).faulted = s.now()
}

func (s *neighbours) hasFaulted(id peer.ID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now().Sub(s.get(id).faulted) < faultMemory
}

// areStrangers reports whether too little has been measured to tell quick peers from slow.
func (s *neighbours) areStrangers() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.timed < 2*bucketSize
}

// overdue is how long a request may take before another peer is asked as well.
func (s *neighbours) overdue() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.overdueLocked()
}

func (s *neighbours) overdueLocked() time.Duration {
	if s.typical == 0 {
		return firstRoundTrip
	}
	return max(s.typical*2, 20*time.Millisecond)
}

// place returns the peers' distances to a key, without those that failed and are still away.
func (s *neighbours) place(ids []peer.ID, key position, connected func(peer.ID) bool) []placed {
	now := s.now()
	s.mu.Lock()
	defer s.mu.Unlock()
	all := make([]placed, 0, len(ids))
	for _, id := range ids {
		if b := s.get(id); b.faulted.IsZero() || now.Sub(b.faulted) >= faultMemory || connected(id) {
			all = append(all, placed{id, b.position.distance(key, b.report.capacity)})
		}
	}
	return all
}

func (s *neighbours) refer(near []placed, asker peer.ID) []referral {
	now := s.now()
	s.mu.Lock()
	defer s.mu.Unlock()
	all := make([]referral, 0, referrals)
	for _, p := range near {
		if b := s.get(p.id); p.id != asker && len(all) < referrals {
			all = append(all, referral{id: p.id, report: b.report, hasReport: now.Sub(b.reported) < reportMemory})
		}
	}
	return all
}

// burden describes a peer to a lookup that is choosing whom to ask.
type burden struct {
	slow, busy bool
	load       float64 // for its capacity; the usual one when unknown
}

func (r report) burden() float64 { return float64(r.load) / float64(r.capacity.weight()) }

func (s *neighbours) burden(id peer.ID) burden {
	now := s.now()
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.get(id)
	// Passing over peers that are only a little slower would put their load on the rest.
	found := burden{slow: b.roundTrip > 2*s.overdueLocked() || now.Sub(b.faulted) < faultMemory, load: s.usual}
	// One that has just turned slow looks idle, and would be preferred until its late answer came.
	found.slow = found.slow || b.awaited > 0 && time.Since(b.silent) > s.overdueLocked()
	if now.Sub(b.reported) < reportMemory {
		found.load = b.report.burden()
		found.busy = found.load > max(busyLoad, busyFactor*s.usual)
	}
	return found
}
