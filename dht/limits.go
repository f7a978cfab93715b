package dht

import (
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"golang.org/x/time/rate"
)

// What one member may ask of a node. An honest sync of 10,000 documents makes a few hundred
// requests, eight at a time.
const (
	requestsPerSecond = 200
	requestBurst      = 2000
	memberStreams     = 32
	// forgeryCost is how many requests a forged record counts as, since it costs a verification.
	forgeryCost = 10
)

// limits holds each member's quota of requests, so that a flood starves only its sender.
type limits struct {
	mu      sync.Mutex
	members map[peer.ID]*allowance
}

type allowance struct {
	requests *rate.Limiter
	streams  int
}

func newLimits() *limits { return &limits{members: map[peer.ID]*allowance{}} }

// enter admits one request, which must be followed by leave.
func (l *limits) enter(id peer.ID) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	member := l.members[id]
	if member == nil {
		member = &allowance{requests: rate.NewLimiter(requestsPerSecond, requestBurst)}
		l.members[id] = member
	}
	if member.streams >= memberStreams || !member.requests.Allow() {
		return false
	}
	member.streams++
	return true
}

func (l *limits) leave(id peer.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.members[id].streams--
}

func (l *limits) penalise(id peer.ID, verdicts []verdict) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, v := range verdicts {
		if member := l.members[id]; v == forged && member != nil {
			member.requests.ReserveN(time.Now(), forgeryCost)
		}
	}
}
