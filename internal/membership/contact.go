package membership

import (
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"
	"github.com/multiformats/go-multiaddr"
)

const (
	maxAddrs       = 24
	maxContactSize = 4 << 10
)

// Contact says where a member can be reached. The member signs it, so others can pass it on.
type Contact struct {
	peer.AddrInfo
	Relay    bool  // the member passes on other members' connections
	Sequence int64 // the higher replaces the lower
	Hash     Hash
	Raw      []byte
}

type contactBody struct {
	Key      []byte
	Sequence int64
	Relay    bool
	Addrs    [][]byte
}

// Renew returns the signed contact that follows c, or nil when c already says the same.
func (c Contact) Renew(key ed25519.PrivateKey, addrs []multiaddr.Multiaddr, relay bool, now time.Time) []byte {
	addrs = addrs[:min(len(addrs), maxAddrs)]
	if c.Raw != nil && c.Relay == relay && slices.EqualFunc(c.Addrs, addrs, multiaddr.Multiaddr.Equal) {
		return nil
	}
	body := contactBody{Key: public(key), Sequence: max(c.Sequence+1, now.UnixMilli()), Relay: relay, Addrs: packAddrs(addrs)}
	return encode(sign(key, contactLabel, encode(body)))
}

// ParseContact reads a signed contact and verifies it.
func ParseContact(raw []byte) (Contact, error) {
	var (
		outer signed
		body  contactBody
	)
	if len(raw) > maxContactSize || errors.Join(decode(raw, &outer), decode(outer.Body, &body)) != nil ||
		!outer.verify(body.Key, contactLabel) {
		return Contact{}, errMalformed
	}
	id, err := memberID(body.Key)
	return Contact{
		AddrInfo: peer.AddrInfo{ID: id, Addrs: unpackAddrs(body.Addrs)},
		Relay:    body.Relay, Sequence: body.Sequence, Hash: sha256.Sum256(outer.Body), Raw: raw,
	}, err
}
