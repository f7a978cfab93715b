package cited

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/fetch"
	"github.com/peerdetect/peerdetect/internal/cited/citedtest"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/reference"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

// The works and their people are fictional.

// world is a home that looks works up on a local server.
type world struct {
	*citedtest.Server
	search Search

	mu       sync.Mutex
	compared []string // the locations of the sources
}

func newWorld(t *testing.T, works ...citedtest.Work) *world {
	t.Helper()
	w := &world{Server: citedtest.New(t, works...)}
	lib, err := library.Open(t.Context(), filepath.Join(t.TempDir(), "library.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = lib.Close() })
	w.search = Search{
		Settings: config.Settings{CrossrefURL: w.URL + "/crossref", OpenAlexURL: w.URL + "/openalex", AllowHosts: []string{w.Listener.Addr().String()}},
		Library:  lib, Names: func(string) []similarity.Span { return nil }, Progress: func(int, int) {},
		Read: func(_ context.Context, page *fetch.Page) (string, *result.Text, error) {
			return "", result.NewText(page.URL, string(page.Body), nil, nil), nil
		},
		Compare: func(_ context.Context, source result.Source) error {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.compared = append(w.compared, strings.TrimPrefix(source.Location, w.URL))
			return nil
		},
	}
	return w
}

// run looks up one entry for each student. SITE stands for the server's address.
func (w *world) run(ctx context.Context, t *testing.T, entries ...string) ([]result.Reference, result.Stage) {
	t.Helper()
	lists := make([][]reference.Entry, len(entries))
	for i, entry := range entries {
		text := "References\n" + strings.ReplaceAll(entry, "SITE", w.URL)
		if lists[i] = reference.Find(text, []similarity.Span{{End: len(text)}}); len(lists[i]) != 1 {
			t.Fatalf("%s is read as %+v", entry, lists[i])
		}
	}
	outcomes, stage := w.search.Run(ctx, lists)
	return slices.Concat(outcomes...), stage
}

func brief(r result.Reference) string {
	words := []string{string(r.Outcome)}
	if r.Missed {
		words = append(words, "missed")
	}
	for _, reason := range r.Reason.Items() {
		words = append(words, reason.Code)
	}
	return strings.Join(words, " ")
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func TestOutcomes(t *testing.T) {
	t.Parallel()
	w := newWorld(t,
		citedtest.Work{DOI: "10.5555/Roof", Title: "Why city bees thrive on <i>rooftops</i> in winter", Authors: []string{"Ada Quill"}, Year: 2019, Open: "/landing"},
		citedtest.Work{DOI: "10.5555/wax", Title: "Wax", Subtitle: "a history", Authors: []string{"Carl Moss"}, Year: 2001, Abstract: testkit.Prose(1, 80)},
		citedtest.Work{Title: "A PRODUÇÃO DE MEL NO SERTÃO", Authors: []string{"Irene Valadares"}, Year: 2011, OnlyOpenAlex: true, Open: "/thesis"},
		citedtest.Work{DOI: "10.5555/sting", Title: "Stings among children in seven northern towns", Authors: []string{"Dora Tern"}, Year: 1995, OnlyCrossref: true},
		citedtest.Work{Title: "Beekeeping", Authors: []string{"Otto Fern"}, Year: 1970},
		citedtest.Work{DOI: "10.5555/locked", Title: "Queens and their courts", Authors: []string{"Eva Reed"}, Year: 2005, Open: "/forbidden"},
		citedtest.Work{Title: "Urban bee ecology", Year: 2018},
		citedtest.Work{Title: "Colmeias", Authors: []string{"Ivo Gonçalves"}, Year: 1990, OnlyOpenAlex: true},
		citedtest.Work{Title: "Enxames", Authors: []string{"Ivo Goncalves"}, Year: 1992, OnlyOpenAlex: true},
	)
	w.Handle("/landing", func(out http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(out, `<html><meta name="citation_pdf_url" content="/file"><p>A record.</p></html>`)
	})
	w.File("/file", testkit.Prose(2, 300))
	w.File("/thesis", testkit.Prose(3, 300))
	w.Page("/blog", "Notes on smoke", testkit.Prose(4, 100))
	w.Page("/record", "Stings among children in seven northern towns", testkit.Prose(6, 60))
	w.Page("/why-bees-thrive", "Sign in", testkit.Prose(7, 30))
	w.Page("/", "Welcome", testkit.Prose(5, 100))
	w.Handle("/moved", http.RedirectHandler("/", http.StatusFound).ServeHTTP)
	w.Handle("/forbidden", status(http.StatusForbidden))
	w.Handle("/busy", status(http.StatusServiceUnavailable))
	cases := [][2]string{
		{"Quill, A. (2019). Why city bees thrive on rooftops in winter. Hives, 4. https://doi.org/10.5555/ROOF", "compared"},
		{"QUILL, Ada. Why city bees thrive on roof-tops in winter: a survey. Hives, 2020.", "compared"},
		{"Quill, A. (2019). Por que as abelhas prosperam. Hives, 4. doi:10.5555/roof", "compared"},
		{"VALADARES, I. A producao de mel no sertao. 2011. Disponível em: <SITE/gone>.", "compared"},
		{"MOSS, C. Wax. Boston: Hive Press, 2001.", "found cited-not-open cited-abstract-compared"},
		{"REED, E. Queens and their courts. Hives, 2005.", "found cited-text-unread"},
		{"TERN, D. Stings among children in seven northern towns. Hives, 2015.", "found-different cited-other-year cited-not-open"},
		{"LARK, B. Stings among children in seven northern towns. Hives, 1995.", "found-different cited-other-authors cited-not-open"},
		{"LARK, B. Beekeeping. Boston: Hive Press, 1970.", "not-found cited-in-no-catalogue"},
		{"Lark, B. (2021). Drones and the mind. Hives, 9. doi:10.5555/wax", "not-found cited-doi-of-other-work cited-in-no-catalogue"},
		{"Lark, B. (2021). Drones at rest. Hives, 9. doi:10.5555/none", "not-found cited-doi-unknown cited-in-no-catalogue"},
		{"LUZ, T. Notes on smoke. Disponível em: SITE/blog", "compared"},
		{"LUZ, T. Frames without foundation. Disponível em: SITE/blog", "compared cited-page-shows-other-title"},
		{"LUZ, T. Frames of cedar. Disponível em: SITE/moved", "not-found cited-address-unread cited-in-no-catalogue"},
		{"LUZ, T. Frames of pine. Disponível em: SITE/forbidden", "not-searched cited-address-unread"},
		{"LUZ, T. Frames of oak. Disponível em: SITE/busy", "not-searched missed cited-address-unread"},
		{"PARDAL, Rita. Minha vida no apiário. Entrevista concedida ao autor. Recife, 2020.", "not-searched cited-unpublished"},
		{"PARDAL, Rita. O tratamento do filho. Entrevistadora: Ana Luz. Recife, 2020.", "not-searched cited-unpublished"},
		{"PARDAL, Rita. Entrevista com a autora. Recife, 2020.", "not-searched cited-unpublished"},
		{"PARDAL, Rita. Rita Pardal: depoimento [abr. 1991]. Recife, 1991.", "not-searched cited-unpublished"},
		{"Pardal, R. (2020). Life with bees. Interview by Ana Luz.", "not-searched cited-unpublished"},
		{"LUZ, T. Entrevista de pesquisa: um guia. Recife: Colmeia, 2003.", "not-found cited-in-no-catalogue"},
		{"TERN, D. Stings among children in seven northern towns. 1995. Disponível em: SITE/record", "found cited-not-open"},
		{"LUZ, T. Why bees thrive. Disponível em: SITE/why-bees-thrive", "compared cited-page-shows-other-title"},
		{"QUILL, Ada. Urban bee ecology. Hives, 2018.", "found cited-not-open"},
		{"GONÇALVES, I. Colmeias. Recife: Colmeia, 1990.", "found cited-not-open"},
		{"GONÇALVES, I. Enxames. Recife: Colmeia, 1992.", "found cited-not-open"},
		{"Apiary, SITE/gone", "not-searched cited-address-unread cited-too-little-to-search"},
	}
	var entries []string
	for _, c := range cases {
		entries = append(entries, c[0])
	}
	asked := 0
	for round := range 2 {
		w.compared = nil
		got, stage := w.run(t.Context(), t, entries...)
		for i, c := range cases {
			if brief(got[i]) != c[1] {
				t.Errorf("%s\n got %s (%s)\nwant %s", c[0], brief(got[i]), got[i].Reason, c[1])
			}
		}
		if slices.Sort(w.compared); !slices.Equal(w.compared, []string{"/blog", "/file", "/record", "/thesis", "/why-bees-thrive", "https://doi.org/10.5555/wax#abstract"}) || stage.Status != result.Complete {
			t.Errorf("%s, and compared %q", stage.Status, w.compared)
		}
		requests := slices.Concat(w.Requests("/crossref"), w.Requests("/openalex"), w.Requests("/file"), w.Requests("/blog"))
		if slices.Sort(requests); len(slices.Compact(slices.Clone(requests))) != len(requests) || round > 0 && len(requests) != asked {
			t.Errorf("something was asked for twice: %q", requests)
		}
		if sent := strings.Join(requests, " "); strings.Contains(sent, "pardal") {
			t.Errorf("who was interviewed is in %s", sent)
		}
		asked = len(requests)
	}
}

func TestAFailureIsNeverNotFound(t *testing.T) {
	t.Parallel()
	reply := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
	}
	for _, c := range []struct {
		path    string
		handler http.HandlerFunc
		says    string
	}{
		{"/crossref/works", status(http.StatusServiceUnavailable), "out of order"},
		{"/crossref/works", status(http.StatusNotFound), "refuses"},
		{"/crossref/works", reply("<html>Log in to the campus network</html>"), "malformed"},
		{"/openalex/works", reply(`{"meta": {"count": 0, "timed_out": true}, "results": []}`), "ran out of time"},
		{"/openalex/works", reply(`{}`), "malformed"},
		{"/openalex/works", status(http.StatusTooManyRequests), "free OpenAlex key"},
	} {
		t.Run(c.says, func(t *testing.T) {
			t.Parallel()
			w, entry := newWorld(t), "LARK, B. Beekeeping. Boston: Hive Press, 1970."
			w.Handle(c.path, c.handler)
			got, stage := w.run(t.Context(), t, entry)
			if brief(got[0]) != "not-searched missed provider-not-searched" || stage.Status != result.Failed || !strings.Contains(stage.Detail.Error(), c.says) {
				t.Errorf("%s; %s: %s", brief(got[0]), stage.Status, stage.Detail)
			}
			w.Handle(c.path, nil)
			if got, stage = w.run(t.Context(), t, entry); got[0].Outcome != result.WorkNotFound || stage.Status != result.Complete || len(w.Requests(c.path)) < 2 {
				t.Errorf("once it is mended: %s; %s", brief(got[0]), stage.Status)
			}
		})
	}
}

func TestQuotaEndsOnlySearchesByTitle(t *testing.T) {
	t.Parallel()
	w := newWorld(t, citedtest.Work{DOI: "10.5555/wax", Title: "Wax", Authors: []string{"Carl Moss"}, Year: 2001, Open: "/wax"})
	w.File("/wax", testkit.Prose(1, 100))
	for range 100 {
		if _, err := w.search.Library.SpendQuery(t.Context(), "openalex", time.Now(), 100); err != nil {
			t.Fatal(err)
		}
	}
	got, stage := w.run(t.Context(), t, "LARK, B. Beekeeping. Hive Press, 1970.", "MOSS, C. Wax. Hive Press, 2001.")
	if got[0].Outcome != result.WorkNotSearched || got[1].Outcome != result.WorkCompared || stage.Status != result.Partial || len(w.Requests("/openalex/works ")) > 0 {
		t.Errorf("%s, %s; %s: %s", brief(got[0]), brief(got[1]), stage.Status, stage.Detail)
	}
	w.search.Settings.OpenAlexKey, w.search.Settings.Contact = "secret", "prof@example.org"
	got, _ = w.run(t.Context(), t, "LARK, B. Frames. Hive Press, 1971.")
	crossref, openAlex := strings.Join(w.Requests("/crossref"), ""), strings.Join(w.Requests("/openalex"), "")
	if got[0].Outcome != result.WorkNotFound || !strings.Contains(openAlex, "api_key:[secret]") || !strings.Contains(crossref, "mailto:[prof@example.org]") || strings.Contains(crossref, "secret") {
		t.Errorf("with a key: %s\n%s\n%s", brief(got[0]), crossref, openAlex)
	}
}

func TestAStoppedSearchFindsNothingMissing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	w.Handle("/openalex/works", func(_ http.ResponseWriter, r *http.Request) {
		stop()
		<-r.Context().Done()
	})
	if got, stage := w.run(ctx, t, "LARK, B. Beekeeping. Hive Press, 1970."); brief(got[0]) != "not-searched missed check-stopped" || stage.Status != result.Failed {
		t.Errorf("%s; %s", brief(got[0]), stage.Status)
	}
}

func TestPrivateAddressesAreNotRead(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Page("/blog", "Notes", testkit.Prose(1, 100))
	w.search.Settings.AllowHosts = nil
	if got, _ := w.run(t.Context(), t, "Notes, SITE/blog"); got[0].Outcome != result.WorkNotSearched || len(w.Requests("/blog")) > 0 {
		t.Errorf("%s: %s", brief(got[0]), got[0].Reason)
	}
}
