// Package webtest is a small search server for tests, with SearXNG's JSON interface, and the
// site that it indexes. Both listen on loopback.
package webtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/person"
)

// Page is one page of the site.
type Page struct {
	Title, Text string
	Plain       bool // served as plain text, not as HTML
	Status      int  // served in the page's place, unless 0
	Forbidden   bool // by robots.txt
}

// Server answers /search over a site's pages.
type Server struct {
	URL  string
	site *site

	mu        sync.Mutex
	queries   []string
	intercept Interceptor
}

// Interceptor sees each query, with its number from 1, and reports whether it has replied itself.
type Interceptor func(w http.ResponseWriter, r *http.Request, n int) bool

// New starts a site and a search server for it, until the test ends.
func New(tb testing.TB, pages ...Page) *Server { return newSite(tb, pages).newServer(tb) }

// Twin starts another search server for the same site, as a colleague would have.
func (s *Server) Twin(tb testing.TB) *Server { return s.site.newServer(tb) }

func serve(tb testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func (s *site) newServer(tb testing.TB) *Server {
	server := &Server{site: s}
	server.URL = serve(tb, http.HandlerFunc(server.search))
	return server
}

// Configure makes the home at dir search this server alone, at so many queries a second.
func (s *Server) Configure(dir string, rate float64) error {
	home, err := config.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(home.Set("web.providers", "searxng"), home.Set("web.searxng.url", s.URL),
		home.Set("web.searxng.rate", fmt.Sprint(rate)), home.Set("web.allow_hosts", strings.TrimPrefix(s.site.url, "http://")))
}

// PageURL returns the address of the page with this index.
func (s *Server) PageURL(i int) string { return s.site.pageURL(i) }

// Fetches returns how often the page with this index was requested.
func (s *Server) Fetches(i int) int { return int(s.site.fetches[i].Load()) }

// Queries returns the queries so far, in their order.
func (s *Server) Queries() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.queries)
}

// Intercept sets the function that may answer in the server's place. Nil removes it.
func (s *Server) Intercept(f Interceptor) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = f
}

// Reply writes search results with these addresses.
func Reply(w http.ResponseWriter, urls ...string) {
	type hit struct {
		URL string `json:"url"`
	}
	hits := []hit{}
	for _, url := range urls {
		hits = append(hits, hit{url})
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string][]hit{"results": hits}) // the client may have gone
}

// search finds the pages with a quoted phrase, or else with all of the words.
func (s *Server) search(w http.ResponseWriter, r *http.Request) {
	const pageSize = 10
	query := r.FormValue("q")
	s.mu.Lock()
	s.queries = append(s.queries, query)
	n, intercept := len(s.queries), s.intercept
	s.mu.Unlock()
	if intercept != nil && intercept(w, r, n) {
		return
	}
	terms := []string{person.Fold(query)}
	if !strings.HasPrefix(query, `"`) {
		terms = strings.Fields(terms[0])
	}
	var urls []string
	for i, text := range s.site.folded {
		if !slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(text, " "+term+" ") }) {
			urls = append(urls, s.site.pageURL(i))
		}
	}
	page, _ := strconv.Atoi(r.FormValue("pageno"))
	urls = urls[min(max(page-1, 0)*pageSize, len(urls)):]
	Reply(w, urls[:min(pageSize, len(urls))]...)
}
