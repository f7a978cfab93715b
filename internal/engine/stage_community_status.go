package engine

import (
	"cmp"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/internal/catalog"
	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/result"
)

// stageOf says how much of one community a search covered.
func stageOf(c catalog.Coverage, name string, prefix catalog.Key) result.Stage {
	var details []string
	switch {
	case !c.Reached && c.Indexed == 0:
		return result.Stage{Status: result.Failed, Detail: i18n.English("no other member of %s could be reached, so its documents were not searched", name)}
	case !c.Reached && c.Synced.IsZero():
		details = append(details, i18n.English("no other member of %s could be reached, so recent documents may be missing", name))
	case !c.Reached:
		details = append(details, i18n.English("no other member of %s could be reached, so documents published since %s may be missing", name, c.Synced.Format(time.DateOnly)))
	case c.Full:
		details = append(details, i18n.English("the space for the documents of %s is used up; raise the setting node.quota_mb", name))
	case c.Gaps:
		details = append(details, i18n.English("the list of some colleague's documents in %s could not be obtained, which a wrong date on this computer can cause", name))
	}
	if c.Newer {
		details = append(details, i18n.English("some documents in %s need a newer version of PeerDetect", name))
	}
	switch {
	case c.Indexed < c.Listed:
		details = append(details, i18n.English("only %d of the %d documents in %s could be searched", c.Indexed, c.Listed, name))
	case c.Listed == 1:
		details = append(details, i18n.English("1 document in %s was searched", name))
	case c.Listed > 0:
		details = append(details, i18n.English("%d documents in %s were searched", c.Listed, name))
	case c.Complete() && prefix != "":
		details = append(details, i18n.English("no colleague in %s has published anything under the key %s", name, prefix))
	case c.Complete():
		details = append(details, i18n.English("no colleague in %s has published anything yet", name))
	}
	stage := result.Stage{Status: result.Partial, Detail: strings.Join(details, "; ")}
	if c.Complete() {
		stage.Status = result.Complete
	}
	return stage
}

// mergeSearches makes one stage of the searches of each community and of obtaining the sources.
func mergeSearches(searches []catalogSearch, sources result.Stage, prefix catalog.Key) result.Stage {
	merged := result.Stage{Status: result.Skipped, Unverified: sources.Unverified}
	inUse, similar := prefix == "", catalog.Key("")
	var details []string
	for _, s := range searches {
		details, inUse, similar = append(details, s.Detail), inUse || s.inUse, cmp.Or(similar, s.similar)
		switch {
		case merged.Status == result.Skipped:
			merged.Status = s.Status
		case s.Status != result.Skipped && s.Status != merged.Status:
			merged.Status = result.Partial
		}
	}
	// A key that nobody uses is most likely mistyped, and must not pass for a clean result.
	if !inUse && (merged.Status == result.Complete || merged.Status == result.Skipped) {
		merged.Status = result.Failed
		if similar != "" {
			details = append(details, i18n.English("the nearest key in use is %s", similar))
		} else {
			details = append(details, i18n.English("choose one of the keys in use, or search with no key"))
		}
	}
	if sources.Status == result.Partial {
		merged.Status = result.Partial
	}
	if sources.Detail != "" {
		details = append(details, sources.Detail)
	}
	merged.Detail = strings.Join(details, "; ")
	return merged
}
