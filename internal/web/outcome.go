package web

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/websearch"
)

// outcome says which providers were searched, for how much of the text, and what fell short.
func (s *search) outcome(stopped bool, cacheErr error) result.Stage {
	var details []string
	short, anyDone, anyAsked, openWeb, reused, commonplaces := stopped, false, false, false, 0, 0
	if stopped {
		details = append(details, i18n.English("the check was stopped before this search ended"))
	}
	for _, l := range s.lanes {
		details = append(details, l.details()...)
		short = short || l.fellShort()
		anyDone, anyAsked = anyDone || l.count[done] > 0, anyAsked || len(l.tasks) > 0 || l.Problem != ""
		openWeb, reused = openWeb || l.OpenWeb, reused+l.reused
		for _, t := range l.tasks {
			if t.answer.Commonplace() && !t.query.Keywords {
				commonplaces++
			}
		}
	}
	if len(s.lanes) > 0 && !openWeb {
		details = append(details, i18n.English("the rest of the web was not searched, which needs SearXNG or Brave"))
	}
	if short && anyDone && cacheErr == nil {
		details = append(details, i18n.English("check the same files again to go on from here"))
	}
	if commonplaces > 0 {
		details = append(details, i18n.English("phrases ignored because over 1,000 pages have them: %d", commonplaces))
	}
	if reused > 0 {
		details = append(details, i18n.English("searches answered in the last 7 days, and not repeated: %d", reused))
	}
	if cacheErr != nil {
		details = append(details, i18n.English("the answers could not be kept for resuming: %s", cacheErr.Error()))
	}
	stage := result.Stage{Status: result.Complete}
	var gap bool
	if stage.Unverified, gap = s.unverified(); len(stage.Unverified) > 0 {
		details = append(details, i18n.English("pages that could not be read, and do not count: %d", len(stage.Unverified)))
	}
	switch {
	case short && anyAsked && !anyDone && !slices.ContainsFunc(s.suspected, func(p *page) bool { return p.shares }):
		stage.Status = result.Failed
	case short || gap:
		stage.Status = result.Partial
	}
	stage.Detail = strings.Join(append(details, s.helperDetails()...), "; ")
	return stage
}

func (l *lane) fellShort() bool {
	return l.Problem != "" || !l.keywordsAdded || l.count[done] < len(l.tasks)
}

// share is the percentage of the searchable words that finished tasks stand for.
func (l *lane) share() int {
	words := 0
	for _, t := range l.tasks {
		for _, at := range t.places {
			if t.state == done && t.query.Page == "" {
				words += at.Words
			}
		}
	}
	return 100 * words / max(l.Plan.words, 1)
}

func (l *lane) details() []string {
	cause := cmp.Or(l.failure, l.lastErr)
	switch {
	case l.Problem == "" && l.Plan.Queries == 0:
		return []string{i18n.English("%s was searched for 0%% of the text, which has no phrase to search for", l.Title)}
	case !l.fellShort() || cause == nil:
		return []string{i18n.English("%s was searched for %d%% of the text", l.Title, l.share())}
	}
	details := []string{i18n.English("%s was searched for only %d%% of the text: %s", l.Title, l.share(), cause.Error())}
	if why, _ := Fault(cause); why == websearch.QuotaUsed && l.count[done] > 0 && len(l.Plan.texts) > 1 {
		details = append(details, i18n.English("its searches were spread evenly over the students"))
	}
	return details
}

// unverified lists the pages that could not be read. It reports a gap if one may be the source
// of text that has no other.
func (s *search) unverified() (list []result.Unverified, gap bool) {
	students := map[*page][]string{}
	for _, p := range s.suspected {
		if p.err != nil {
			students[p], gap = nil, true
		}
	}
	for _, l := range s.lanes {
		for _, t := range l.tasks {
			for _, p := range t.pages {
				if p.err == nil || p.shares || !p.confirmed || t.query.Keywords {
					continue
				}
				gap = gap || !s.pages.touch(t.errand)
				for _, at := range t.places {
					students[p] = append(students[p], s.Plan.texts[at.text].Submissions...)
				}
			}
		}
	}
	for p, names := range students {
		slices.Sort(names)
		list = append(list, result.Unverified{
			Title: cmp.Or(p.hit.Title, p.hit.URL), Location: p.hit.URL, Reason: p.err.Error(), Submissions: slices.Compact(names),
		})
	}
	slices.SortFunc(list, func(a, b result.Unverified) int { return cmp.Compare(a.Location, b.Location) })
	return list, gap
}

func (s *search) helperDetails() []string {
	if s.Offer == nil || len(s.lanes) == 0 {
		return nil
	}
	helped, distrusted, searches := map[string]bool{}, map[string]string{}, 0
	for _, l := range s.lanes {
		for _, t := range l.tasks {
			if t.state == done && t.helper != nil {
				helped[t.helper.ID] = true
				searches++
			}
		}
		for _, h := range l.helpers {
			if h.distrusted {
				distrusted[h.ID] = h.Name
			}
		}
	}
	details := []string{i18n.English("helpers that took part: %d, with %d searches", len(helped), searches)}
	switch {
	case s.offerErr != nil:
		details = []string{i18n.English("helpers could not be asked: %s", s.offerErr.Error())}
	case len(s.job.Parts) == 0:
		details = []string{i18n.English("none of these providers can be shared with helpers")}
	case searches == 0:
		details = []string{i18n.English("no helper took part")}
	}
	for _, name := range slices.Sorted(maps.Values(distrusted)) {
		details = append(details, i18n.English("the answers of the helper %s failed a spot check and were not used", name))
	}
	return details
}
