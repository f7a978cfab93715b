package websearch

import (
	"context"
	"html"
	"net/url"
	"regexp"
	"time"
)

// A Catalogue looks up published works.
type Catalogue interface {
	// Limits says how the service may be used. Daily counts only the searches by title.
	Limits() Limits
	// Find makes one request. A DOI that the catalogue lacks gives no works and no error. Unless ctx
	// ended, an error is an [*Error].
	Find(ctx context.Context, w Wanted) (Listing, error)
}

// Wanted describes a work by its DOI or, without one, by the other fields.
type Wanted struct {
	DOI    string
	Title  []string // its words, in lower case and without punctuation
	Author string   // a surname, in lower case
	Year   int
	// Loose asks for the author's works whose titles have any of the words, not all of them.
	Loose bool
}

// A Listing is a catalogue's answer.
type Listing struct {
	Works []Work // the closest first; none need be the one that is wanted
	// Interval is the pause that the catalogue asks for before another request of this kind, if it says.
	Interval time.Duration
}

// A Work is a catalogue's record.
type Work struct {
	DOI      string   `json:"doi,omitempty"` // in lower case
	Titles   []string `json:"titles"`        // each with its subtitle, in one or more languages
	Authors  []string `json:"authors,omitempty"`
	Years    []int    `json:"years,omitempty"` // a work may come out online before it does in print
	Page     string   `json:"page,omitempty"`
	Open     []string `json:"open,omitempty"` // where anyone may read it, the best place first
	Abstract string   `json:"abstract,omitempty"`
}

var markup = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)

// plainTitle takes off the tags and entities that publishers leave in their records.
func plainTitle(title string) string {
	return oneLine(markup.ReplaceAllString(html.UnescapeString(title), ""))
}

// doiPath writes a DOI, which may hold any character, as the end of an address.
func doiPath(doi string) string { return (&url.URL{Path: doi}).EscapedPath() }
