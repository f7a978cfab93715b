package peer_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/peer"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

// colleagues are two members: an owner who stays online, and a checker whose traffic is tapped.
type colleagues struct {
	testing.TB
	owner     *engine.Engine
	checker   string // a home
	community library.Community
}

func (c *colleagues) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func newColleagues(tb testing.TB) *colleagues {
	c, ctx, home := &colleagues{TB: tb, checker: tb.TempDir()}, tb.Context(), tb.TempDir()
	c.must(testkit.Loopback(home))
	c.must(testkit.Loopback(c.checker))
	var err error
	c.owner, err = engine.Open(ctx, home)
	c.must(err)
	tb.Cleanup(func() { c.must(c.owner.Close()) })
	c.community, err = c.owner.CreateCommunity(ctx, "Letras", "Ana")
	c.must(err)
	token, err := c.owner.Invite(ctx, "", engine.InviteTerms{})
	c.must(err)
	c.tapped(func(checker *engine.Engine) {
		_, err := checker.Join(ctx, token, "Rui")
		c.must(err)
	})
	return c
}

// tapped runs the checker's peer for the time of one task, and returns its traffic from start to stop.
func (c *colleagues) tapped(task func(checker *engine.Engine)) (sent []byte, received int) {
	checker, err := engine.Open(c.Context(), c.checker)
	c.must(err)
	defer checker.Close()
	var tap peer.Tap
	ctx, stop := context.WithCancel(c.Context())
	defer stop()
	ready, served := make(chan struct{}), make(chan error, 1)
	go func() { served <- checker.Serve(ctx, tap.Options(), func(peer.Status) { close(ready) }) }()
	select {
	case <-ready:
	case err := <-served:
		c.Fatal(err)
	}
	task(checker)
	sent, received = tap.Traffic()
	stop()
	c.must(<-served)
	return sent, received
}

func (c *colleagues) publish(from *engine.Engine, path string) {
	_, err := from.Publish(c.Context(), engine.PublishRequest{Paths: []string{path}, Key: "a@b@c@d", Permission: true}, progress.Watcher{})
	c.must(err)
}

// check must find one source in the community, and compare its text.
func (c *colleagues) check(checker *engine.Engine, path string) {
	check, err := checker.Check(c.Context(), engine.CheckRequest{Paths: []string{path}, Search: result.Search{Key: "a@b"}}, progress.Watcher{})
	c.must(err)
	matches := check.Submissions[0].Matches
	if check.Incomplete() || len(matches) != 1 || check.Sources[matches[0].Source].Text == nil {
		c.Fatalf("got the stages %+v and %d matches", check.Stages, len(matches))
	}
}

// traces lists what sent holds of a text: its words, and its features, plain or keyed, as
// numbers of any usual form or as the steps that a record is made of.
func traces(sent []byte, text string, secret []byte) (words, features []string) {
	lower := bytes.ToLower(sent)
	for _, word := range strings.Fields(strings.ToLower(text)) {
		if word = strings.Trim(word, `.,;:"“”`); len(word) >= 5 && bytes.Contains(lower, []byte(word)) {
			words = append(words, word)
		}
	}
	plain := similarity.NewLexicon().Parse(text).Fingerprint()
	keyed, key := slices.Clone(plain), similarity.KeyedBy(secret)
	for i := range keyed {
		keyed[i] = key(keyed[i])
	}
	for _, set := range [][]similarity.Feature{plain, keyed} {
		slices.Sort(set)
		for i, f := range set {
			forms := [][]byte{
				binary.BigEndian.AppendUint32(nil, uint32(f)), binary.LittleEndian.AppendUint32(nil, uint32(f)),
				binary.AppendUvarint(nil, uint64(f)), fmt.Append(nil, uint32(f)), fmt.Appendf(nil, "%08x", uint32(f)),
			}
			if i >= 2 {
				forms = append(forms, binary.AppendUvarint(binary.AppendUvarint(nil, uint64(set[i-1]-set[i-2])), uint64(f-set[i-1])))
			}
			if slices.ContainsFunc(forms, func(form []byte) bool { return len(form) >= 4 && bytes.Contains(sent, form) }) {
				features = append(features, fmt.Sprint(f))
			}
		}
	}
	return words, features
}

func TestACheckSendsNothingOfTheCheckedWork(t *testing.T) {
	t.Parallel()
	sample := filepath.Join(testkit.Root(), "assets", "sample")
	path := filepath.Join(sample, "class", "Carla Exemplo.txt")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	// Four bytes of a signature or a digest equal some feature in a few runs of a thousand.
	// A leak, unlike chance, recurs in a community with other keys.
	var words, features []string
	for range 3 {
		c := newColleagues(t)
		c.publish(c.owner, filepath.Join(sample, "colleague"))
		sent, _ := c.tapped(func(checker *engine.Engine) { c.check(checker, path) })
		if !bytes.Contains(sent, []byte("/records/")) || !bytes.Contains(sent, []byte("/file/")) {
			t.Fatal("the tap missed part of the check")
		}
		if words, features = traces(sent, string(text)+" Carla", c.community.Secret); len(words)+len(features) > 0 {
			continue
		}
		t.Logf("no trace in %d bytes", len(sent))

		// The same search does find the title and the fingerprint once the work is published.
		sent, _ = c.tapped(func(checker *engine.Engine) { c.publish(checker, path) })
		if words, features = traces(sent, string(text)+" Carla", c.community.Secret); len(words) == 0 || len(features) < 50 {
			t.Errorf("publishing left only the words %q and %d features", words, len(features))
		}
		return
	}
	t.Errorf("the checker sent the words %q and the features %v", words, features)
}
