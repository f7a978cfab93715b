package engine

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/peerdetect/peerdetect/internal/catalog"
	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// searchCommunity compares the submissions with what colleagues have published. It copies the
// fingerprints under the key and searches them here, so nothing of the submissions is sent.
func (r *checkRun) searchCommunity(ctx context.Context) result.Stage {
	if r.search.NoCommunity {
		return skipped()
	}
	prefix, err := catalog.ParsePrefix(r.search.Key)
	if err != nil {
		return failed(err)
	}
	communities, err := r.communitiesNamed(ctx, r.search.Community)
	switch {
	case err != nil:
		return failed(err)
	case len(communities) == 0 && prefix != "":
		return failed(errors.New("you have not joined a community, so there is nothing to search under that key"))
	case len(communities) == 0:
		return result.Stage{Status: result.Skipped, Detail: i18n.English("you have not joined a community")}
	}
	r.watcher.report(Progress{Step: Step(result.Community)})
	searches := make([]catalogSearch, len(communities))
	var searching sync.WaitGroup
	for i, c := range communities {
		searching.Go(func() { searches[i] = r.searchCatalog(ctx, c, prefix) })
	}
	searching.Wait()
	var offers []offer
	for _, s := range searches {
		offers = append(offers, s.offers...)
	}
	sources, err := r.compareOffers(ctx, offers)
	if err != nil {
		return failed(err)
	}
	return mergeSearches(searches, sources, prefix)
}

// catalogSearch is the outcome of searching one community's fingerprints.
type catalogSearch struct {
	result.Stage
	offers  []offer
	inUse   bool        // somebody, perhaps only this home, publishes under the key
	similar catalog.Key // or else the key that may have been meant
}

// offer is a colleague's document that may be a source of one work.
type offer struct {
	library.Entry
	community library.Community
	ownerName string
	cutOff    bool // no member of the community could be reached, so neither can the owner
	work      *work
	candidate similarity.Candidate
}

func (r *checkRun) searchCatalog(ctx context.Context, community library.Community, prefix catalog.Key) catalogSearch {
	if community.Removed {
		return catalogSearch{Stage: failed(removedFrom(community))}
	}
	own, err := r.library.PublishedKeys(ctx, community.ID)
	if err != nil {
		return catalogSearch{Stage: failed(err)}
	}
	search := catalogSearch{inUse: slices.ContainsFunc(own, func(key string) bool { return prefix.Covers(catalog.Key(key)) })}
	if community.Members == 1 {
		search.Stage = result.Stage{Status: result.Skipped, Detail: i18n.English("%s has no other member yet", community.Name)}
		return search
	}
	coverage, err := r.peer.Sync(ctx, community.ID, prefix)
	if err == nil && coverage.Indexed > 0 {
		search.offers, err = r.offersIn(ctx, community, prefix, !coverage.Reached)
	}
	if err != nil {
		return catalogSearch{Stage: failed(err)}
	}
	search.Stage, search.similar = stageOf(coverage, community.Name, prefix), coverage.Similar
	search.inUse = search.inUse || coverage.Listed > 0
	return search
}

func (r *checkRun) offersIn(ctx context.Context, community library.Community, prefix catalog.Key, cutOff bool) ([]offer, error) {
	names, err := r.memberNames(ctx, community)
	if err != nil {
		return nil, err
	}
	candidates, err := r.retrieve(ctx, community.ID, similarity.KeyedBy(community.Secret))
	if err != nil {
		return nil, err
	}
	var offers []offer
	entries := map[uint32]library.Entry{}
	for i, w := range r.works {
		for _, c := range candidates[i] {
			entry, known := entries[c.Document]
			if !known {
				// One that was withdrawn since the index was read has no owner, and is left out.
				if entry, err = r.library.Entry(ctx, c.Document); err != nil && !errors.Is(err, library.ErrNotFound) {
					return nil, err
				}
				entries[c.Document] = entry
			}
			if name, member := names[entry.Owner]; member && prefix.Covers(catalog.Key(entry.Key)) {
				offers = append(offers, offer{Entry: entry, community: community, ownerName: name, cutOff: cutOff, work: w, candidate: c})
			}
		}
	}
	return offers, nil
}
