package peer

import (
	"testing"
	"time"

	manet "github.com/multiformats/go-multiaddr/net"
)

func TestRivalsForOneInvitation(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	token, outcomes := ana.token(), make(chan error)
	for _, rival := range []*user{newUser(t), newUser(t), newUser(t)} {
		go func() {
			_, err := rival.Join(t.Context(), token, "rival")
			outcomes <- err
		}()
	}
	for range 3 {
		if err := <-outcomes; err != nil {
			wantError(t, err, "already been used")
		}
	}
	if members := must(ana.Members(t.Context(), ana.group)); len(members) != 2 {
		t.Errorf("members: %+v", members)
	}
}

func TestAFrozenInviterFailsPlainlyAndCostsNoInvitation(t *testing.T) {
	t.Parallel()
	ana, bia := newUser(t).found("Letras"), newUser(t)
	token, address := ana.token(), ana.info().Addrs[0]
	ana.Close()
	frozen := must(manet.Listen(address)) // takes connections and says nothing
	began := time.Now()
	_, err := bia.Join(t.Context(), token, "bia")
	wantError(t, err, "cannot be reached")
	if took := time.Since(began); took > 4*dialTimeout {
		t.Errorf("it took %v", took)
	}
	frozen.Close()
	ana.again().serve(Options{})
	_, err = bia.Join(t.Context(), token, "bia")
	check(t, err)
}

func TestAnotherAdministratorAdmitsWhileTheInviterIsAway(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	bia := ana.admit("bia")
	must(ana.Promote(t.Context(), ana.group, bia.id()))
	token := ana.token()
	ana.Close()
	_, err := newUser(t).Join(t.Context(), token, "caio")
	check(t, err)
	if members := must(ana.again().Members(t.Context(), ana.group)); len(members) != 3 {
		t.Errorf("members: %+v", members)
	}
}

func TestMembersRememberEachOtherWithoutTheFounder(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	bia := ana.admit("bia")
	id := bia.publish("open", true)
	bia.Close()
	caio := ana.admit("caio") // whom bia has never heard of
	ana.Close()
	caio.Close()
	caio.again().mustDownload(bia.again(), id, "open")
}
