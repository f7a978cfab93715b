package membership

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/libp2p/go-libp2p/core/peer"
)

// A revocation cuts the chain at a certificate: the certificate loses its standing, and
// whatever it signed is void unless the revocation keeps it. So the colleagues whom a lost
// laptop admitted stay, and whoever holds that laptop can admit and revoke nobody. No date
// is consulted, since a thief can write any date.

// cuts holds the revocations in force, by the certificate that each names.
type cuts map[Hash][]*statement

// evaluate works out who is in good standing.
func (r *Roster) evaluate() {
	r.cuts = cuts{}
	for _, revocation := range r.revocationsInForce() {
		r.cuts[revocation.target] = append(r.cuts[revocation.target], revocation)
	}
	r.standing = map[peer.ID][]*statement{}
	departed := map[Hash]bool{}
	for _, s := range r.statements {
		if s.isDeparture() {
			departed[s.target] = true
		}
	}
	for _, s := range r.statements {
		if s.isCertificate() && !departed[s.id] && len(r.cuts[s.id]) == 0 && len(r.voiding(s, r.cuts)) == 0 {
			r.standing[s.member] = append(r.standing[s.member], s)
		}
	}
	for _, certificates := range r.standing {
		slices.SortFunc(certificates, func(a, b *statement) int {
			return cmp.Or(rank(b)-rank(a), cmp.Compare(b.Time, a.Time), compareHashes(a.id, b.id))
		})
	}
}

func rank(certificate *statement) int {
	if certificate.Admin {
		return 1
	}
	return 0
}

// voiding returns those of the revocations that cut the chain above s without keeping it.
func (r *Roster) voiding(s *statement, revocations cuts) []*statement {
	var found []*statement
	for link := s; !link.isFounding(); link = r.statements[link.issuer] {
		for _, revocation := range revocations[link.issuer] {
			kept := slices.ContainsFunc(revocation.Keep, func(id []byte) bool { return bytes.Equal(id, link.id[:]) })
			if !kept && revocation != link {
				found = append(found, revocation)
			}
		}
	}
	return found
}

// revocationsInForce settles which revocations count when some would void others. One that
// nothing in force voids counts. Where two void each other, as when an administrator and a
// thief revoke one another before either is heard, both count: the thief never stays.
func (r *Roster) revocationsInForce() []*statement {
	proposed := r.proposedCuts()
	open := map[*statement][]*statement{} // each undecided revocation, and those that would void it
	for _, revocations := range proposed {
		for _, revocation := range revocations {
			open[revocation] = r.voiding(revocation, proposed)
		}
	}
	var inForce []*statement
	for len(open) > 0 {
		winners := nextInForce(open)
		for _, winner := range winners {
			delete(open, winner)
		}
		for revocation, against := range open {
			if slices.ContainsFunc(against, func(s *statement) bool { return slices.Contains(winners, s) }) {
				delete(open, revocation)
			}
		}
		inForce = append(inForce, winners...)
	}
	return inForce
}

// proposedCuts leaves out the departure of a member whom somebody else revoked: a thief
// could otherwise leave, keep nothing, and take everybody along.
func (r *Roster) proposedCuts() cuts {
	proposed := cuts{}
	for _, s := range r.statements {
		if !s.isCertificate() {
			proposed[s.target] = append(proposed[s.target], s)
		}
	}
	for target, revocations := range proposed {
		if byOthers := slices.DeleteFunc(slices.Clone(revocations), (*statement).isDeparture); len(byOthers) > 0 {
			proposed[target] = byOthers
		}
	}
	return proposed
}

// nextInForce picks the undecided revocations that no other undecided one voids; failing
// that, those that void each other; failing that, all.
func nextInForce(open map[*statement][]*statement) []*statement {
	var unopposed, mutual, all []*statement
	for revocation, against := range open {
		all = append(all, revocation)
		switch {
		case !slices.ContainsFunc(against, func(s *statement) bool { _, undecided := open[s]; return undecided }):
			unopposed = append(unopposed, revocation)
		case slices.ContainsFunc(against, func(s *statement) bool { return slices.Contains(open[s], revocation) }):
			mutual = append(mutual, revocation)
		}
	}
	switch {
	case len(unopposed) > 0:
		return unopposed
	case len(mutual) > 0:
		return mutual
	}
	return all
}
