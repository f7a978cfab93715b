package peer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/similarity"
)

func TestOnlyPublishedFilesAreServedAndEachIsLogged(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	bia, open := ana.admit("bia"), ana.publish("open", true)
	bia.mustDownload(ana, open, "open")
	check(t, ana.lib.RemovePublications(t.Context(), must(ana.lib.Publications(t.Context(), ana.group))))
	for _, id := range []string{open, ana.keep("private"), ana.publish("fingerprints", false), strings.Repeat("0", 64)} {
		_, err := bia.download(ana, id)
		wantError(t, err, "does not share")
	}
	if log := must(ana.lib.AccessLog(t.Context(), ana.group)); len(log) != 1 || log[0].Name != "bia" || log[0].Title != "open" {
		t.Errorf("the log holds %+v", log)
	}
}

func TestADaysQuotaBindsOneMemberOnly(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	bia, caio, id := ana.admit("bia"), ana.admit("caio"), ana.publish("open", true)
	for member, age := range map[*user]time.Duration{bia: time.Hour, caio: 25 * time.Hour} {
		spent := library.Access{Time: time.Now().Add(-age), Member: member.id(), Bytes: bytesPerDay}
		must(ana.lib.LogAccess(t.Context(), ana.group, spent, library.Allowance{Files: 1, Bytes: bytesPerDay}))
	}
	_, err := bia.download(ana, id)
	wantError(t, err, "today's limit")
	caio.mustDownload(ana, id, "open")
}

func TestOneMembersStallsAndFloodsDoNotStopOthers(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	bia, caio, id := ana.admit("bia"), ana.admit("caio"), ana.publish("open", true)
	from, to, prefix := bia.peer().host, ana.info().ID, ana.community().prefix
	allowance := ana.community().link(from.ID()).quota

	for range 3 * filesAtOnce {
		s := must(from.NewStream(t.Context(), to, prefix+fileProtocol))
		defer reset(s)
		must(s.Write([]byte("half a request")))
	}
	eventually(t, "bia's slots taken", func() bool { return len(allowance.files) == filesAtOnce })
	caio.mustDownload(ana, id, "open")

	s := must(from.NewStream(t.Context(), to, prefix+helloProtocol))
	check(t, errors.Join(s.SetDeadline(time.Now().Add(messageTime/2)), binary.Write(s, binary.BigEndian, uint32(smallMessage+1))))
	if _, err := io.ReadAll(s); os.IsTimeout(err) {
		t.Error("the peer waited for an oversized message")
	}

	s, err := sayHello(t, from, ana, bia.community().proof(from.ID(), to))
	check(t, err)
	must(ask[hello](s, hello{}, largeMessage))
	if _, err := ask[hello](s, hello{news: news{Contacts: make([][]byte, signatureBurst+1)}}, largeMessage); err == nil {
		t.Error("a flood of news was taken")
	}

	allowance.streams.SetLimit(0) // so that the flood need not outrun the refill
	allowance.streams.SetBurst(10)
	for range 10 {
		if s, err := from.NewStream(t.Context(), to, prefix+probeProtocol); err == nil {
			_, _ = ask[bool](s, []uint16{}, smallMessage)
			reset(s)
		}
	}
	if !turnedAway(t, from, to, prefix+probeProtocol) {
		t.Error("a stream past the quota was answered")
	}
	caio.mustDownload(ana, id, "open")
}

func TestAnOwnerWhoIsAwayIsSaidToBe(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	bia, id, owner := ana.admit("bia"), ana.publish("open", true), ana.id()
	ana.Close()
	if _, err := bia.Download(t.Context(), bia.group, owner, id); !Unreachable(err) {
		t.Errorf("got %v", err)
	}
	bia.mustDownload(ana.again(), id, "open")
}

func TestANodeHoldsNoMoreThanItsDiskQuota(t *testing.T) {
	t.Parallel()
	node := newUser(t)
	check(t, node.home.Set("node.quota_mb", "1"))
	bia := node.found("Letras").admit("bia")
	features := make([]similarity.Feature, 10_000)
	for i := range features {
		features[i] = similarity.Feature(i * 200_000)
	}
	for i := range 40 {
		bia.publish(fmt.Sprint("thesis ", i), true, features...)
	}
	_, err := bia.Flush(t.Context(), bia.group)
	wantError(t, err, "no more room")
	offered, held := must(bia.Status(t.Context())).SharedBytes, must(node.Status(t.Context())).SharedBytes
	if offered < 1<<20 || held < int64(len(features)) || held > 1<<20 {
		t.Errorf("of %d bytes, the node holds %d", offered, held)
	}
}
