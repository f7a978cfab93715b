package catalog

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/library/librarytest"
)

// backUp returns a stopped home with the identity and the data that h has now.
func (h *home) backUp() *home {
	spare := &home{c: h.c, key: h.key, id: h.id, path: filepath.Join(h.c.TempDir(), "library.db")}
	must(h.c, librarytest.Restore(h.c.Context(), h.lib, spare.path))
	h.c.Cleanup(spare.kill)
	return spare
}

func TestARestoredHomeWithdrawsNothingAndRevivesNothing(t *testing.T) {
	for _, first := range []string{"a colleague who knows", "nobody", "a colleague who slept"} {
		t.Run("it first meets "+first, func(t *testing.T) {
			c := newCommunity(t)
			owner, checker, sleeper := c.join(), c.join(), c.join()
			owner.publish(novels, "kept", "withdrawn")
			spare := owner.backUp()
			sleeper.kill()
			owner.unpublish("withdrawn")
			owner.publish(novels, "since")
			owner.kill()

			switch spare.start(); first {
			case "a colleague who knows":
				spare.connect(checker)
			case "a colleague who slept":
				checker.kill()
				sleeper.start(spare)
			}
			spare.publish(novels, "new")
			if checker.Catalog == nil {
				spare.kill()
				checker.start(sleeper)
				checker.expect("kept", "since", "new")
				spare.start(sleeper)
			}
			spare.connect(checker)
			spare.flush()
			checker.expect("kept", "since", "new")
			if len(spare.publications()) != 2 {
				t.Errorf("the spare serves %+v", spare.publications())
			}
			if held, err := spare.lib.HeldBack(t.Context(), communityID); err != nil || len(held) != 1 {
				t.Errorf("the spare's watched folder leaves out %v, want what was withdrawn: %v", held, err)
			}
			// The first release reads only the manifest.
			c.eventually("the manifest lists all", func() bool { spare.flush(); return len(spare.own().manifest.listed) == 3 })
			spare.expect("since")
			if seen, err := spare.lib.TwinSeen(t.Context(), communityID); err != nil || time.Since(seen) > time.Hour {
				t.Errorf("the twin was last seen at %v, %v", seen, err)
			}
			c.join().expect("kept", "since", "new")

			spare.unpublish("since")
			checker.expect("kept", "new")
		})
	}
}

func TestARestoredHomesFeedWaitsForAColleague(t *testing.T) {
	c := newCommunity(t)
	owner, checker := c.join(), c.join()
	spare := owner.backUp()
	owner.publish(novels, "kept", "withdrawn")
	must(c, owner.lib.HoldBackEverywhere(t.Context(), owner.publications()[1:]))
	owner.unpublish("withdrawn")
	owner.kill()

	spare.start()
	spare.publish(novels, "kept", "withdrawn", "new")
	if held := spare.fingerprintsHeld(novels); len(held) > 0 {
		t.Fatalf("alone, it has signed %d fingerprints", len(held))
	}
	// The manifest that a colleague could not hand over may be the one with the holds.
	unsigned, err := spare.withoutUnheardHolds(t.Context(), spare.publications(), Freshness{Reached: true, Gaps: true})
	if err != nil || len(unsigned) > 0 {
		t.Fatalf("after an answer with gaps, it would sign %d publications (%v)", len(unsigned), err)
	}
	spare.connect(checker)
	spare.flush()
	checker.expect("kept", "new")
}

func TestTwinsThatRunTogetherKeepEachOthersPublications(t *testing.T) {
	c := newCommunity(t)
	owner, checker := c.join(), c.join()
	owner.publish(novels, "old")
	spare := owner.backUp()
	owner.publish(novels, numbered("real", shardSize-1)...)
	spare.start()
	spare.publish(novels, "spare")
	spare.connect(checker)
	for _, h := range []*home{spare, owner, spare} {
		h.flush()
	}
	checker.expect(append(numbered("real", shardSize-1), "old", "spare")...)
	if len(owner.publications()) != shardSize || len(owner.publishedElsewhere()) != 1 {
		t.Errorf("the owner has %d publications, and %+v elsewhere", len(owner.publications()), owner.publishedElsewhere())
	}

	spare.publish(novels, "real 0")
	owner.flush()
	if len(owner.publications()) != shardSize || checker.sync("").Listed != shardSize+1 {
		t.Error("publishing the same again on the spare did not leave it as it was")
	}
}

func TestAWithdrawalMadeOfflineGoesOutLater(t *testing.T) {
	c := newCommunity(t)
	owner, checker := c.join(), c.join()
	owner.publish(novels, "kept", "unpublished", "removed")
	checker.expect("kept", "unpublished", "removed")
	owner.kill()
	owner.start()
	owner.unpublish("unpublished")
	removed, err := owner.lib.Document(t.Context(), owner.publications()[1].Document)
	must(t, err)
	must(t, owner.lib.RemoveDocuments(t.Context(), []library.Document{removed}))
	owner.kill()
	owner.start(checker)
	c.eventually("both are withdrawn", func() bool { return !checker.matches("unpublished") && !checker.matches("removed") })
	checker.expect("kept")
	if seen, err := owner.lib.TwinSeen(t.Context(), communityID); err != nil || seen.Unix() != 0 {
		t.Errorf("a twin was seen at %v, %v", seen, err)
	}
}
