package engine

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/cited/citedtest"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// The works and their people are fictional.
const (
	quillEntry = "Quill, A. (2019). Why city bees thrive. Journal of Hives, 4(2), 10-19.\n\n"
	larkEntry  = "Lark, B. (2021). Drones and the mind. Journal of Hives, 9(1), 1-8.\n\n"
	listHead   = "\n\nReferences\n\n"
)

// citingHome has a catalogue with one open work.
func citingHome(t *testing.T, text string) (*Engine, *citedtest.Server) {
	t.Helper()
	server := citedtest.New(t, citedtest.Work{DOI: "10.5555/bees", Title: "Why city bees thrive", Authors: []string{"Ada Quill"}, Year: 2019, Open: "/bees.txt"})
	server.File("/bees.txt", text)
	e := openHome(t)
	if err := server.Configure(e.home); err != nil {
		t.Fatal(err)
	}
	return e, server
}

func citedRequest(t *testing.T, files map[string]string) CheckRequest {
	return CheckRequest{Paths: []string{testkit.WriteTree(t, files)}, Search: result.Search{Cited: true}}
}

func wantOutcomes(t *testing.T, c *result.Check, name string, status result.Status, want ...result.Outcome) {
	t.Helper()
	var got []result.Outcome
	for i := 0; c.Named(name).References != nil && i < len(c.Named(name).References.Entries); i++ {
		got = append(got, c.Named(name).References.Entries[i].Outcome)
	}
	stage := c.Stages[slices.IndexFunc(c.Stages, func(s result.Stage) bool { return s.Name == result.Cited })]
	if !slices.Equal(got, want) || stage.Status != status {
		t.Errorf("%s: %v, and the stage is %s (%s); want %v and %s", name, got, stage.Status, stage.Detail, want, status)
	}
}

func TestCitedWorksAreCompared(t *testing.T) {
	t.Parallel()
	copied, quoted, unnamed := testkit.Prose(1, 100), strings.TrimSpace(testkit.Prose(2, 60)), testkit.Prose(3, 100)
	e, server := citingHome(t, strings.Join([]string{copied, quoted, unnamed}, "\n\n"))
	req := citedRequest(t, map[string]string{
		"copies.txt": testkit.Prose(4, 100) + "\n\n" + copied + "(Quill, 2019)." + listHead + quillEntry + larkEntry,
		"quotes.txt": testkit.Prose(5, 100) + "\n\n“" + quoted + "” (Quill, 2019)." + listHead + quillEntry,
		"silent.txt": testkit.Prose(6, 160) + "\n\n" + quoted + "\n\n" + testkit.Prose(7, 80) + "\n\n" + unnamed,
		"Marina Quaresma.txt": testkit.Prose(8, 200) + " (Tern, 2001)." + listHead + larkEntry +
			"Reed, E. (2020). Letters written to Marina Quaresma. Boston: Hive Press. I found this zestful book dull because it was not what we were told.",
	})
	req.Search.Cited = false
	before := mustCheck(t, e, req)
	if wantShares(t, before, map[string]float64{"copies": 0, "quotes": 0.37}); len(server.Requests("/")) > 0 || before.Named("copies").References != nil {
		t.Errorf("without being asked: %q", server.Requests("/"))
	}

	req.Search.Cited = true
	c := mustCheck(t, e, req)
	// The work settles the quotation that a classmate has as their own.
	wantShares(t, c, map[string]float64{"copies": 0.5, "quotes": 0, "silent": 0.4, "Marina Quaresma": 0})
	wantOutcomes(t, c, "copies", result.Complete, result.WorkCompared, result.WorkNotFound)
	wantOutcomes(t, c, "Marina Quaresma", result.Complete, result.WorkNotFound, result.WorkNotSearched)
	for _, score := range result.Judge(c).Scores {
		if score.Standing != result.Whole || len(score.Warnings) > 0 {
			t.Errorf("%s is %s: %v", score.Submission.Name, score.Standing, score.Warnings)
		}
	}
	if unlisted := c.Named("Marina Quaresma").References.Unlisted; len(unlisted) != 1 || unlisted[0].Work != "Tern, 2001" {
		t.Errorf("citations with no entry: %+v", unlisted)
	}
	sent := strings.ToLower(strings.Join(server.Requests("/"), " "))
	for _, word := range append(strings.Fields(strings.ToLower(testkit.Prose(8, 200))), "marina", "quaresma", "zestful") {
		if len(word) > 5 && strings.Contains(sent, strings.Trim(word, ".")) {
			t.Errorf("%s was sent", word)
		}
	}
	if !strings.Contains(sent, "letters written to") || len(server.Requests("/bees.txt")) != 1 {
		t.Errorf("sent: %s", sent)
	}
}

