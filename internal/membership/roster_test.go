package membership

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"pgregory.net/rapid"
)

func now() time.Time { return time.Unix(1_800_000_000, 0) }

// person is a name, from which a key follows.
type person string

func (p person) key() ed25519.PrivateKey {
	seed := sha256.Sum256([]byte(p))
	return ed25519.NewKeyFromSeed(seed[:])
}

func (p person) id() peer.ID { return must(memberID(public(p.key()))) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func foundedByAna() *Roster {
	return must(Found(person("ana").key(), "Letras", "ana", now()))
}

func with(r *Roster, statements ...[][]byte) *Roster {
	merged, _ := r.Merge(slices.Concat(statements...))
	return merged
}

func invite(r *Roster, by person, terms Terms) *Invitation {
	terms.Expires = now().Add(time.Hour)
	return must(r.Invite(by.key(), terms, []Door{{AddrInfo: peer.AddrInfo{ID: by.id()}, Admin: true}}))
}

func admission(r *Roster, by, newcomer person, admin bool) [][]byte {
	claim := invite(r, by, Terms{Uses: 1, Admin: admin}).Claim(newcomer.id(), string(newcomer))
	return must(r.Admit(by.key(), claim, newcomer.id(), now()))
}

// department has the administrators ana, its founder, and bia, and the member caio.
func department() *Roster {
	r := foundedByAna()
	return with(r, admission(r, "ana", "bia", true), admission(r, "ana", "caio", false))
}

// names lists the members, with a star for each administrator.
func names(r *Roster) string {
	var all []string
	for _, m := range r.Members() {
		if m.Admin {
			m.Name += "*"
		}
		all = append(all, m.Name)
	}
	return strings.Join(all, " ")
}

func wantMembers(t *testing.T, r *Roster, want string) {
	t.Helper()
	if got := names(r); got != want {
		t.Errorf("members are %q, want %q", got, want)
	}
}

func TestOnlyAdministratorsDecide(t *testing.T) {
	r, caio := department(), person("caio")
	_, inviting := r.Invite(caio.key(), Terms{Uses: 1}, nil)
	_, revoking := r.Revoke(caio.key(), person("bia").id())
	_, promoting := r.Promote(caio.key(), caio.id(), now())
	for _, err := range []error{inviting, revoking, promoting} {
		if !errors.Is(err, ErrNotAdmin) {
			t.Errorf("an ordinary member got %v", err)
		}
	}
	own, bias := r.standing[caio.id()][0].id, r.standing[person("bia").id()][0].id
	wantMembers(t, with(r, [][]byte{
		issue(caio.key(), claims{Issuer: own[:], Key: public(person("dora").key()), Name: "dora"}),
		issue(caio.key(), claims{Issuer: own[:], Target: bias[:]}),
		issue(caio.key(), claims{Issuer: bias[:], Key: public(caio.key()), Name: "caio", Admin: true}),
	}), "ana* bia* caio")
	wantMembers(t, with(r, must(r.Promote(person("bia").key(), caio.id(), now()))), "ana* bia* caio*")
}

func TestNothingCrossesBetweenCommunities(t *testing.T) {
	r, other := foundedByAna(), department()
	if _, added := r.Merge(other.Statements(nil)); len(added) > 0 {
		t.Errorf("%d statements of a namesake with the same founder were taken", len(added))
	}
	if _, err := Load(r.Community(), other.Statements(nil)); err == nil {
		t.Error("a roster loaded under another's id")
	}
}

func TestTheCommunityOutlivesTheFoundersLaptop(t *testing.T) {
	before, ana := department(), person("ana")
	r := with(before, must(before.Revoke(person("bia").key(), ana.id())))
	wantMembers(t, r, "bia* caio")
	wantMembers(t, with(r, admission(r, "bia", "dora", false)), "bia* caio dora")

	// Whoever holds the laptop acts on the old roster.
	wantMembers(t, with(r, admission(before, ana, "thief", true)), "bia* caio")
	wantMembers(t, with(r, must(before.Revoke(ana.key(), person("caio").id()))), "bia* caio")
	own := before.founding.id
	wantMembers(t, with(r, [][]byte{issue(ana.key(), claims{Issuer: own[:], Target: own[:]})}), "bia* caio")
	if got := with(r, must(before.Revoke(ana.key(), person("bia").id()))); got.Admits(ana.id()) {
		t.Error("the thief stayed by revoking the administrator who had revoked the laptop")
	}
	claim := invite(before, ana, Terms{Uses: 1}).Claim(person("dora").id(), "dora")
	if err := r.Check(claim, person("dora").id(), now()); !errors.Is(err, ErrWithdrawn) {
		t.Errorf("the laptop's invitation gave %v", err)
	}
}

func TestLeavingAndComingBack(t *testing.T) {
	r := department()
	r = with(r, r.Leave(person("ana").key()), r.Leave(person("caio").key()))
	wantMembers(t, r, "bia*")
	wantMembers(t, with(r, admission(r, "bia", "caio", false)), "bia* caio")
}

func TestRevocationCoversAPromotionAndCanBeProved(t *testing.T) {
	r, caio := department(), person("caio")
	r = with(r, must(r.Promote(person("bia").key(), caio.id(), now())))
	later := with(r, admission(r, "ana", "dora", false))
	later = with(later, must(later.Revoke(person("ana").key(), caio.id())))
	wantMembers(t, later, "ana* bia* dora")
	wantMembers(t, with(r, later.Notice(caio.id())), "ana* bia*")
}

func TestPaddingIsNotStored(t *testing.T) {
	r := foundedByAna()
	genuine := admission(r, "ana", "bia", false)[0]
	s := must(parseStatement(genuine))
	padded := encode(struct{ Body, Signature, Padding []byte }{s.Body, s.Signature, make([]byte, 1<<20)})
	if _, added := r.Merge([][]byte{padded}); len(added) != 1 || !bytes.Equal(added[0], genuine) {
		t.Error("the statement was not stored in its own form")
	}
}

// Each step is taken on any earlier roster, as by somebody who has been offline.
func TestMembersDoNotDependOnTheOrderOfNews(t *testing.T) {
	people := rapid.SampledFrom([]person{"ana", "bia", "caio", "dora", "eli"})
	rapid.Check(t, func(t *rapid.T) {
		views := []*Roster{department()}
		all := views[0].Statements(nil)
		for range rapid.IntRange(1, 8).Draw(t, "steps") {
			r, actor, subject := views[rapid.IntRange(0, len(views)-1).Draw(t, "view")], people.Draw(t, "actor"), people.Draw(t, "subject")
			var statements [][]byte
			switch act := rapid.IntRange(0, 3).Draw(t, "act"); {
			case act == 0:
				statements = r.Leave(actor.key())
			case act == 1:
				statements, _ = r.Revoke(actor.key(), subject.id())
			case act == 2:
				statements, _ = r.Promote(actor.key(), subject.id(), now())
			case r.Member(actor.id()).Admin:
				statements = admission(r, actor, subject, rapid.Bool().Draw(t, "admin"))
			}
			views, all = append(views, with(r, statements)), append(all, statements...)
		}
		want, got := with(views[0], all), views[0]
		for _, i := range rapid.Permutation(rangeOf(len(views))).Draw(t, "order") {
			got = with(got, views[i].Statements(nil))
		}
		if names(got) != names(want) || !slices.Equal(got.Hashes(), want.Hashes()) {
			t.Fatalf("%q one by one, %q at once", names(got), names(want))
		}
	})
}

func rangeOf(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func TestAChangedByteVoidsAStatementOrAContact(t *testing.T) {
	r := foundedByAna()
	statement, contact := admission(r, "ana", "bia", false)[0], Contact{}.Renew(person("ana").key(), nil, true, now())
	if c, err := ParseContact(contact); err != nil || c.ID != person("ana").id() || !c.Relay {
		t.Fatalf("the contact read as %+v, %v", c, err)
	}
	flipped := func(data []byte, i int) []byte {
		data = bytes.Clone(data)
		data[i] ^= 1
		return data
	}
	for i := range statement {
		if _, added := r.Merge([][]byte{flipped(statement, i)}); len(added) > 0 {
			t.Errorf("a statement passed with byte %d changed", i)
		}
	}
	for i := range contact {
		if _, err := ParseContact(flipped(contact, i)); err == nil {
			t.Errorf("a contact passed with byte %d changed", i)
		}
	}
}

func TestCleanNamesAreOneStableLine(t *testing.T) {
	if got := CleanName(" Ana\n\x1b[31m  Lúcia\u202e "); got != "Ana [31m Lúcia" {
		t.Errorf("got %q", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		name := CleanName(string(rapid.SliceOfN(rapid.Byte(), 0, 300).Draw(t, "bytes")))
		if r := must(Found(person("ana").key(), "Letras", name, now())); r.Members()[0].Name != name {
			t.Fatalf("%q became %q", name, r.Members()[0].Name)
		}
	})
}
