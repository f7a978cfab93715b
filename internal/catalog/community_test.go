package catalog

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p"
	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/host"
	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/libp2p/go-libp2p/p2p/net/conngater"
	"github.com/libp2p/go-libp2p/p2p/transport/tcp"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/meaning/sketch"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

const communityID = "test"

// community is a set of homes, each with a real host on the loopback address and a real
// database, under a clock that a test can move.
type community struct {
	testing.TB
	homes   []*home
	members sync.Map
	ahead   atomic.Int64
	quota   int64
}

type home struct {
	sketcher atomic.Pointer[sketch.Sketcher]
	*Catalog // nil while stopped
	c        *community
	key      crypto.PrivKey
	id       peer.ID
	path     string
	lib      *library.Library
	host     host.Host
	gate     *conngater.BasicConnectionGater
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (c *community) eventually(what string, condition func() bool) {
	c.Helper()
	if !testkit.Eventually(condition) {
		c.Fatal("never happened: " + what)
	}
}

func (c *community) pass(d time.Duration) { c.ahead.Add(int64(d)) }

func (c *community) running() []*home {
	return slices.DeleteFunc(slices.Clone(c.homes), func(h *home) bool { return h.Catalog == nil })
}

// join starts a new home, connected to all that run.
func (c *community) join() *home {
	key, _, err := crypto.GenerateEd25519Key(nil)
	must(c, err)
	h := &home{c: c, key: key, path: filepath.Join(c.TempDir(), "library.db")}
	h.id, err = peer.IDFromPrivateKey(key)
	must(c, err)
	c.members.Store(h.id, true)
	c.homes = append(c.homes, h)
	c.Cleanup(h.kill)
	h.start(c.running()...)
	return h
}

// start runs a home, connected to these others.
func (h *home) start(others ...*home) {
	c := h.c
	var err error
	h.lib, err = library.Open(c.Context(), h.path)
	must(c, err)
	must(c, h.lib.SaveRoster(c.Context(), library.Community{ID: communityID, Secret: []byte{1}}, nil, nil))
	h.gate, err = conngater.NewBasicConnectionGater(nil)
	must(c, err)
	h.host, err = libp2p.New(libp2p.Identity(h.key), libp2p.ListenAddrStrings("/ip4/127.0.0.1/tcp/0"),
		libp2p.Transport(tcp.NewTCPTransport), libp2p.DisableMetrics(), libp2p.ConnectionGater(h.gate))
	must(c, err)
	h.Catalog, err = Open(c.Context(), h.lib, dht.Config{
		Host: h.host, Community: communityID, Quota: c.quota,
		Admit: func(id peer.ID) bool { _, member := c.members.Load(id); return member },
		Now:   func() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) },
	}, func() (*sketch.Sketcher, func()) { return h.sketcher.Load(), func() {} }, slog.New(slog.DiscardHandler))
	must(c, err)
	h.connect(others...)
}

// connect does what the peer does for members whom it can dial.
func (h *home) connect(others ...*home) {
	for _, other := range others {
		h.c.eventually("two homes connect", func() bool {
			return h.host.Connect(network.WithForceDirectDial(h.c.Context(), "no back-off"), *host.InfoFromHost(other.host)) == nil &&
				other.host.Network().Connectedness(h.id) == network.Connected
		})
		h.Meet(other.id)
		other.Meet(h.id)
	}
}

// partition cuts the network between two sides, until the function that it returns heals it.
func (c *community) partition(left, right []*home) (heal func()) {
	for _, a := range left {
		for _, b := range right {
			must(c, errors.Join(a.gate.BlockPeer(b.id), b.gate.BlockPeer(a.id), a.host.Network().ClosePeer(b.id), b.host.Network().ClosePeer(a.id)))
		}
	}
	return func() {
		for _, a := range left {
			for _, b := range right {
				must(c, errors.Join(a.gate.UnblockPeer(b.id), b.gate.UnblockPeer(a.id)))
			}
			a.connect(right...)
		}
	}
}

// kill stops a home without handing anything over.
func (h *home) kill() {
	if h.Catalog != nil {
		must(h.c, errors.Join(h.host.Close(), h.Close(), h.lib.Close()))
		h.Catalog = nil
	}
}

// queue adds documents with made-up features to the library, for the next flush.
func (h *home) queue(key Key, titles ...string) {
	var documents []library.NewDocument
	var publications []library.NewPublication
	for _, title := range titles {
		f := Fingerprint{Document: result.Hash([]byte(title)), Title: title, Served: true, Features: featuresOf(title)}
		value, err := f.Encode()
		must(h.c, err)
		documents = append(documents, library.NewDocument{
			Document: library.Document{Content: f.Document}, Original: []byte(title), Text: textOf(title),
		})
		publications = append(publications, library.NewPublication{
			Value: value, Publication: library.Publication{Community: communityID, Document: f.Document, Key: string(key), Title: title, Served: true},
		})
	}
	_, err := h.lib.AddDocuments(h.c.Context(), documents, false)
	must(h.c, err)
	must(h.c, h.lib.QueuePublications(h.c.Context(), publications))
}

func textOf(title string) *result.Text { return result.NewText("", title, nil, nil) }

func featuresOf(title string) []similarity.Feature {
	random, features := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(title)))), make([]similarity.Feature, 250)
	for i := range features {
		features[i] = similarity.Feature(random.Uint32())
	}
	slices.Sort(features)
	return slices.Compact(features)
}

func numbered(title string, count int) []string {
	titles := make([]string, count)
	for i := range titles {
		titles[i] = fmt.Sprint(title, " ", i)
	}
	return titles
}

func (h *home) flush() int {
	h.c.Helper()
	delivery, err := h.Flush(h.c.Context())
	must(h.c, err)
	return delivery.Replicas
}

func (h *home) publish(key Key, titles ...string) int {
	h.c.Helper()
	h.queue(key, titles...)
	return h.flush()
}

func (h *home) publications() []library.Publication {
	all, err := h.lib.Publications(h.c.Context(), communityID)
	must(h.c, err)
	return all
}

func (h *home) unpublish(title string) {
	all := append(h.publications(), h.publishedElsewhere()...)
	must(h.c, h.lib.RemovePublications(h.c.Context(), slices.DeleteFunc(all, func(p library.Publication) bool { return p.Title != title })))
	h.flush()
}

func (h *home) publishedElsewhere() []library.Publication {
	all, err := h.lib.PublicationsElsewhere(h.c.Context(), communityID)
	must(h.c, err)
	return all
}

func (h *home) sync(prefix Key) Coverage {
	h.c.Helper()
	coverage, err := h.Sync(h.c.Context(), prefix)
	must(h.c, err)
	return coverage
}

// matches reports whether a search of the index, as it stands, finds a document.
func (h *home) matches(title string) bool {
	index, err := h.lib.Index(h.c.Context(), communityID)
	must(h.c, err)
	defer index.Close()
	lists, err := index.Lookup(featuresOf(title))
	must(h.c, err)
	return !slices.ContainsFunc(lists, func(documents []uint32) bool { return len(documents) == 0 })
}

// expect syncs the whole community, which must give exactly these documents.
func (h *home) expect(titles ...string) {
	h.c.Helper()
	if coverage := h.sync(""); !coverage.Complete() || coverage.Listed != len(titles) {
		h.c.Fatalf("got %+v, want all of %d documents", coverage, len(titles))
	}
	for _, title := range titles {
		if !h.matches(title) {
			h.c.Fatalf("%s is not in the index", title)
		}
	}
}
