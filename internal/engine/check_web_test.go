package engine

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

func searchingHome(t *testing.T, server *webtest.Server, rate float64) *Engine {
	t.Helper()
	e := openHome(t)
	if err := server.Configure(e.home.Dir, rate); err != nil {
		t.Fatal(err)
	}
	return e
}

func webRequest(t *testing.T, files map[string]string) CheckRequest {
	return CheckRequest{Paths: []string{testkit.WriteTree(t, files)}, Search: result.Search{Web: true, NoBatch: true}}
}

func wantWebStage(t *testing.T, c *result.Check, status result.Status, details ...string) result.Stage {
	t.Helper()
	stage := c.Stages[slices.IndexFunc(c.Stages, func(s result.Stage) bool { return s.Name == result.Web })]
	if stage.Status != status || slices.ContainsFunc(details, func(d string) bool { return !strings.Contains(stage.Detail.Error(), d) }) {
		t.Errorf("the web stage is %s (%s), want %s with %q", stage.Status, stage.Detail, status, details)
	}
	return stage
}

func TestPageIsFetchedOnceForTheWholeClass(t *testing.T) {
	long, short := testkit.Prose(1, 200), testkit.Prose(2, 40)
	server := webtest.New(t, webtest.Page{Title: "Rivers", Text: long + "\n\n" + short})
	e := searchingHome(t, server, 500)
	req := webRequest(t, map[string]string{"a.txt": long, "b.txt": testkit.Prose(3, 200) + long, "c.txt": short + testkit.Prose(4, 360)})

	req.Search.Web = false
	wantWebStage(t, mustCheck(t, e, req), result.Skipped)
	if _, err := e.PlanWeb(t.Context(), req, progress.Watcher{}); err != nil || len(server.Queries()) > 0 {
		t.Fatalf("%v, and sent without consent: %v", err, server.Queries())
	}
	req.Search.Web = true
	for range 2 {
		c := mustCheck(t, e, req)
		wantWebStage(t, c, result.Complete, "SearXNG was searched for 100%")
		wantShares(t, c, map[string]float64{"a": 1, "b": 0.5, "c": 0.1})
		if source := c.Sources[result.SourceID(result.Web, server.PageURL(0))]; source == nil || source.Title != "Rivers" || server.Fetches(0) != 1 {
			t.Errorf("fetched %d times: %+v", server.Fetches(0), source)
		}
	}
}

func TestNamesTemplateAndBibliographyStayHome(t *testing.T) {
	server, template := webtest.New(t), testkit.Prose(1, 120)
	essay := "Marina Quaresma, 20231187\n\n" + template + "\n\n"
	for i := range uint64(6) {
		essay += testkit.Prose(2+i, 40) + "Quaresma's view. "
	}
	essay += "\n\nReferences\n\n" + strings.Repeat("Zimbardo, P. (2007). The long study of unusually obedient volunteers in a basement. Oxford: Example Press.\n\n", 8)
	req := webRequest(t, map[string]string{"marina_quaresma_20231187.txt": essay})
	req.Templates = []string{filepath.Join(testkit.WriteTree(t, map[string]string{"t.txt": template}), "t.txt")}
	for _, strategy := range []string{"default", "exhaustive"} {
		e := searchingHome(t, server, 500)
		if err := e.home.Set("web.strategy", strategy); err != nil {
			t.Fatal(err)
		}
		wantWebStage(t, mustCheck(t, e, req), result.Complete)
	}
	sent := strings.ToLower(strings.Join(server.Queries(), " "))
	for _, word := range append(strings.Fields(strings.ToLower(template)), "marina", "quaresma", "20231187", "obedient") {
		if sent == "" || strings.Contains(sent, " "+strings.Trim(word, ".")) || strings.Contains(sent, `"`+word) {
			t.Fatalf("%s is in %s", word, sent)
		}
	}
}

