package peer

import (
	"errors"
	"net/netip"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/network"
	rcmgr "github.com/libp2p/go-libp2p/p2p/host/resource-manager"
	byaddress "github.com/libp2p/go-libp2p/x/rate"
	"golang.org/x/time/rate"

	"github.com/peerdetect/peerdetect/internal/membership"
)

// What one member may ask of this peer. A check of a large class stays well below all of it.
const (
	streamsPerSecond = 200
	streamBurst      = 2000
	filesAtOnce      = 4
	filesPerDay      = 2000
	bytesPerDay      = 4 << 30

	// Each statement and contact in a hello costs the check of a signature.
	hellosAtOnce        = 2
	signaturesPerSecond = 500
	signatureBurst      = 2 * membership.MaxStatements
)

const (
	// A campus puts all its members behind one address; libp2p's default allows it 8.
	connectionsPerAddress = 256
	maxConnections        = 4 * connectionsPerAddress
	arrivalsPerSecond     = 20 // from one address, after a burst of connectionsPerAddress

	// The resource limits are those that libp2p gives a machine of this size, whatever the real one.
	budgetMemory = 2 << 30
	budgetFiles  = 2048
)

var errBusy = errors.New("the member is over its quota")

// quota is what remains of one member's allowances.
type quota struct {
	streams, signatures *rate.Limiter
	files, hellos       chan struct{} // a slot for each that is being answered
}

func newQuota() quota {
	return quota{
		streams: rate.NewLimiter(streamsPerSecond, streamBurst), signatures: rate.NewLimiter(signaturesPerSecond, signatureBurst),
		files: make(chan struct{}, filesAtOnce), hellos: make(chan struct{}, hellosAtOnce),
	}
}

func (q quota) allowNews(n news) error {
	if !q.signatures.AllowN(time.Now(), len(n.Statements)+len(n.Contacts)) {
		return errBusy
	}
	return nil
}

// newArrivalLimiter paces those who have shown no credentials. It goes by address, since an id
// costs nothing to make.
func newArrivalLimiter(exempt ...byaddress.PrefixLimit) *byaddress.Limiter {
	pace := byaddress.Limit{RPS: arrivalsPerSecond, Burst: connectionsPerAddress}
	return &byaddress.Limiter{NetworkPrefixLimits: exempt, SubnetRateLimiter: byaddress.SubnetLimiter{
		IPv4SubnetLimits: []byaddress.SubnetLimit{{PrefixLength: 32, Limit: pace}},
		IPv6SubnetLimits: []byaddress.SubnetLimit{{PrefixLength: 56, Limit: pace}},
	}}
}

func newResourceManager() (network.ResourceManager, error) {
	limits := rcmgr.DefaultLimits
	libp2p.SetDefaultServiceLimits(&limits)
	limits.SystemBaseLimit.Conns, limits.SystemBaseLimit.ConnsInbound = maxConnections, maxConnections-connectionsPerAddress
	limits.TransientBaseLimit.Conns, limits.TransientBaseLimit.ConnsInbound = connectionsPerAddress, connectionsPerAddress/2
	return rcmgr.NewResourceManager(rcmgr.NewFixedLimiter(limits.Scale(budgetMemory, budgetFiles)),
		rcmgr.WithMetricsDisabled(),
		rcmgr.WithLimitPerSubnet(
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: 32, ConnCount: connectionsPerAddress}},
			[]rcmgr.ConnLimitPerSubnet{{PrefixLength: 56, ConnCount: connectionsPerAddress}}),
		rcmgr.WithConnRateLimiters(newArrivalLimiter(byaddress.PrefixLimit{Prefix: netip.MustParsePrefix("127.0.0.0/8")})))
}
