package cited

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/peerdetect/peerdetect/fetch"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/websearch"
)

const (
	// cachedPageBytes bounds the text that one search adds to the cache.
	cachedPageBytes = 64 << 20
	// openingBytes of a text hold its title, even after a cover.
	openingBytes = 6000
	// A web page with less than this is a work's record or its abstract, and not the work.
	fullTextBytes = 6000
)

var errHomePage = message.New("cited-address-leads-home")

// document is the text at an address, as it is cached.
type document struct {
	URL     string           `json:"url"` // where the redirects ended
	Title   string           `json:"title,omitempty"`
	Content string           `json:"content"`
	Pages   []int            `json:"pages,omitempty"`
	IsFile  bool             `json:"is_file,omitempty"` // and no web page
	FileErr *message.Message `json:"-"`                 // why it is only a work's landing page
	passing bool             // so FileErr may be
}

// page is what is remembered of a document once it has been compared.
type page struct {
	document         // with only the opening of its Content
	substantial bool // it may be a whole scholarly work
}

// pages downloads and compares each text once.
type pages struct {
	Search
	web              *fetch.Web
	byAddress        once[page]
	byLocation       once[bool]
	compared, cached atomic.Int64
}

func newPages(s Search) *pages {
	return &pages{Search: s, web: fetch.NewWeb(fetch.WebOptions{AllowHosts: s.Settings.AllowHosts, Contact: s.Settings.Contact, Proxy: s.Settings.Proxy})}
}

// open has the class compared with the text at an address. The work is the one that is known to be
// there, if any.
func (ps *pages) open(ctx context.Context, address string, work *websearch.Work) (page, error) {
	return ps.byAddress.do(address, func() (page, error) {
		// What was read under one list of allowed hosts is not served under another.
		doc, err := cached(ctx, ps.Library, "page "+address+" "+strings.Join(ps.Settings.AllowHosts, ","), func() (document, time.Duration, error) {
			doc, err := ps.download(ctx, address)
			if doc.FileErr != nil || ps.cached.Add(int64(len(doc.Content))) > cachedPageBytes {
				return doc, 0, err
			}
			return doc, pageLifetime, err
		})
		if err != nil {
			return page{}, err
		}
		source := sourceOf(doc, work)
		p := page{document: doc, substantial: doc.IsFile || len(doc.Content) >= fullTextBytes}
		p.Content, p.Pages = strings.Clone(doc.Content[:min(len(doc.Content), openingBytes)]), nil
		return p, ps.compare(ctx, source)
	})
}

// abstract has the class compared with a work's abstract, and returns the location that it goes by.
func (ps *pages) abstract(ctx context.Context, work *websearch.Work) (string, error) {
	source := sourceOf(document{URL: work.Page + "#abstract", Content: work.Abstract}, work)
	source.Label = message.New("abstract-of", source.Title)
	return source.Location, ps.compare(ctx, source)
}

func sourceOf(doc document, work *websearch.Work) result.Source {
	source := result.Source{
		ID: result.SourceID(result.Web, doc.URL), Origin: result.Web, Title: cmp.Or(doc.Title, doc.URL), Location: doc.URL,
		Text: result.NewText(doc.URL, doc.Content, doc.Pages, nil),
	}
	if work != nil {
		source.Title, source.Author = cmp.Or(titleOf(work), source.Title), authorsOf(work)
	}
	return source
}

func (ps *pages) compare(ctx context.Context, source result.Source) error {
	_, err := ps.byLocation.do(source.Location, func() (bool, error) {
		ps.compared.Add(1)
		return true, ps.Compare(ctx, source)
	})
	return err
}

func (ps *pages) download(ctx context.Context, address string) (document, error) {
	got, err := ps.web.GetWork(ctx, address)
	if err != nil {
		return document{}, err
	}
	if isHomePage(got.URL) && !isHomePage(address) {
		return document{}, errHomePage
	}
	title, text, err := ps.Read(ctx, got)
	if err != nil {
		return document{}, err
	}
	doc := document{URL: got.URL, Title: title, Content: text.Content, Pages: text.Parts[0].Pages, IsFile: !strings.Contains(got.ContentType, "html")}
	if got.FileErr != nil {
		doc.FileErr, doc.passing = message.Of(got.FileErr), fetch.MayPass(got.FileErr)
	}
	return doc, nil
}

func isHomePage(address string) bool {
	u, err := url.Parse(address)
	path := ""
	if err == nil {
		path = strings.Trim(u.Path, "/")
	}
	return err == nil && u.RawQuery == "" && (path == "" || strings.HasPrefix(path, "index.") && !strings.Contains(path, "/"))
}

// isGone reports whether a site says that it has no such page.
func isGone(err error) bool {
	status := new(fetch.StatusError)
	return errors.Is(err, errHomePage) || errors.As(err, &status) && (status.Status == http.StatusNotFound || status.Status == http.StatusGone)
}
