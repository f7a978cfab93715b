package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/websearch"
)

// These tests put real providers and real downloads against one server on loopback, which answers
// as each service's source code does.

type object = map[string]any

// service is that server: a search at any other path, and pages under /pages/.
type service struct {
	*world
	url                 string
	searches, downloads atomic.Int32
}

func newService(t *testing.T, open func(websearch.Options) websearch.Provider, search func(*service, http.ResponseWriter, *http.Request) object) *service {
	s := &service{world: newWorld(t)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch page := s.pages[r.URL.Path]; {
		case page != "":
			s.downloads.Add(1)
			_, _ = io.WriteString(w, page)
		case r.URL.Path == "/robots.txt", strings.HasPrefix(r.URL.Path, "/pages/"):
			http.NotFound(w, r)
		default:
			s.searches.Add(1)
			if reply := search(s, w, r); reply != nil {
				_ = json.NewEncoder(w).Encode(reply)
			}
		}
	}))
	t.Cleanup(server.Close)
	s.url, s.settings.AllowHosts = server.URL, []string{server.Listener.Addr().String()}
	s.service = open(websearch.Options{URL: server.URL, MonthlyCap: 10})
	s.limits = s.service.Limits()
	s.limits.Interval = time.Millisecond
	return s
}

func has(text, query string) bool { return strings.Contains(person.Fold(text), person.Fold(query)) }

func refuse(w http.ResponseWriter, status int, pause, body string) object {
	if pause != "" {
		w.Header().Set("Retry-After", pause)
	}
	http.Error(w, body, status)
	return nil
}

func TestSearXNGWithEnginesOut(t *testing.T) {
	copied := testkit.Prose(1, 110)
	for name, c := range map[string]struct {
		othersWork bool
		status     result.Status
		sources    int
		detail     string
	}{
		"one is suspended": {true, result.Complete, 1, "the others answered: google"},
		"all are":          {false, result.Failed, 0, "google: Suspended: CAPTCHA"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newService(t, websearch.SearXNG, func(s *service, _ http.ResponseWriter, r *http.Request) object {
				results := []object{}
				if c.othersWork && has(s.pages["/pages/1"], r.FormValue("q")) {
					results = append(results, object{"url": s.url + "/pages/1"})
				}
				return object{"results": results, "unresponsive_engines": [][]string{{"google", "Suspended: CAPTCHA"}}}
			})
			s.pages["/pages/1"] = "One of the pages. " + copied
			s.search(t.Context(), nil, testkit.Prose(2, 600)+copied).want(t, c.status, c.sources, c.detail)
		})
	}
}

func TestSearXNGLimiterIsNamed(t *testing.T) {
	s := newService(t, websearch.SearXNG, func(_ *service, w http.ResponseWriter, _ *http.Request) object {
		return refuse(w, http.StatusTooManyRequests, "", "Too Many Requests")
	})
	s.search(t.Context(), nil, testkit.Prose(1, 300)).want(t, result.Failed, 0, "pass_ip")
}

func TestLooseHitsAreNotAllDownloaded(t *testing.T) {
	copied := testkit.Prose(1, 110)
	for name, excerpts := range map[string]bool{"with excerpts": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			var serial atomic.Int32
			s := newService(t, websearch.SearXNG, func(s *service, _ http.ResponseWriter, r *http.Request) object {
				var results []object
				for range 10 {
					results = append(results, object{"url": fmt.Sprint(s.url, "/pages/loose?", serial.Add(1))})
					if excerpts {
						results[len(results)-1]["content"] = "Buy shoes, hats and coats online today"
					}
				}
				if q := r.FormValue("q"); has(copied, q) && excerpts {
					results[7] = object{"url": s.url + "/pages/1", "content": "… " + q + " …"}
					return object{"results": results, "number_of_results": 5e6} // searx's count of the loose ones
				} else if has(copied, q) {
					results[1] = object{"url": s.url + "/pages/1"}
				}
				return object{"results": results}
			})
			s.pages["/pages/1"], s.pages["/pages/loose"] = copied, testkit.Prose(3, 100)
			s.search(t.Context(), nil, testkit.Prose(2, 800)+copied).want(t, result.Complete, 1)
			if s.downloads.Load() > 2*s.searches.Load()+3 {
				t.Errorf("%d downloads for %d searches", s.downloads.Load(), s.searches.Load())
			}
		})
	}
}

