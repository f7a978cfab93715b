package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/library"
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
	Notes []string // in English: why the list may be short
}

// Keys lists the keys that start with what was typed, in the named community or in all.
func (e *Engine) Keys(ctx context.Context, community, typed string) (KeyList, error) {
	list := KeyList{Keys: []KeyUse{}}
	communities, err := e.communitiesNamed(ctx, community)
	if err != nil {
		return list, err
	}
	if len(communities) == 0 {
		return list, errors.New("you have not joined a community")
	}
	for _, c := range communities {
		if c.Removed {
			list.Notes = append(list.Notes, removedFrom(c).Error())
			continue
		}
		directory, err := e.peer.Keys(ctx, c.ID, typed)
		if err != nil {
			return list, err
		}
		names, err := e.memberNames(ctx, c)
		if err != nil {
			return list, err
		}
		if len(names) > 1 && (!directory.Reached || directory.Gaps) {
			list.Notes = append(list.Notes, i18n.English("the keys of %s may be out of date, because colleagues could not be reached", c.Name))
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

func (e *Engine) memberNames(ctx context.Context, community library.Community) (map[string]string, error) {
	members, err := e.library.Members(ctx, community.ID)
	names := make(map[string]string, len(members))
	for _, m := range members {
		names[m.ID] = m.Name
	}
	return names, err
}