func TestCitedWorksStayWithTheCheck(t *testing.T) {
	t.Parallel()
	copied := testkit.Prose(1, 100)
	e, server := citingHome(t, copied)
	req := citedRequest(t, map[string]string{"first.txt": testkit.Prose(2, 100) + "\n\n" + copied + listHead + quillEntry + larkEntry})
	req.Search.Cited = false
	c := mustCheck(t, e, req)
	late := citedRequest(t, map[string]string{"late.txt": testkit.Prose(4, 100) + listHead + quillEntry})
	late.AddTo = c.ID
	c = mustCheck(t, e, late)
	wantOutcomes(t, c, "first", result.Partial)
	wantOutcomes(t, c, "late", result.Partial, result.WorkCompared)

	recheck := func(search result.Search, status result.Status) {
		t.Helper()
		if _, err := e.Recheck(t.Context(), RecheckRequest{ID: c.ID, Search: search}, progress.Watcher{}); err != nil {
			t.Fatal(err)
		}
		stored, err := e.PastCheck(t.Context(), c.ID)
		if err != nil {
			t.Fatal(err)
		}
		wantShares(t, stored, map[string]float64{"first": 0.5})
		wantOutcomes(t, stored, "first", status, result.WorkCompared, result.WorkNotFound)
	}
	recheck(result.Search{Cited: true}, result.Complete)
	recheck(result.Search{}, result.Complete)
	if err := e.ForgetWeb(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"/crossref/works", "/openalex/works"} {
		server.Handle(path, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	}
	recheck(result.Search{Cited: true}, result.Failed)
}

func TestALateSubmissionMeetsTheWorksThatClassmatesListed(t *testing.T) {
	t.Parallel()
	copied := testkit.Prose(1, 100)
	e, server := citingHome(t, copied)
	c := mustCheck(t, e, citedRequest(t, map[string]string{"first.txt": testkit.Prose(2, 100) + listHead + quillEntry + larkEntry}))
	asked := len(server.Requests("/"))
	late := citedRequest(t, map[string]string{"late.txt": testkit.Prose(3, 100) + "\n\n" + copied})
	late.AddTo = c.ID
	c = mustCheck(t, e, late)
	wantShares(t, c, map[string]float64{"first": 0, "late": 0.5})
	if wantOutcomes(t, c, "first", result.Complete, result.WorkCompared, result.WorkNotFound); len(server.Requests("/")) != asked {
		t.Errorf("something was asked for again: %q", server.Requests("/"))
	}
}

func TestNoListIsNoCleanResult(t *testing.T) {
	t.Parallel()
	e, _ := citingHome(t, "")
	req := citedRequest(t, map[string]string{"a.txt": testkit.Prose(1, 100)})
	req.Search.NoBatch, req.Search.NoLibrary, req.Search.NoCommunity = true, true, true
	if standing := result.Judge(mustCheck(t, e, req)).Scores[0].Standing; standing != result.NotCompared {
		t.Errorf("it is %s", standing)
	}
}

func TestASiteThatIsDownBearsOnWhoListsIt(t *testing.T) {
	t.Parallel()
	e, server := citingHome(t, "")
	server.Handle("/down", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	c := mustCheck(t, e, citedRequest(t, map[string]string{
		"a.txt": testkit.Prose(1, 100) + listHead + "Lark, B. (2021). Drones at rest. Retrieved from " + server.URL + "/down", "b.txt": testkit.Prose(2, 100),
	}))
	judged := result.Judge(c)
	if a, b := judged.Score(c.Named("a").ID).Standing, judged.Score(c.Named("b").ID).Standing; a != result.Inconclusive || b != result.Whole || !c.Incomplete() {
		t.Errorf("a is %s and b is %s", a, b)
	}
}

func TestATranslationOfAFetchedWorkCountsUnlessItIsCited(t *testing.T) {
	t.Parallel()
	testkit.ModelDir(t)
	e, server := citingHome(t, "")
	// Nothing at the address is as the entry has it, so only the fetching ties the citation to the text.
	server.Handle("/abelhas", http.RedirectHandler(server.File("/7.txt", cited(beesArticle)), http.StatusFound).ServeHTTP)
	list := "\n\nReferências\n\n[1] Revista Colmeia. Abelhas urbanas. 2019. Disponível em: <" + server.URL + "/abelhas>. Acesso em: 3 maio 2020.\n"
	for citation, counts := range map[string]bool{"": true, "[1]": false} {
		score := result.Judge(mustCheck(t, e, citedRequest(t, map[string]string{"a.txt": beesEssay(strings.TrimRight(" "+citation, " ")) + list}))).Scores[0]
		if len(score.Sources) != 1 || score.Sources[0].Passages[0].Kind() != "translated" || score.Similarity > 0.5 != counts || !counts && score.Similarity > 0 {
			t.Errorf("with %q it scores %.2f: %+v", citation, score.Similarity, score.Sources)
		}
	}
}

func TestErasureReachesWhatACatalogueSaid(t *testing.T) {
	t.Parallel()
	e := openHome(t)
	server := citedtest.New(t, citedtest.Work{Title: "Drones and the mind", Authors: []string{"Beatrix Lark"}, Year: 2021})
	if err := server.Configure(e.home); err != nil {
		t.Fatal(err)
	}
	c := mustCheck(t, e, citedRequest(t, map[string]string{"a.txt": testkit.Prose(1, 100) + listHead + larkEntry, "Beatrix Lark.txt": testkit.Prose(2, 100)}))
	if _, err := e.EraseAccount(t.Context(), "Beatrix Lark", ""); err != nil {
		t.Fatal(err)
	}
	stored, err := e.PastCheck(t.Context(), c.ID)
	if err != nil {
		t.Fatal(err)
	}
	before, after := c.Named("a").References.Entries[0], stored.Named("a").References.Entries[0]
	if before.Authors != "Beatrix Lark" || strings.Contains(after.Authors, "Lark") || after.Outcome != result.WorkFound {
		t.Errorf("%+v became %+v", before, after)
	}
}
