package engine

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/peer"
)

// Change describes a change of membership.
type Change struct {
	Name string // of the member or, after Leave, of the community
	// Untold is set when there are other members and none could be reached. They hear of a
	// removal or a promotion when this home next meets one; of a departure, never.
	Untold bool
}

// Members lists the named community's members, after hearing from those who are online.
func (e *Engine) Members(ctx context.Context, community string) ([]peer.Member, error) {
	c, err := e.community(ctx, community)
	if err != nil {
		return nil, err
	}
	return e.peer.Members(ctx, c.ID)
}

// Revoke removes a member, given by name or id.
func (e *Engine) Revoke(ctx context.Context, community, member string) (Change, error) {
	return e.changeMember(ctx, community, member, e.peer.Revoke)
}

// Promote makes a member, given by name or id, an administrator.
func (e *Engine) Promote(ctx context.Context, community, member string) (Change, error) {
	return e.changeMember(ctx, community, member, e.peer.Promote)
}

func (e *Engine) changeMember(ctx context.Context, community, member string,
	change func(ctx context.Context, community, member string) (untold bool, err error),
) (Change, error) {
	c, err := e.community(ctx, community)
	if err != nil {
		return Change{}, err
	}
	members, err := e.peer.Members(ctx, c.ID)
	if err != nil {
		return Change{}, err
	}
	label := func(m peer.Member) (string, string) { return m.ID, m.Name }
	found := called(members, member, label)
	switch {
	case len(found) == 0:
		return Change{}, message.New("no-such-member", c.Name, member)
	case len(found) > 1:
		return Change{}, message.New("ambiguous-member", member, listed(found, label))
	}
	untold, err := change(ctx, c.ID, found[0].ID)
	return Change{Name: found[0].Name, Untold: untold}, err
}

// Leave gives up a membership and erases what the home holds of that community. The only
// administrator of a community that has other members must force it.
func (e *Engine) Leave(ctx context.Context, community string, force bool) (Change, error) {
	c, err := e.community(ctx, community)
	if err != nil {
		return Change{}, err
	}
	untold, err := e.peer.Leave(ctx, c.ID, force)
	return Change{Name: c.Name, Untold: untold}, err
}
