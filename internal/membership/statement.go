// Package membership decides who belongs to a community. It holds certificates,
// revocations, invitations and members' signed addresses, and does no I/O.
package membership

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/asn1"
	"errors"
	"strings"
	"unicode"

	"github.com/libp2p/go-libp2p/core/crypto"
	"github.com/libp2p/go-libp2p/core/peer"
)

// Every signature covers one of these labels followed by the DER body, so that nothing
// signed for one purpose passes for another.
const (
	statementLabel  = "peerdetect statement 1\x00"
	invitationLabel = "peerdetect invitation 1\x00"
	claimLabel      = "peerdetect claim 1\x00"
	contactLabel    = "peerdetect contact 1\x00"
)

const maxNameLength = 100 // characters

var errMalformed = errors.New("malformed membership data")

// Hash names a statement or a contact: the SHA-256 of its body.
type Hash [sha256.Size]byte

// signed is the outer form of statements, invitations and contacts.
type signed struct{ Body, Signature []byte }

// claims is the body of a statement: a certificate when Key is set, else a revocation.
type claims struct {
	Issuer []byte // the signer's certificate; empty in the founder's, which signs itself

	Key        []byte // the member's Ed25519 key
	Name       string `asn1:"utf8"`
	Admin      bool
	Time       int64
	Invitation []byte // the key of the invitation used; random in the founder's certificate
	Community  string `asn1:"utf8"` // the community's name, in the founder's certificate

	Target []byte   // the certificate that is revoked
	Keep   [][]byte // what the target signed before, and stays in force
}

// statement is a parsed certificate or revocation.
type statement struct {
	claims
	signed
	id             Hash
	issuer, target Hash
	member         peer.ID // of a certificate
	raw            []byte
}

func (s *statement) isCertificate() bool { return len(s.Key) > 0 }
func (s *statement) isFounding() bool    { return len(s.Issuer) == 0 }

// isDeparture reports whether a member revoked their own certificate.
func (s *statement) isDeparture() bool { return !s.isCertificate() && s.issuer == s.target }

func parseStatement(raw []byte) (*statement, error) {
	s := &statement{}
	if err := errors.Join(decode(raw, &s.signed), decode(s.Body, &s.claims)); err != nil {
		return nil, err
	}
	// Whoever passes a statement on could pad it outside the signed body.
	s.id, s.raw = sha256.Sum256(s.Body), encode(s.signed)
	copy(s.issuer[:], s.Issuer)
	copy(s.target[:], s.Target)
	if !s.isCertificate() {
		// Nothing in a revocation is free to vary, so a member cannot flood the roster with them.
		if !bytes.Equal(s.Body, encode(claims{Issuer: s.issuer[:], Target: s.target[:], Keep: s.Keep})) {
			return nil, errMalformed
		}
		return s, nil
	}
	if s.Name != CleanName(s.Name) || s.Community != CleanName(s.Community) {
		return nil, errMalformed
	}
	var err error
	s.member, err = memberID(s.Key)
	return s, err
}

func sign(key ed25519.PrivateKey, label string, body []byte) signed {
	return signed{Body: body, Signature: ed25519.Sign(key, append([]byte(label), body...))}
}

func (s signed) verify(key []byte, label string) bool {
	return len(key) == ed25519.PublicKeySize && ed25519.Verify(key, append([]byte(label), s.Body...), s.Signature)
}

// encode returns the DER form of one of this package's structures.
func encode[T any](value T) []byte {
	data, err := asn1.Marshal(value)
	if err != nil {
		panic(err) // only a field type that DER lacks can cause it
	}
	return data
}

func decode[T any](data []byte, value *T) error {
	if rest, err := asn1.Unmarshal(data, value); err != nil || len(rest) > 0 {
		return errMalformed
	}
	return nil
}

func public(key ed25519.PrivateKey) []byte { return key[ed25519.SeedSize:] }

func memberID(key []byte) (peer.ID, error) {
	parsed, err := crypto.UnmarshalEd25519PublicKey(key)
	if err != nil {
		return "", errMalformed
	}
	return peer.IDFromPublicKey(parsed)
}

// memberKey is the inverse of memberID: an Ed25519 peer id holds its key.
func memberKey(id peer.ID) ([]byte, error) {
	key, err := id.ExtractPublicKey()
	if err != nil || key.Type() != crypto.Ed25519 {
		return nil, errMalformed
	}
	return key.Raw()
}

// CleanName makes a member's or a community's name one printable line of bounded length.
func CleanName(name string) string {
	letters := []rune(strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, strings.TrimSpace(name)))
	return strings.Join(strings.Fields(string(letters[:min(len(letters), maxNameLength)])), " ")
}
