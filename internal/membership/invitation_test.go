package membership

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/multiformats/go-multiaddr"
)

func TestAnInvitationAdmitsOnlyWhatItsTermsSay(t *testing.T) {
	r := department()
	invitation := invite(r, "ana", Terms{Uses: 2})
	present := func(newcomer person, at time.Time) error {
		statements, err := r.Admit(person("bia").key(), invitation.Claim(newcomer.id(), string(newcomer)), newcomer.id(), at)
		r = with(r, statements)
		return err
	}
	for i, step := range []struct {
		who  person
		at   time.Time
		want error
	}{
		{"dora", invitation.Expires, ErrExpired},
		{"dora", now(), nil},
		{"dora", invitation.Expires, nil}, // a join that was cut short, which costs no use
		{"eli", now(), nil},
		{"fabio", now(), ErrUsed},
	} {
		if err := present(step.who, step.at); !errors.Is(err, step.want) {
			t.Errorf("step %d gave %v, want %v", i, err, step.want)
		}
	}
	wantMembers(t, r, "ana* bia* caio dora eli")
	r = with(r, must(r.Revoke(person("ana").key(), person("dora").id())))
	if err := present("dora", now()); !errors.Is(err, ErrUsed) {
		t.Errorf("a removed member's old invitation gave %v", err)
	}
}

func TestAClaimIsGoodForOneMachineAndCommunity(t *testing.T) {
	r, dora := department(), person("dora")
	claim := invite(r, "ana", Terms{Uses: 1}).Claim(dora.id(), "dora")
	for _, err := range []error{
		r.Check(claim, person("eli").id(), now()), department().Check(claim, dora.id(), now()), r.Check(Claim{}, dora.id(), now()),
	} {
		if !errors.Is(err, ErrWithdrawn) {
			t.Errorf("got %v", err)
		}
	}
}

func TestTokensSurviveTheMail(t *testing.T) {
	r, address := department(), multiaddr.StringCast("/ip4/192.0.2.1/tcp/4001")
	invitation := invite(r, "ana", Terms{Uses: 1})
	invitation.Doors[0].Addrs = []multiaddr.Multiaddr{address}
	token := invitation.Token()
	broken := func(joint string) string { return regexp.MustCompile(`.{37}`).ReplaceAllString(token, "${0}"+joint) }
	for name, text := range map[string]string{
		"as printed":  token + "\n",
		"wrapped":     broken("\r\n"),
		"replied to":  "> " + broken("\n> "),
		"hyphenated":  broken("-\n\u00ad\u200b\u00a0"),
		"quoted":      "“" + token + "”.",
		"capitalised": "P" + token[1:],
		"long dash":   strings.Replace(token, "-", "–", 1),
		"in a letter": "Olá! Instale o PeerDetect 1.0 e cole:\n\npeerdetect community join " + broken("\n") + "\n\nabraços, Ana (ramal 1980)",
	} {
		got, err := ParseToken(text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		dora := person("dora").id()
		if got.Name != "Letras" || !got.Doors[0].Addrs[0].Equal(address) || r.Check(got.Claim(dora, "dora"), dora, now()) != nil {
			t.Errorf("%s: read as %+v", name, got)
		}
	}
}

func TestADamagedTokenSaysSo(t *testing.T) {
	token := invite(department(), "ana", Terms{Uses: 1}).Token()
	for i := len(tokenPrefix); i < len(token); i++ {
		other := "a"
		if token[i] == 'a' {
			other = "b"
		}
		for _, damaged := range []string{token[:i], token[:i] + other + token[i+1:]} {
			if _, err := ParseToken(damaged); !errors.Is(err, errDamagedToken) {
				t.Fatalf("damage at %d gave %v", i, err)
			}
		}
	}
	for text, want := range map[string]string{"": "not a PeerDetect invitation", "peerdetect2-abc": "newer version"} {
		if _, err := ParseToken(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
