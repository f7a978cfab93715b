package web

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/peerdetect/peerdetect/fetch"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/websearch"
)

const (
	pagesAtOnce = 8
	// cachedPageBytes bounds the text that one search adds to the cache.
	cachedPageBytes = 64 << 20
)

// document is the text of a page, as it is cached.
type document struct {
	URL     string `json:"url"` // where the redirects ended
	Title   string `json:"title,omitempty"`
	Content string `json:"content"`
	Pages   []int  `json:"pages,omitempty"`

	label *message.Message // of an abstract, which is not cached as a page
}

// downloader is the part of reading pages that runs outside the search's loop.
type downloader struct {
	search *search
	web    *fetch.Web
	// Addresses from helpers have places of their own, so slow ones hold up nothing else.
	places, helperPlaces chan struct{}
	archive              *rate.Limiter
	cached               atomic.Int64
}

func newDownloader(s *search) *downloader {
	return &downloader{
		search: s, web: fetch.NewWeb(fetch.WebOptions{AllowHosts: s.Settings.AllowHosts, Contact: s.Settings.Contact}),
		places: make(chan struct{}, pagesAtOnce), helperPlaces: make(chan struct{}, pagesAtOnce),
		archive: rate.NewLimiter(rate.Every(time.Second/2), 1),
	}
}

// compare obtains a text and returns what the class shares with it, or nil for nothing.
func (d *downloader) compare(from origin, obtain func() (document, error)) (*finding, error) {
	places := d.places
	if from == fromHelper {
		places = d.helperPlaces
	}
	select {
	case places <- struct{}{}:
		defer func() { <-places }()
	case <-d.search.ctx.Done():
		return nil, d.search.ctx.Err()
	}
	doc, err := obtain()
	if err != nil {
		return nil, err
	}
	text := result.NewText(doc.URL, doc.Content, doc.Pages, nil)
	passages, err := d.search.Compare(d.search.ctx, text)
	if err != nil || !slices.ContainsFunc(passages, func(p []result.Passage) bool { return len(p) > 0 }) {
		return nil, err
	}
	source := result.Source{ID: result.SourceID(result.Web, doc.URL), Origin: result.Web, Title: doc.Title, Label: doc.label, Location: doc.URL, Text: text}
	return &finding{source, passages}, nil
}

// download returns a hit's text from the cache or else the network. A page that the professor
// names is always read as it is now.
func (d *downloader) download(name string, hit websearch.Hit, archive websearch.Archive, from origin) (document, error) {
	s := d.search
	// What was read under one list of allowed hosts is not served under another.
	key := cacheKey("page", name, strings.Join(s.Settings.AllowHosts, ","))
	if doc, known := recall[document](s.ctx, s.Library, key); known && from != fromProfessor {
		return doc, nil
	}
	doc, err := d.fetch(hit, archive)
	if err == nil && d.cached.Add(int64(len(doc.Content))) <= cachedPageBytes {
		remember(s.cache, key, doc, pageLifetime)
	}
	return doc, err
}

func (d *downloader) fetch(hit websearch.Hit, archive websearch.Archive) (document, error) {
	ctx := d.search.ctx
	if archive != nil {
		if err := d.archive.Wait(ctx); err != nil {
			return document{}, err
		}
		content, err := archive.FullText(ctx, hit)
		return document{URL: hit.URL, Content: content}, err
	}
	got, err := d.web.Get(ctx, hit.URL)
	if err != nil {
		return document{}, err
	}
	title, text, err := d.search.Read(ctx, got)
	if err != nil {
		return document{}, err
	}
	return document{URL: got.URL, Title: title, Content: text.Content, Pages: text.Parts[0].Pages}, nil
}