func TestOpenAlexHitWithOnlyALandingPage(t *testing.T) {
	essay := testkit.Prose(1, 110)
	for name, c := range map[string]struct {
		file, reason string
		status       result.Status
	}{
		"it names its file":   {"/pages/file", "", result.Complete},
		"the file is gone":    {"/pages/gone", "not its file: the page no longer exists", result.Partial},
		"it names no file":    {"", "lacks it", result.Partial},
		"the file is another": {"/pages/other", "lacks it", result.Partial},
	} {
		t.Run(name, func(t *testing.T) {
			s := newService(t, websearch.OpenAlex, func(s *service, _ http.ResponseWriter, _ *http.Request) object {
				location := object{"pdf_url": nil, "landing_page_url": s.url + "/pages/landing"}
				return object{"meta": object{"count": 1, "page": 1}, "results": []object{{"title": "Rivers", "best_oa_location": location}}}
			})
			s.pages["/pages/landing"] = `<html><meta name="citation_pdf_url" content="` + c.file + `"><p>A thesis on rivers`
			s.pages["/pages/file"], s.pages["/pages/other"] = essay, testkit.Prose(2, 100)
			end := s.search(t.Context(), nil, essay)
			if c.reason == "" {
				if end.want(t, c.status, 1); len(end.Unverified) > 0 || !slices.Contains(end.sources, s.url+c.file) {
					t.Errorf("found %v, unverified %v", end.sources, end.Unverified)
				}
			} else if end.want(t, c.status, 0); len(end.Unverified) != 1 || !strings.Contains(end.Unverified[0].Reason.Error(), c.reason) {
				t.Errorf("unverified: %v", end.Unverified)
			}
		})
	}
}

func TestAKeywordHitThatIsDownIsNoCompleteSearch(t *testing.T) {
	for path, want := range map[string]result.Status{"/busy": result.Partial, "/pages/gone": result.Complete} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			s := newService(t, websearch.SearXNG, func(s *service, w http.ResponseWriter, r *http.Request) object {
				switch {
				case r.URL.Path == "/busy":
					return refuse(w, http.StatusServiceUnavailable, "", "busy")
				case strings.Contains(r.FormValue("q"), `"`):
					return object{"results": []object{}}
				}
				return object{"results": []object{{"url": s.url + path}}}
			})
			end := s.search(t.Context(), nil, testkit.Prose(1, 300))
			if end.want(t, want, 0); (len(end.Unverified) > 0) != (want == result.Partial) {
				t.Errorf("unverified: %v", end.Unverified)
			}
		})
	}
}

func TestTimedOutAnswerIsNeitherCompleteNorKept(t *testing.T) {
	for name, c := range map[string]struct {
		open       func(websearch.Options) websearch.Provider
		whole, cut object
	}{
		"openalex": {
			websearch.OpenAlex, object{"meta": object{"count": 0}, "results": []object{}},
			object{"meta": object{"count": 0, "timed_out": true}, "results": []object{}},
		},
		"wikipedia": {
			websearch.Wikipedia, object{"query": object{"search": []object{}}},
			object{"query": object{"search": []object{}}, "warnings": object{"search": object{"warnings": "The search timed out, only partial results are available."}}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var recovered atomic.Bool
			var first sync.Once
			var slow string
			s := newService(t, c.open, func(_ *service, _ http.ResponseWriter, r *http.Request) object {
				if first.Do(func() { slow = r.URL.RawQuery }); r.URL.RawQuery == slow && !recovered.Load() {
					return c.cut
				}
				return c.whole
			})
			essay := testkit.Prose(1, 400)
			s.search(t.Context(), nil, essay).want(t, result.Partial, 0, "timed out")
			recovered.Store(true)
			s.searches.Store(0)
			if s.search(t.Context(), nil, essay).want(t, result.Complete, 0, "100%"); s.searches.Load() != 1 {
				t.Errorf("%d searches were repeated, want the one that timed out", s.searches.Load())
			}
		})
	}
}

