package engine

import (
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
)

// KeyUse says what is published under a key.
type KeyUse struct {
	Key       string   `json:"key"`
	Community string   `json:"community"`
	Documents int      `json:"documents"`
	Owners    []string `json:"owners"` // members' names
}

// KeyList is the directory of keys.
type KeyList struct {
	Keys  []KeyUse
	Notes []*message.Message // why the list may be short
}

// Keys lists the keys that start with what was typed, in the named community or in all.
func (e *Engine) Keys(ctx context.Context, community, typed string) (KeyList, error) {
	list := KeyList{Keys: []KeyUse{}}
	communities, err := e.communitiesNamed(ctx, community)
	if err != nil {
		return list, err
	}
	if len(communities) == 0 {
		return list, message.New("no-community")
	}
	for _, c := range communities {
		if c.Removed {
			list.Notes = append(list.Notes, message.Of(library.RemovedFrom(c)))
			continue
		}
		directory, err := e.peer.Keys(ctx, c.ID, typed)
		if err != nil {
			return list, err
		}
		names, err := e.library.MemberNames(ctx, c.ID)
		if err != nil {
			return list, err
		}
		if len(names) > 1 && (!directory.Reached || directory.Gaps) {
			list.Notes = append(list.Notes, message.New("keys-out-of-date", c.Name))
		}
		for _, k := range directory.Keys {
			use := KeyUse{Key: string(k.Key), Community: c.Name, Documents: k.Documents}
			for _, owner := range k.Owners {
				use.Owners = append(use.Owners, names[owner])
			}
			slices.Sort(use.Owners)
			list.Keys = append(list.Keys, use)
		}
	}
	return list, nil
}
