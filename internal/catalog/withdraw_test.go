package catalog

import (
	"errors"
	"testing"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
)

func (h *home) fingerprintsHeld(key Key) []dht.Header { return h.node.Held(shard{key: key}.place("")) }

func TestAWithdrawalErasesCopiesWithoutACheck(t *testing.T) {
	c := newCommunity(t)
	owner, checker := c.join(), c.join()
	owner.publish(novels, "kept", "withdrawn")
	checker.expect("kept", "withdrawn")
	document := result.Hash([]byte("withdrawn"))
	must(t, checker.lib.CacheDownload(t.Context(), communityID, document, textOf("withdrawn"), 1<<20))
	_, err := checker.lib.Downloaded(t.Context(), communityID, document)
	must(t, err)

	owner.unpublish("withdrawn")
	c.eventually("the record, its index and the download are erased", func() bool {
		_, err = checker.lib.Downloaded(t.Context(), communityID, document)
		return errors.Is(err, library.ErrNotFound) && !checker.matches("withdrawn") && len(checker.fingerprintsHeld(novels)) == 1
	})
	owner.publish(novels, "withdrawn")
	checker.expect("kept", "withdrawn")
}

func TestAMemberWhoSleptThroughAWithdrawalCannotBringItBack(t *testing.T) {
	c := newCommunity(t)
	owner, sleeper, checker := c.join(), c.join(), c.join()
	owner.publish(novels, "withdrawn")
	stale, err := sleeper.node.Read(t.Context(), []dht.ID{sleeper.fingerprintsHeld(novels)[0].ID})
	must(t, err)
	sleeper.kill()
	owner.unpublish("withdrawn")
	owner.kill()
	if err := checker.check(&stale[0]); !errors.Is(err, errWithdrawn) {
		t.Errorf("played back, it got %v", err)
	}
	sleeper.start(checker)
	sleeper.node.HandOver(t.Context())
	checker.expect()
	c.eventually("the sleeper erases it too", func() bool { return len(sleeper.fingerprintsHeld(novels)) == 0 })
	if len(checker.fingerprintsHeld(novels)) > 0 {
		t.Error("it came back")
	}
}

func TestAMemberCannotWithdrawAColleaguesDocument(t *testing.T) {
	c := newCommunity(t)
	owner, rival, checker := c.join(), c.join(), c.join()
	owner.publish(novels, "novel")
	value := encodeWithdrawal([]dht.ID{owner.fingerprintsHeld(novels)[0].ID})
	_, err := rival.node.Put(t.Context(), manifestsKey, newName(value), value, forGood)
	must(t, err)
	checker.expect("novel")
}

func TestAFormerMembersDocumentsAreErased(t *testing.T) {
	c := newCommunity(t)
	former, checker, _ := c.join(), c.join(), c.join()
	former.publish(novels, "novel")
	checker.expect("novel")
	c.members.Delete(former.id)
	if checker.expect(); checker.matches("novel") {
		t.Error("it still matches")
	}
}
