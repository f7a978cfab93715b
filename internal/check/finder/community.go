package finder

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/peerdetect/peerdetect/internal/catalog"
	"github.com/peerdetect/peerdetect/internal/check"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/peer"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// Community finds sources among what colleagues have published. It copies the fingerprints under
// the key and searches them here, so nothing of the submissions is sent.
type Community struct {
	Library *library.Library
	Peer    *peer.Client
	// Communities returns those to search.
	Communities func(context.Context) ([]library.Community, error)
	// Read turns a downloaded file into text.
	Read       func(ctx context.Context, name string, data []byte) (*result.Text, error)
	Key        string // a prefix of area@line@topic@subject
	NoDownload bool
	QuotaMB    int
}

// communitySearch is one check's search of the communities.
type communitySearch struct {
	Community
	*check.Run
}

// Search implements check.Finder.
func (f Community) Search(ctx context.Context, run *check.Run) result.Stage {
	r := communitySearch{f, run}
	prefix, err := catalog.ParsePrefix(r.Key)
	if err != nil {
		return check.Failed(err)
	}
	communities, err := r.Communities(ctx)
	switch {
	case err != nil:
		return check.Failed(err)
	case len(communities) == 0 && prefix != "":
		return check.Failed(message.New("no-community-for-key"))
	case len(communities) == 0:
		return result.Stage{Status: result.Skipped, Detail: message.New("no-community")}
	}
	r.Watcher.Tell(progress.Report{Step: progress.Step(result.Community)})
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
		return check.Failed(err)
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
	work      *check.Work
	candidate similarity.Candidate
}

func (r communitySearch) searchCatalog(ctx context.Context, community library.Community, prefix catalog.Key) catalogSearch {
	if community.Removed {
		return catalogSearch{Stage: check.Failed(library.RemovedFrom(community))}
	}
	own, err := r.Library.PublishedKeys(ctx, community.ID)
	if err != nil {
		return catalogSearch{Stage: check.Failed(err)}
	}
	search := catalogSearch{inUse: slices.ContainsFunc(own, func(key string) bool { return prefix.Covers(catalog.Key(key)) })}
	if community.Members == 1 {
		search.Stage = result.Stage{Status: result.Skipped, Detail: message.New("no-other-member", community.Name)}
		return search
	}
	coverage, err := r.Peer.Sync(ctx, community.ID, prefix)
	if err == nil && coverage.Indexed > 0 {
		search.offers, err = r.offersIn(ctx, community, prefix, &coverage)
	}
	if err != nil {
		return catalogSearch{Stage: check.Failed(err)}
	}
	search.Stage, search.similar = stageOf(coverage, community.Name, prefix), coverage.Similar
	search.inUse = search.inUse || coverage.Listed > 0
	return search
}

func (r communitySearch) offersIn(ctx context.Context, community library.Community, prefix catalog.Key, coverage *catalog.Coverage) ([]offer, error) {
	names, err := r.Library.MemberNames(ctx, community.ID)
	if err != nil {
		return nil, err
	}
	entries := map[uint32]library.Entry{}
	// offerOf reports whether a document is still a member's, and under the key.
	offerOf := func(number uint32) (offer, bool, error) {
		entry, known := entries[number]
		if !known {
			var err error
			if entry, err = r.Library.Entry(ctx, number); errors.Is(err, library.ErrNotFound) {
				coverage.Indexed = max(coverage.Indexed-1, 0) // withdrawn or cleared since the index was read
			} else if err != nil {
				return offer{}, false, err
			}
			entries[number] = entry
		}
		name, member := names[entry.Owner]
		return offer{Entry: entry, community: community, ownerName: name, cutOff: !coverage.Reached}, member && prefix.Covers(catalog.Key(entry.Key)), nil
	}
	candidates, err := r.retrieve(ctx, community, coverage.Indexed, func(number uint32) ([]result.Source, error) {
		f, offered, err := offerOf(number)
		if !offered {
			return nil, err
		}
		return []result.Source{f.source()}, nil
	})
	if err != nil {
		return nil, err
	}
	var offers []offer
	for i, w := range r.Works {
		for _, c := range candidates[i] {
			f, offered, err := offerOf(c.Document)
			if err != nil {
				return nil, err
			}
			if f.work, f.candidate = w, c; offered {
				offers = append(offers, f)
			}
		}
	}
	return offers, nil
}

// retrieve returns each work's candidates among a community's fingerprints.
func (r communitySearch) retrieve(ctx context.Context, community library.Community, synced int, describe func(uint32) ([]result.Source, error),
) ([][]similarity.Candidate, error) {
	index, err := r.Library.Index(ctx, community.ID)
	if err != nil {
		return nil, err
	}
	defer index.Close()
	if len(index.Documents()) < synced { // another process has cleared it since the sync
		return nil, message.New("index-cleared")
	}
	return r.Retrieve(ctx, check.Collection{Origin: result.Community, Index: index, Key: similarity.KeyedBy(community.Secret), Describe: describe})
}
