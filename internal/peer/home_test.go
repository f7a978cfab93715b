package peer

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/catalog"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/localcall"
	"github.com/peerdetect/peerdetect/internal/membership"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

// user is a client of a home on loopback. Several on one folder behave as several processes.
type user struct {
	*Client
	t     *testing.T
	group string // the id of the community last founded or joined
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	if !testkit.Eventually(condition) {
		t.Fatal("never happened: " + what)
	}
}

func newUser(t *testing.T) *user { return userAt(t, t.TempDir()) }

func userAt(t *testing.T, dir string) *user {
	t.Helper()
	check(t, testkit.Loopback(dir))
	home := config.Home{Dir: dir}
	check(t, home.Set("check.meaning", "false")) // or the made-up fingerprints would be made again, with sketches
	lib := must(library.Open(t.Context(), home.Path(config.DatabaseFile)))
	t.Cleanup(func() { lib.Close() })
	return (&user{Client: NewClient(home, lib), t: t}).again()
}

// again returns another client of the same home.
func (u *user) again() *user {
	next := &user{Client: NewClient(u.home, u.lib), t: u.t, group: u.group}
	u.t.Cleanup(func() { next.Close() })
	return next
}

func (u *user) found(name string) *user {
	u.group = must(u.Create(u.t.Context(), name, "founder"))
	return u
}

func (u *user) token() string {
	return must(u.Invite(u.t.Context(), u.group, membership.Terms{Expires: time.Now().Add(time.Hour), Uses: 1}))
}

// admit returns a new member, whose peer runs.
func (u *user) admit(name string) *user {
	u.t.Helper()
	newcomer := newUser(u.t)
	var err error
	newcomer.group, err = newcomer.Join(u.t.Context(), u.token(), name)
	check(u.t, err)
	return newcomer
}

func (u *user) serve(options Options) (stop func()) {
	u.t.Helper()
	ctx, cancel := context.WithCancel(u.t.Context())
	ready, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- u.Serve(ctx, options, func(Status) { close(ready) }) }()
	select {
	case <-ready:
	case err := <-ended:
		u.t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		cancel()
		check(u.t, <-ended)
	})
	u.t.Cleanup(stop)
	return stop
}

func (u *user) peer() *Peer {
	if p, held := u.local.Held(); held {
		return p
	}
	_, err := localcall.Call[Status](u.t.Context(), u.local, "status", localcall.Repeatable, nothing{})
	check(u.t, err)
	p, _ := u.local.Held()
	return p
}

func (u *user) community() *community { return u.peer().running(u.group) }
func (u *user) id() string            { return u.peer().host.ID().String() }

// keep adds a file to the library and returns its id.
func (u *user) keep(content string) string {
	sum := sha256.Sum256([]byte(content))
	id := hex.EncodeToString(sum[:])
	must(u.lib.AddDocuments(u.t.Context(), []library.NewDocument{{
		Document: library.Document{Content: id, Title: content}, Original: []byte(content), Text: &result.Text{ID: id, Content: content},
	}}, false))
	return id
}

func (u *user) publish(content string, served bool, features ...similarity.Feature) string {
	f := catalog.Fingerprint{Document: u.keep(content), Title: content, Served: served, Features: features}
	check(u.t, u.lib.QueuePublications(u.t.Context(), []library.NewPublication{{
		Publication: library.Publication{Community: u.group, Document: f.Document, Key: "a@b@c@d", Served: served}, Value: must(f.Encode()),
	}}))
	return f.Document
}

func (u *user) download(owner *user, id string) (string, error) {
	data, err := u.Download(u.t.Context(), u.group, owner.id(), id)
	return string(data), err
}

func (u *user) mustDownload(owner *user, id, want string) {
	u.t.Helper()
	if got, err := u.download(owner, id); got != want {
		u.t.Errorf("downloaded %q, %v; want %q", got, err, want)
	}
}
