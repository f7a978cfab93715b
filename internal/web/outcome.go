package web

import (
	"cmp"
	"maps"
	"slices"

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

func (l *lane) details() []*message.Message {
	cause := cmp.Or(l.failure, l.lastErr)
	switch {
	case l.Problem == nil && l.Plan.Queries == 0:
		return []*message.Message{message.New("provider-had-no-phrase", l.Title)}
	case !l.fellShort() || cause == nil:
		return []*message.Message{message.New("provider-searched", l.Title, message.Number(l.share()))}
	}
	details := []*message.Message{message.Wrap(cause, "provider-fell-short", l.Title, message.Number(l.share()))}
	if why, _ := Fault(cause); why == websearch.QuotaUsed && l.count[done] > 0 && len(l.Plan.texts) > 1 {
		details = append(details, message.New("web-quota-spread"))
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
	for p, ids := range students {
		slices.Sort(ids)
		list = append(list, result.Unverified{
			Title: cmp.Or(p.hit.Title, p.hit.URL), Location: p.hit.URL, Reason: message.Of(p.err), Submissions: slices.Compact(ids),
		})
	}
	slices.SortFunc(list, func(a, b result.Unverified) int { return cmp.Compare(a.Location, b.Location) })
	return list, gap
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
