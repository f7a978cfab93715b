package engine

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/result"
)

// searchCommunity compares the submissions with what colleagues have published.
func (r *checkRun) searchCommunity(context.Context) result.Stage {
	if r.search.NoCommunity {
		return skipped()
	}
	return result.Stage{Status: result.Skipped, Detail: i18n.English("you have not joined a community")}
}