func TestOpenAlexWithoutAKeySaysThatOneWouldHelp(t *testing.T) {
	for want, reply := range map[string]struct {
		status int
		body   string
	}{
		"paused searches":           {http.StatusServiceUnavailable, `{"error":"Search temporarily unavailable"}`},
		"everybody on your network": {http.StatusTooManyRequests, `{"error":"Rate limit exceeded"}`},
	} {
		s := newService(t, websearch.OpenAlex, func(_ *service, w http.ResponseWriter, _ *http.Request) object {
			return refuse(w, reply.status, "3600", reply.body)
		})
		s.search(t.Context(), nil, testkit.Prose(1, 300)).want(t, result.Failed, 0, want, "a free key")
	}
}

func TestWikipediaIsAskedWithoutFootnoteMarks(t *testing.T) {
	words := strings.Fields(testkit.Prose(1, 110))
	indexed := strings.Join(words, " ")
	for i := 5; i < len(words); i += 9 {
		words[i] += fmt.Sprintf("[%d][nota 2]", i)
	}
	marked := strings.Join(words, " ")
	s := newService(t, websearch.Wikipedia, func(_ *service, _ http.ResponseWriter, r *http.Request) object {
		found := []object{}
		if q := r.FormValue("srsearch"); strings.HasPrefix(q, `"`) && has(indexed, q) {
			found = append(found, object{"title": "Rivers"})
		}
		return object{"query": object{"search": found}}
	})
	s.pages["/wiki/Rivers"] = marked
	s.search(t.Context(), nil, marked).want(t, result.Complete, 1)
}

func TestBraveIsCappedAndNothingOfItsResultsIsKept(t *testing.T) {
	s := newService(t, websearch.Brave, func(s *service, _ http.ResponseWriter, r *http.Request) object {
		if got := r.FormValue("search_lang") + " " + r.FormValue("country"); got != "pt-br BR" {
			t.Errorf("Portuguese was searched as %q", got)
		}
		return object{"type": "search", "web": object{"results": []object{{"url": s.url + "/pages/gone"}, {"url": s.url + "/pages/other"}}}}
	})
	s.pages["/pages/other"] = testkit.Prose(2, 100)
	var essay strings.Builder
	for i := range 150 {
		fmt.Fprintf(&essay, "Não se sabe o que é a casa %d da rua. ", i)
	}
	// Three searches lie within a month of today, and five before it.
	for _, daysAgo := range []int{40, 40, 40, 31, 31, 30, 12, 0} {
		if _, err := s.lib.SpendMonthlyQuery(t.Context(), "world", time.Now().AddDate(0, 0, -daysAgo), 100); err != nil {
			t.Fatal(err)
		}
	}
	end := s.search(t.Context(), nil, essay.String())
	if end.want(t, result.Partial, 0, "cap of 10 searches a month"); s.searches.Load() != 7 || end.plan.Providers[0].Allowed != 7 {
		t.Errorf("%d searches, of %d planned", s.searches.Load(), end.plan.Providers[0].Allowed)
	}
	_, pageKept := recall[document](t.Context(), s.lib, cacheKey("page", s.url+"/pages/other", s.settings.AllowHosts[0]))
	if pageKept || len(end.Unverified) != 1 || end.Unverified[0].Location != s.url {
		t.Errorf("the page was kept: %t; unverified: %v", pageKept, end.Unverified)
	}
	if settings, err := (config.Home{Dir: t.TempDir()}).Settings(); err != nil || Providers(settings)[5].Limits.Monthly != 900 {
		t.Errorf("the default cap is not inside the free 1,000: %v", err)
	}
}
