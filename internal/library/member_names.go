package library

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/message"
)

// MemberNames returns the names of a community's members, by id.
func (l *Library) MemberNames(ctx context.Context, community string) (map[string]string, error) {
	members, err := l.Members(ctx, community)
	names := make(map[string]string, len(members))
	for _, m := range members {
		names[m.ID] = m.Name
	}
	return names, err
}

// RemovedFrom is the error for a community from which this home was removed.
func RemovedFrom(community Community) error {
	return message.New("removed-from-community", community.Name)
}
