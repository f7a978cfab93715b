package peer

import (
	"testing"

	"github.com/libp2p/go-libp2p/core/network"
)

func TestStatusSaysWhetherColleaguesCanCall(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	want := func(u *user, reach Reach) {
		t.Helper()
		if got := must(u.Status(t.Context())).Communities[0]; got.Reach != reach || got.Secret != nil {
			t.Errorf("got %+v, want %s", got, reach)
		}
	}
	want(ana, ReachUnknown)
	bia := ana.admit("bia")
	want(bia, ReachLocal)

	// A colleague who is connected and silent proves nothing; one who cannot call back does.
	asked := bia.community()
	asked.host.SetStreamHandler(asked.prefix+probeProtocol, reset)
	want(ana, ReachUnknown)
	asked.host.SetStreamHandler(asked.prefix+probeProtocol, func(s network.Stream) {
		defer s.Close()
		_, _ = readMessage[[]uint16](s, smallMessage)
		_ = writeMessage(s, false)
	})
	want(ana, ReachOutgoing)

	ana.Close()
	want(ana.again(), ReachStopped)
}
