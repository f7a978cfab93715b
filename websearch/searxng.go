package websearch

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
)

type searXNG struct{ Options }

// SearXNG searches the open web through the SearXNG or searx server at o.URL, which must
// have its JSON format switched on.
func SearXNG(o Options) Provider {
	// People paste the address of a results page as often as that of the server.
	o.URL, _, _ = strings.Cut(o.URL, "?")
	o.URL = strings.TrimSuffix(strings.TrimRight(o.URL, "/"), "/search")
	return searXNG{o}
}

func (s searXNG) Limits() Limits {
	return Limits{Interval: time.Duration(float64(time.Second) / cmp.Or(s.Rate, 1)), Parallel: 4}
}

func (s searXNG) Search(ctx context.Context, q Query) (Answer, error) {
	got, err := s.get(ctx, s.URL+"/search", url.Values{"q": {q.String()}, "format": {"json"}, "pageno": {cmp.Or(q.Page, "1")}}, nil)
	if err != nil {
		return Answer{}, err
	}
	if got.status == http.StatusForbidden {
		return Answer{}, &Error{Cause: Denied, Err: message.New("searxng-refuses-programs")}
	}
	var document struct {
		Total        float64 `json:"number_of_results"` // a mean over the engines
		Results      []struct{ URL, Title string }
		Unresponsive [][]string `json:"unresponsive_engines"` // pairs of engine and reason
	}
	switch err := got.decode(&document); {
	case err != nil:
		return Answer{}, err
	case document.Results == nil:
		return Answer{}, malformed()
	case len(document.Results) == 0 && len(document.Unresponsive) > 0:
		// The engine that failed may be the one that has the page, so this is not "no match".
		var engines []string
		for _, engine := range document.Unresponsive {
			engines = append(engines, strings.Join(engine, ": "))
		}
		return Answer{}, &Error{Cause: Down, Err: message.New("searxng-engines-silent", oneLine(strings.Join(engines, ", ")))}
	}
	answer := Answer{Total: int(min(document.Total, 1e9))}
	if len(document.Results) > maxHits {
		answer.Total = max(answer.Total, len(document.Results))
	}
	for _, result := range document.Results {
		answer.add(Hit{URL: result.URL, Title: result.Title})
	}
	if len(document.Results) >= pageSize { // the reply does not say whether there is more
		answer.Next = pageAfter(q.Page, 1)
	}
	return answer, nil
}
