package membership

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"maps"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/internal/message"
)

const (
	// MaxStatements bounds a roster: some thousands of members over a community's life.
	MaxStatements = 10_000

	communityIDSize = 16 // bytes of the hash of the founder's certificate
)

// Member is one machine in good standing.
type Member struct {
	ID     peer.ID
	Name   string
	Admin  bool
	Joined time.Time
}

// Roster is a set of statements and the membership that follows from it. The same
// statements give the same members in whatever order they arrived. A Roster never changes:
// Merge returns another.
type Roster struct {
	community  string
	founding   *statement
	statements map[Hash]*statement
	cuts       cuts
	standing   map[peer.ID][]*statement // each member's certificates, administrator's and newest first
}

// Found starts a community whose only member, an administrator, holds key.
func Found(key ed25519.PrivateKey, community, founder string, now time.Time) (*Roster, error) {
	if CleanName(community) == "" {
		return nil, message.New("community-needs-name")
	}
	founding, err := parseStatement(issue(key, claims{
		Key: public(key), Name: CleanName(founder), Admin: true, Time: now.Unix(),
		Invitation: []byte(rand.Text()), Community: CleanName(community),
	}))
	if err != nil {
		return nil, err
	}
	return Load(communityID(founding), [][]byte{founding.raw})
}

// Load builds the roster of the community with this id from its statements.
func Load(community string, statements [][]byte) (*Roster, error) {
	r, _ := (&Roster{community: community, statements: map[Hash]*statement{}}).Merge(statements)
	if r.founding == nil {
		return nil, message.New("members-damaged")
	}
	return r, nil
}

func issue(key ed25519.PrivateKey, c claims) []byte {
	return encode(sign(key, statementLabel, encode(c)))
}

func communityID(founding *statement) string {
	return hex.EncodeToString(founding.id[:communityIDSize])
}

// Merge returns the roster with these statements too, and those of them that were new.
// It ignores what is malformed, forged or of another community.
func (r *Roster) Merge(statements [][]byte) (merged *Roster, added [][]byte) {
	merged = &Roster{community: r.community, founding: r.founding, statements: maps.Clone(r.statements)}
	var ready []*statement
	waiting := map[Hash][]*statement{} // by the certificate that must come first
	for _, raw := range statements {
		switch s, err := parseStatement(raw); {
		case err != nil:
		case s.isFounding() || r.statements[s.issuer] != nil:
			ready = append(ready, s)
		default:
			waiting[s.issuer] = append(waiting[s.issuer], s)
		}
	}
	for i := 0; i < len(ready) && len(merged.statements) < MaxStatements; i++ {
		s := ready[i]
		if merged.statements[s.id] != nil || !merged.authentic(s) {
			continue
		}
		if s.isFounding() {
			merged.founding = s
		}
		merged.statements[s.id] = s
		added = append(added, s.raw)
		ready = append(ready, waiting[s.id]...)
	}
	if len(added) == 0 {
		return r, nil
	}
	merged.evaluate()
	return merged, added
}

// authentic reports whether s was signed by a certificate with the right to sign it.
func (r *Roster) authentic(s *statement) bool {
	if s.isFounding() {
		return s.isCertificate() && communityID(s) == r.community && s.verify(s.Key, statementLabel)
	}
	issuer := r.statements[s.issuer]
	return (issuer.Admin || s.isDeparture() && len(s.Keep) == 0) && s.verify(issuer.Key, statementLabel)
}

// Community returns the community's id.
func (r *Roster) Community() string { return r.community }

// Name returns the name that the founder gave the community.
func (r *Roster) Name() string { return r.founding.Community }

// Admits reports whether id is a member in good standing.
func (r *Roster) Admits(id peer.ID) bool { return len(r.standing[id]) > 0 }

// Member returns the member with this id, or the zero Member.
func (r *Roster) Member(id peer.ID) Member {
	if !r.Admits(id) {
		return Member{}
	}
	best, first := r.standing[id][0], r.standing[id][len(r.standing[id])-1]
	return Member{ID: id, Name: best.Name, Admin: best.Admin, Joined: time.Unix(first.Time, 0)}
}

// Members lists the members in the order they joined.
func (r *Roster) Members() []Member {
	members := make([]Member, 0, len(r.standing))
	for id := range r.standing {
		members = append(members, r.Member(id))
	}
	slices.SortFunc(members, func(a, b Member) int {
		return cmp.Or(a.Joined.Compare(b.Joined), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	return members
}

// Hashes lists the statements' hashes in ascending order.
func (r *Roster) Hashes() []Hash { return slices.SortedFunc(maps.Keys(r.statements), compareHashes) }

func compareHashes(a, b Hash) int { return bytes.Compare(a[:], b[:]) }

// Statements returns every statement whose hash is not in except.
func (r *Roster) Statements(except map[Hash]bool) [][]byte {
	var all [][]byte
	for id, s := range r.statements {
		if !except[id] {
			all = append(all, s.raw)
		}
	}
	return all
}

// Credentials returns the certificates that lead from the founder to a member.
func (r *Roster) Credentials(id peer.ID) [][]byte {
	if !r.Admits(id) {
		return nil
	}
	return r.chain(r.standing[id][0])
}

// chain returns s and the certificates above it.
func (r *Roster) chain(s *statement) [][]byte {
	var chain [][]byte
	for ; s != nil; s = r.statements[s.issuer] {
		chain = append(chain, s.raw)
	}
	return chain
}
