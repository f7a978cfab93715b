package webtest

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/peerdetect/peerdetect/internal/person"
)

type site struct {
	url     string
	pages   []Page
	folded  []string // each page's words, between spaces
	fetches []atomic.Int64
}

func newSite(tb testing.TB, pages []Page) *site {
	s := &site{pages: pages, fetches: make([]atomic.Int64, len(pages))}
	for _, page := range pages {
		s.folded = append(s.folded, " "+person.Fold(page.Text)+" ")
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "User-agent: *\nDisallow: /private/\n")
	})
	mux.HandleFunc("/{folder}/{page}", s.servePage)
	s.url = serve(tb, mux)
	return s
}

func (s *site) pageURL(i int) string {
	if s.pages[i].Forbidden {
		return fmt.Sprintf("%s/private/%d", s.url, i)
	}
	return fmt.Sprintf("%s/pages/%d", s.url, i)
}

func (s *site) servePage(w http.ResponseWriter, r *http.Request) {
	i, err := strconv.Atoi(r.PathValue("page"))
	if err != nil || i < 0 || i >= len(s.pages) {
		http.NotFound(w, r)
		return
	}
	s.fetches[i].Add(1)
	switch page := s.pages[i]; {
	case page.Status != 0:
		w.WriteHeader(page.Status)
	case page.Plain:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(w, page.Text)
	default:
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, page.html())
	}
}

func (p Page) html() string {
	body := strings.ReplaceAll(html.EscapeString(p.Text), "\n\n", "</p>\n<p>")
	return `<!doctype html><html><head><meta charset="utf-8"><title>` + html.EscapeString(p.Title) +
		`</title></head><body><nav><a href="/">Home</a></nav><article><p>` + body + `</p></article></body></html>`
}
