package membership

import (
	"crypto/ed25519"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/internal/message"
)

// ErrNotAdmin is returned to a member who tries what only administrators may do.
var ErrNotAdmin = message.New("not-administrator")

var errNotMember = message.New("not-a-member")

// authority returns the administrator's certificate that key holds.
func (r *Roster) authority(key ed25519.PrivateKey) (*statement, error) {
	id, err := memberID(public(key))
	if err != nil || !r.Member(id).Admin {
		return nil, ErrNotAdmin
	}
	return r.standing[id][0], nil
}

// Promote returns the statements that make a member an administrator.
func (r *Roster) Promote(key ed25519.PrivateKey, id peer.ID, now time.Time) ([][]byte, error) {
	issuer, err := r.authority(key)
	switch {
	case err != nil:
		return nil, err
	case !r.Admits(id):
		return nil, errNotMember
	case r.Member(id).Admin:
		return nil, nil
	}
	old := r.standing[id][0]
	return [][]byte{issue(key, claims{Issuer: issuer.id[:], Key: old.Key, Name: old.Name, Admin: true, Time: now.Unix()})}, nil
}

// Revoke returns the statements that remove a member, who may be the founder.
func (r *Roster) Revoke(key ed25519.PrivateKey, id peer.ID) ([][]byte, error) {
	issuer, err := r.authority(key)
	switch {
	case err != nil:
		return nil, err
	case !r.Admits(id):
		return nil, errNotMember
	case id == issuer.member:
		return nil, message.New("cannot-remove-yourself")
	}
	var revocations [][]byte
	for _, certificate := range r.standing[id] {
		revocations = append(revocations, r.revocation(key, issuer, certificate))
	}
	return revocations, nil
}

// Leave returns the statements by which the holder of key gives up their membership.
func (r *Roster) Leave(key ed25519.PrivateKey) [][]byte {
	var revocations [][]byte
	id, _ := memberID(public(key)) // a key of ours has the right length
	for _, certificate := range r.standing[id] {
		revocations = append(revocations, r.revocation(key, certificate, certificate))
	}
	return revocations
}

// revocation revokes target and keeps all that it is known to have signed.
func (r *Roster) revocation(key ed25519.PrivateKey, issuer, target *statement) []byte {
	c := claims{Issuer: issuer.id[:], Target: target.id[:]}
	for _, id := range r.Hashes() {
		if r.statements[id].issuer == target.id {
			c.Keep = append(c.Keep, id[:])
		}
	}
	return issue(key, c)
}

// Notice returns the statements that prove to a former member that they were removed.
func (r *Roster) Notice(id peer.ID) [][]byte {
	var notice [][]byte
	for _, s := range r.statements {
		if s.member != id {
			continue
		}
		for _, revocation := range slices.Concat(r.cuts[s.id], r.voiding(s, r.cuts)) {
			notice = append(notice, r.chain(revocation)...)
		}
	}
	return notice
}
