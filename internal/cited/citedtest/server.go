// Package citedtest is a local stand-in for Crossref, OpenAlex and the sites that hold works. It
// follows the two services' documentation, and is no kinder than they are: OpenAlex wants every word
// of a title as it is spelled, and Crossref answers any query with something.
package citedtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/config"
)

// A Work is a record of the catalogues.
type Work struct {
	DOI, Title, Subtitle string
	Authors              []string
	Year                 int
	Abstract             string
	Open                 string // the path of its open copy, which the test serves
	// Without either, both catalogues have it.
	OnlyCrossref, OnlyOpenAlex bool
}

// Server serves Crossref under /crossref, OpenAlex under /openalex, and pages at other paths.
type Server struct {
	*httptest.Server
	works []Work

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	requests []string
}

// New starts a server that lasts as long as the test.
func New(tb testing.TB, works ...Work) *Server {
	s := &Server{works: works, handlers: map[string]http.HandlerFunc{}}
	s.Server = httptest.NewServer(http.HandlerFunc(s.serve))
	tb.Cleanup(s.Close)
	return s
}

// Configure points a home at the server.
func (s *Server) Configure(home config.Home) error {
	return errors.Join(home.Set("web.crossref.url", s.URL+"/crossref"), home.Set("web.openalex.url", s.URL+"/openalex"),
		home.Set("web.allow_hosts", s.Listener.Addr().String()))
}

// Handle has a function answer at a path, even one of a catalogue. Nil undoes that.
func (s *Server) Handle(path string, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[path] = handler
}

// Page serves a web page at a path, and returns its address.
func (s *Server) Page(path, title, text string) string {
	s.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<html><title>%s</title><body><p>%s</p></body></html>", html.EscapeString(title), strings.ReplaceAll(html.EscapeString(text), "\n\n", "</p><p>"))
	})
	return s.URL + path
}

// File serves a plain text at a path, and returns its address.
func (s *Server) File(path, text string) string {
	s.Handle(path, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) })
	return s.URL + path
}

// Requests returns the paths and the decoded queries that were asked for, and begin with a prefix.
func (s *Server) Requests(prefix string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r string) bool { return !strings.HasPrefix(r, prefix) })
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, fmt.Sprint(r.URL.Path, " ", r.URL.Query()))
	handler := s.handlers[r.URL.Path]
	s.mu.Unlock()
	w.Header().Set("X-Rate-Limit-Limit", "1000")
	w.Header().Set("X-Rate-Limit-Interval", "1s")
	if handler != nil {
		handler(w, r)
	} else if answer := s.answer(r); answer != nil {
		_ = json.NewEncoder(w).Encode(answer) // the client may have left
	} else {
		http.Error(w, "Resource not found.", http.StatusNotFound)
	}
}

type object = map[string]any

func (s *Server) answer(r *http.Request) object {
	switch query := r.URL.Query(); r.URL.Path {
	case "/crossref/works":
		rows, _ := strconv.Atoi(query.Get("rows"))
		wanted := words(query.Get("query.bibliographic"))
		items := s.best(rows, crossrefRecord, func(w Work) int {
			if w.OnlyOpenAlex {
				return 0
			}
			return 1 + shared(wanted, words(fmt.Sprint(w.Title, " ", w.Subtitle, " ", w.Authors, " ", w.Year)))
		})
		return object{"status": "ok", "message": object{"items": items}}
	case "/openalex/works":
		rows, _ := strconv.Atoi(query.Get("per_page"))
		results := s.best(rows, s.openAlexRecord, func(w Work) int { return openAlexScore(w, query.Get("filter")) })
		return object{"meta": object{"count": len(results)}, "results": results}
	}
	for _, w := range s.works {
		switch doi := strings.ToLower(w.DOI); {
		case doi == "":
		case r.URL.Path == "/crossref/works/"+doi && !w.OnlyOpenAlex:
			return object{"status": "ok", "message": crossrefRecord(w)}
		case r.URL.Path == "/openalex/works/doi:"+doi && !w.OnlyCrossref:
			return s.openAlexRecord(w)
		}
	}
	return nil
}

func (s *Server) best(rows int, record func(Work) object, score func(Work) int) []object {
	scores, order := make([]int, len(s.works)), []int{}
	for i, w := range s.works {
		if scores[i] = score(w); scores[i] > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	records := []object{}
	for _, i := range order[:min(rows, len(order))] {
		records = append(records, record(s.works[i]))
	}
	return records
}

func openAlexScore(w Work, filters string) (score int) {
	for filter := range strings.SplitSeq(filters, ",") {
		name, value, _ := strings.Cut(filter, ":")
		passes := false
		switch name {
		case "title.search":
			wanted := words(strings.ReplaceAll(value, " OR ", " "))
			score = shared(wanted, words(w.Title+" "+w.Subtitle))
			passes = score == len(wanted) || strings.Contains(value, " OR ")
		case "raw_author_name.search":
			passes = shared(strings.Split(value, " OR "), words(strings.Join(w.Authors, " "))) > 0
		case "publication_year":
			from, to, _ := strings.Cut(value, "-")
			passes = from <= strconv.Itoa(w.Year) && strconv.Itoa(w.Year) <= to
		}
		if !passes || w.OnlyCrossref {
			return 0
		}
	}
	return score
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func shared(wanted, held []string) int {
	return len(slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return !slices.Contains(held, word) }))
}

func crossrefRecord(w Work) object {
	var year any // an unknown one is null
	if w.Year > 0 {
		year = w.Year
	}
	authors := []object{}
	for _, name := range w.Authors {
		space := strings.LastIndex(name, " ")
		authors = append(authors, object{"given": name[:max(space, 0)], "family": name[space+1:], "sequence": "additional"})
	}
	record := object{"DOI": w.DOI, "URL": "https://doi.org/" + w.DOI, "title": []string{w.Title}, "author": authors, "issued": object{"date-parts": [][]any{{year}}}}
	if w.Subtitle != "" {
		record["subtitle"] = []string{w.Subtitle}
	}
	return record
}

func (s *Server) openAlexRecord(w Work) object {
	authors, abstract := []object{}, map[string][]int{}
	for _, name := range w.Authors {
		authors = append(authors, object{"raw_author_name": name, "author": object{"display_name": name}})
	}
	for i, word := range strings.Fields(w.Abstract) {
		abstract[word] = append(abstract[word], i)
	}
	record := object{
		"id": "https://openalex.org/W1", "doi": nil, "title": strings.TrimSuffix(w.Title+": "+w.Subtitle, ": "), "publication_year": w.Year,
		"authorships": authors, "abstract_inverted_index": abstract, "best_oa_location": nil, "locations": []object{},
	}
	if w.DOI != "" {
		record["doi"] = "https://doi.org/" + w.DOI
	}
	if w.Open != "" {
		record["best_oa_location"] = object{"is_oa": true, "landing_page_url": s.URL + w.Open, "pdf_url": nil}
	}
	return record
}
