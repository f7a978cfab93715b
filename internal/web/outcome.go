package web

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/websearch"
)

// outcome says which providers were searched, for how much of the text, and what fell short.
func (s *search) outcome(stopped bool, cacheErr error) result.Stage {
	var details []*message.Message
	short, anyDone, anyAsked, openWeb, reused, commonplaces := stopped, false, false, false, 0, 0
	if stopped {
		details = append(details, message.New("web-search-stopped"))
	}
	for _, l := range s.lanes {
		details = append(details, l.details()...)
		short = short || l.fellShort()
		anyDone, anyAsked = anyDone || l.count[done] > 0, anyAsked || len(l.tasks) > 0 || l.Problem != nil
		openWeb, reused = openWeb || l.OpenWeb, reused+l.reused
		for _, t := range l.tasks {
			if t.answer.Commonplace() && !t.query.Keywords {
				commonplaces++
			}
		}
	}
	if len(s.lanes) > 0 && !openWeb {
		details = append(details, message.New("open-web-not-searched"))
	}
	if short && anyDone && cacheErr == nil {
		details = append(details, message.New("web-search-resumable"))
	}
	if commonplaces > 0 {
		details = append(details, message.New("web-commonplaces-ignored", message.Number(commonplaces)))
	}
	if reused > 0 {
		details = append(details, message.New("web-answers-reused", message.Number(reused)))
	}
	if cacheErr != nil {
		details = append(details, message.Wrap(cacheErr, "web-answers-not-kept"))
	}
	stage := result.Stage{Status: result.Complete}
	var gap bool
	if stage.Unverified, gap = s.unverified(); len(stage.Unverified) > 0 {
		details = append(details, message.New("web-pages-unread", message.Number(len(stage.Unverified))))
	}
	switch {
	case short && anyAsked && !anyDone && !slices.ContainsFunc(s.suspected, func(p *page) bool { return p.shares }):
		stage.Status = result.Failed
	case short || gap:
		stage.Status = result.Partial
	}
	stage.Detail = message.Join(append(details, s.helperDetails()...)...)
	return stage
}

func (l *lane) fellShort() bool {
	return l.Problem != nil || !l.keywordsAdded || l.count[done] < len(l.tasks)
}

// share is the percentage of the searchable words that finished tasks stand for, of those in the
// languages that the provider is asked in.
func (l *lane) share() int {
	words, all := 0, l.Plan.words
	for _, e := range l.Plan.phrases {
		for _, at := range e.places {
			if t := l.byID[queryID(e.query)]; t == nil {
				all -= at.Words
			} else if t.state == done {
				words += at.Words
			}
		}
	}
	return 100 * words / max(all, 1)
}

func (l *lane) details() (details []*message.Message) {
	if len(l.inLibrary) > 0 {
		details = append(details, message.New("wikipedia-in-library", strings.Join(l.inLibrary, ", ")))
	}
	cause := cmp.Or(l.failure, l.lastErr)
	switch {
	case l.Problem == nil && l.Plan.Queries == 0:
		return append(details, message.New("provider-had-no-phrase", l.Title))
	case l.Problem == nil && len(l.within(l.Plan.phrases)) == 0 && !l.fellShort(): // the text is in a language that it is not asked in
	case !l.fellShort() || cause == nil:
		details = append(details, message.New("provider-searched", l.Title, message.Number(l.share())))
	case l.share() == 100:
		details = append(details, message.Wrap(cause, "provider-keywords-short", l.Title))
	default:
		details = append(details, message.Wrap(cause, "provider-fell-short", l.Title, message.Number(l.share())))
		if why, _ := Fault(cause); why == websearch.QuotaUsed && l.count[done] > 0 && len(l.Plan.texts) > 1 {
			details = append(details, message.New("web-quota-spread"))
		}
	}
	if missing := l.missingEngines(); len(missing) > 0 {
		details = append(details, message.New("searxng-engines-missing", strings.Join(missing, ", ")))
	}
	return details
}

// mostEngines are named as missing.
const mostEngines = 10

func (l *lane) missingEngines() (engines []string) {
	for _, t := range l.tasks {
		engines = append(engines, t.answer.Missing...)
	}
	slices.Sort(engines)
	engines = slices.Compact(engines)
	return engines[:min(len(engines), mostEngines)]
}

// unverified lists the hits that could not be read, or lacked their phrase. It reports a gap if one
// may be the source of text that has no other.
func (s *search) unverified() (list []result.Unverified, gap bool) {
	listed := map[*page]*result.Unverified{}
	for _, p := range s.suspected {
		if reason := cmp.Or(p.err, p.fileErr); reason != nil {
			listed[p], gap = unverifiedHit(p.hit, reason, false), true
		}
	}
	for _, l := range s.lanes {
		for _, t := range l.tasks {
			for _, p := range t.pages {
				reason := t.doubt(p)
				if reason == nil || !p.read || !p.confirmed {
					continue
				}
				if gap = gap || !s.pages.touch(t.errand); listed[p] == nil {
					listed[p] = unverifiedHit(p.hit, reason, l.Limits.Private)
				}
				for _, at := range t.places {
					listed[p].Submissions = append(listed[p].Submissions, s.Plan.texts[at.text].Submissions...)
				}
			}
		}
	}
	for _, hit := range listed {
		slices.Sort(hit.Submissions)
		hit.Submissions = slices.Compact(hit.Submissions)
		list = append(list, *hit)
	}
	slices.SortFunc(list, func(a, b result.Unverified) int {
		return cmp.Or(cmp.Compare(a.Location, b.Location), slices.Compare(a.Submissions, b.Submissions))
	})
	return list, gap
}

// unverifiedHit names only the site of a hit that may not be stored, since checks are stored and shared.
func unverifiedHit(hit websearch.Hit, reason error, private bool) *result.Unverified {
	if address, err := url.Parse(hit.URL); private && err == nil {
		hit = websearch.Hit{URL: address.Scheme + "://" + address.Host}
	}
	return &result.Unverified{Title: cmp.Or(hit.Title, hit.URL), Location: hit.URL, Reason: message.Of(reason)}
}

func (s *search) helperDetails() []*message.Message {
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
	details := []*message.Message{message.New("helpers-took-part", message.Number(len(helped)), message.Number(searches))}
	switch {
	case s.offerErr != nil:
		details = []*message.Message{message.Wrap(s.offerErr, "helpers-not-asked")}
	case len(s.job.Parts) == 0:
		details = []*message.Message{message.New("providers-not-shareable")}
	case searches == 0:
		details = []*message.Message{message.New("no-helper-took-part")}
	}
	for _, name := range slices.Sorted(maps.Values(distrusted)) {
		details = append(details, message.New("helper-failed-spot-check", name))
	}
	return details
}
