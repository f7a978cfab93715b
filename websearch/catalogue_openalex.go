package websearch

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/similarity"
)

// OpenAlexCatalogue is OpenAlex as a catalogue. It has theses and reports that Crossref lacks, and
// knows where a work is open. Its searches by title share the daily quota of [OpenAlex]; a DOI is free.
func OpenAlexCatalogue(o Options) Catalogue { return OpenAlex(o).(openAlex) }

type openAlexLocation struct {
	Open    bool   `json:"is_oa"`
	PDF     string `json:"pdf_url"`
	Landing string `json:"landing_page_url"`
}

type openAlexRecord struct {
	openAlexWork
	Year        int `json:"publication_year"`
	Authorships []struct {
		Name   string `json:"raw_author_name"`
		Author struct {
			Name string `json:"display_name"`
		}
	}
	Locations []openAlexLocation
}

func (o openAlex) Find(ctx context.Context, w Wanted) (Listing, error) {
	address := o.URL + "/works"
	values := url.Values{"select": {"id,doi,title,publication_year,authorships,best_oa_location,locations,abstract_inverted_index"}}
	if o.Key != "" {
		values.Set("api_key", o.Key)
	}
	if w.DOI != "" {
		address += "/doi:" + doiPath(w.DOI)
	} else {
		values.Set("filter", openAlexFilter(w))
		values.Set("per_page", "20")
	}
	got, err := o.get(ctx, address, values, nil)
	if err != nil || w.DOI != "" && got.status == http.StatusNotFound {
		return Listing{}, err
	}
	var document struct {
		openAlexRecord
		Meta struct {
			TimedOut bool `json:"timed_out"`
		}
		Results []openAlexRecord
	}
	if err := cmp.Or(openAlexError(got), got.decode(&document)); err != nil {
		return Listing{}, err
	}
	if document.ID != "" {
		document.Results = []openAlexRecord{document.openAlexRecord}
	}
	switch {
	case document.Meta.TimedOut: // what is missing from such an answer may well be in the catalogue
		return Listing{}, &Error{Cause: Down, Err: message.New("catalogue-timed-out")}
	case document.Results == nil:
		return Listing{}, malformed()
	}
	var listing Listing
	for _, record := range document.Results {
		listing.Works = append(listing.Works, record.work())
	}
	return listing, nil
}

// openAlexFilter asks for a title. OpenAlex wants every word as it is spelled, accents too, unless
// they are joined by OR.
func openAlexFilter(w Wanted) string {
	filter := "title.search:" + strings.Join(w.Title, " ")
	if w.Loose {
		filter = "title.search:" + strings.Join(w.Title, " OR ")
	}
	if w.Author != "" {
		filter += ",raw_author_name.search:" + w.Author
	}
	if plain := similarity.Fold(w.Author); plain != w.Author { // as foreign publishers often print it
		filter += " OR " + plain
	}
	if w.Year > 0 {
		filter += fmt.Sprintf(",publication_year:%d-%d", w.Year-1, w.Year+1)
	}
	return filter
}

func (r openAlexRecord) work() Work {
	w := Work{
		DOI: strings.ToLower(strings.TrimPrefix(r.DOI, "https://doi.org/")), Titles: []string{plainTitle(r.Title)},
		Page: cmp.Or(r.DOI, r.ID), Abstract: r.abstract(),
	}
	if r.Year > 0 {
		w.Years = []int{r.Year}
	}
	for _, a := range r.Authorships {
		w.Authors = append(w.Authors, oneLine(cmp.Or(a.Name, a.Author.Name)))
	}
	for _, at := range append([]openAlexLocation{{Open: true, PDF: r.Open.PDF, Landing: r.Open.Landing}}, r.Locations...) {
		if address := cmp.Or(at.PDF, at.Landing); at.Open && address != "" && !slices.Contains(w.Open, address) {
			w.Open = append(w.Open, address)
		}
	}
	return w
}