func TestUnreadableHitsDoNotCount(t *testing.T) {
	pages := []webtest.Page{
		{Text: testkit.Prose(1, 120), Status: http.StatusNotFound}, {Text: testkit.Prose(2, 120), Forbidden: true}, {Text: testkit.Prose(3, 120), Plain: true},
	}
	server := webtest.New(t, pages...)
	e := searchingHome(t, server, 500)
	req := webRequest(t, map[string]string{"gone.txt": pages[0].Text, "robots.txt": pages[1].Text, "open.txt": pages[2].Text})
	c := mustCheck(t, e, req)
	wantShares(t, c, map[string]float64{"gone": 0, "robots": 0, "open": 1})
	unverified := wantWebStage(t, c, result.Partial, "do not count: 2").Unverified
	if len(unverified) != 2 || !strings.Contains(unverified[1].Reason.Error(), "robots.txt") || !slices.Equal(unverified[1].Submissions, []string{c.Named("robots").ID}) || server.Fetches(1) > 0 {
		t.Errorf("unverified: %+v", unverified)
	}
	if err := e.home.Set("web.allow_hosts", ""); err != nil {
		t.Fatal(err)
	}
	c = mustCheck(t, e, req)
	if wantWebStage(t, c, result.Partial, "do not count: 3"); len(c.Sources) > 0 || server.Fetches(2) != 1 {
		t.Errorf("a private host was read: %v", c.Sources)
	}
}

func TestBrokenProviderIsNeverACleanResult(t *testing.T) {
	for cause, reply := range map[string]func(http.ResponseWriter){
		"out of order": func(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) },
		"malformed":    func(w http.ResponseWriter) { _, _ = io.WriteString(w, `{"results": [{"url": `) },
		"not responding": func(w http.ResponseWriter) {
			_, _ = io.WriteString(w, `{"results":[],"unresponsive_engines":[["a","timeout"]]}`)
		},
		"quota": func(w http.ResponseWriter) { w.WriteHeader(http.StatusPaymentRequired) },
		"rate limit": func(w http.ResponseWriter) {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			server := webtest.New(t)
			server.Intercept(func(w http.ResponseWriter, _ *http.Request, _ int) bool { reply(w); return true })
			c := mustCheck(t, searchingHome(t, server, 500), webRequest(t, map[string]string{"a.txt": testkit.Prose(1, 400)}))
			wantWebStage(t, c, result.Failed, "SearXNG", "0% of the text", cause)
		})
	}
}

func TestSuspectedSourcesNeedNoSearch(t *testing.T) {
	page, file := testkit.Prose(1, 50), testkit.Prose(2, 50)
	server := webtest.New(t, webtest.Page{Text: page}, webtest.Page{Status: http.StatusGone})
	e := searchingHome(t, server, 500)
	req := webRequest(t, map[string]string{"a.txt": page + testkit.Prose(3, 100) + file})
	req.Search = result.Search{Suspected: []string{server.PageURL(0) + "#part", filepath.Join(testkit.WriteTree(t, map[string]string{"book.txt": file}), "book.txt")}}
	c := mustCheck(t, e, req)
	wantShares(t, c, map[string]float64{"a": 0.5})
	wantWebStage(t, c, result.Skipped, "2 of 2")
	req.Search.Suspected = append(req.Search.Suspected, server.PageURL(1), "missing.pdf")
	wantWebStage(t, mustCheck(t, e, req), result.Partial, "2 of 4", "no longer exists", "no file missing.pdf")
	if len(server.Queries()) > 0 {
		t.Errorf("sent %v", server.Queries())
	}
}

func TestASuspectedWorkIsNotComparedByItsAbstractAlone(t *testing.T) {
	t.Parallel()
	abstract := testkit.Prose(1, 100)
	e, server := citingHome(t, "")
	server.Handle("/file", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	server.Handle("/landing", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<html><meta name="citation_pdf_url" content="/file"><p>`+abstract)
	})
	req := webRequest(t, map[string]string{"a.txt": abstract + "\n\n" + testkit.Prose(2, 100)})
	req.Search = result.Search{Suspected: []string{server.URL + "/landing"}}
	c := mustCheck(t, e, req)
	wantShares(t, c, map[string]float64{"a": 0.5})
	wantWebStage(t, c, result.Partial, "0 of 1", "not its file")
}

func TestRemovedCheckLeavesNoPageBehind(t *testing.T) {
	text := testkit.Prose(1, 200)
	server := webtest.New(t, webtest.Page{Text: text, Plain: true})
	e := searchingHome(t, server, 500)
	c := mustCheck(t, e, webRequest(t, map[string]string{"a.txt": text}))
	holders := func() (files []string) {
		paths, _ := filepath.Glob(e.home.Path("*"))
		return slices.DeleteFunc(paths, func(path string) bool {
			data, _ := os.ReadFile(path)
			return !bytes.Contains(data, []byte(text[100:160])) && !bytes.Contains(data, []byte(server.PageURL(0)))
		})
	}
	if len(holders()) == 0 {
		t.Fatal("the page was not stored to begin with")
	}
	if err := e.RemoveCheck(t.Context(), c.ID); err != nil || len(holders()) > 0 {
		t.Errorf("%v; the page is still in %v", err, holders())
	}
}
