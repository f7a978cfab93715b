package engine

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/zim/zimtest"
)

// An offline is a home that compares by words, with a Wikipedia that is too large to be compared in full.
type offline struct {
	*testing.T
	*Engine
	path string
}

func wikipedia(t *testing.T, name string, change func(*zimtest.Writer)) string {
	w := zimtest.New(t, name)
	w.ClusterBytes = 100_000
	for i := range uint64(40) {
		w.Article(fmt.Sprint("Verbete ", i), testkit.Prose(i, 2000))
	}
	w.Article("Seca", droughtInEnglish)
	w.Redirect("Estiagem", "Seca")
	w.Page("Índice", `<ul><li><a href="Seca">Seca</a></ul>`)
	change(w)
	return w.Save(filepath.Join(t.TempDir(), name+".zim"))
}

func asItIs(*zimtest.Writer) {}

func newOffline(t *testing.T) offline {
	t.Parallel()
	o := offline{t, openHome(t), wikipedia(t, "wikipedia_pt_all", asItIs)}
	must(t, o.home.Set("check.meaning", "false"))
	if added, indexed := o.add(o.path); len(added.Collections) != 1 || added.Collections[0].Documents != 41 || !indexed {
		t.Fatalf("got %+v", added)
	}
	return o
}

func (o offline) add(path string) (added Added, indexed bool) {
	o.Helper()
	added, err := o.AddToLibrary(o.Context(), []string{path}, Labels{}, progress.Watcher{Progress: func(p progress.Report) {
		indexed = indexed || p.Detail.FirstCode() == "zim-indexing"
	}})
	must(o.T, err)
	return added, indexed
}

func (o offline) exec(statement string) {
	o.Helper()
	db := sure(sql.Open("sqlite", o.home.Path(config.DatabaseFile)))
	_, err := db.ExecContext(o.Context(), statement)
	must(o.T, err, db.Close())
}

func (o offline) search(essay string) (stage result.Stage, sources []*result.Source) {
	o.Helper()
	c := checkFiles(o.T, o.Engine, map[string]string{"essay.txt": essay})
	for _, s := range result.Judge(c).Score(c.Named("essay").ID).Sources {
		sources = append(sources, s.Source)
	}
	return c.Stages[slices.IndexFunc(c.Stages, func(s result.Stage) bool { return s.Name == result.Library })], sources
}

// wantFound checks an essay pasted from an article, with the marks of its notes.
func (o offline) wantFound() {
	o.Helper()
	stage, sources := o.search(testkit.Prose(500, 100) + strings.ReplaceAll(droughtInEnglish, ". ", ".[1] "))
	const address = "https://pt.wikipedia.org/wiki/Seca"
	if stage.Status != result.Complete || len(sources) != 1 || sources[0].Title != "Seca" || sources[0].Location != address || sources[0].Link != address {
		o.Errorf("got %s (%v) and %d sources: %+v", stage.Status, stage.Detail, len(sources), sources)
	}
}

func (o offline) wantGap(words string) {
	o.Helper()
	stage, _ := o.search(droughtInEnglish)
	zims, languages := sure(o.ZIMs(o.Context())), sure(o.library.Wikipedias(o.Context()))
	if stage.Status != result.Partial || !strings.Contains(stage.Detail.Error(), words) || !strings.Contains(zims[0].Problem.Error(), words) || len(languages) > 0 {
		o.Errorf("got %s (%v), %v and %v, want %q", stage.Status, stage.Detail, zims[0].Problem, languages, words)
	}
}

func TestAZIMIsSearchedListedAndRemovedAndItsTextIsNotStored(t *testing.T) {
	o := newOffline(t)
	if _, indexed := o.add(o.path); indexed || onDisk(t, o.Engine, "twelve families") {
		t.Error("it was indexed again, or its text is stored")
	}
	o.wantFound()
	titled, languages := sure(o.SearchCollection(t.Context(), sure(o.ZIMs(t.Context()))[0].ID, "SÉC")), sure(o.library.Wikipedias(t.Context()))
	if len(titled) != 1 || titled[0].Title != "Seca" || !slices.Equal(languages, []string{"pt"}) {
		t.Errorf("got %+v and %v", titled, languages)
	}
	sure(o.RemoveCollection(t.Context(), titled[0].Collection))
	if stage, _ := o.search(droughtInEnglish); stage.Status != result.Skipped {
		t.Errorf("after its removal, got %+v", stage)
	}
	if _, indexed := o.add(o.path); !indexed {
		t.Error("its index outlived it")
	}
}

func TestAMovedOrChangedZIMMakesTheStagePartial(t *testing.T) {
	o := newOffline(t)
	moved, data := filepath.Join(t.TempDir(), "elsewhere.ZIM"), sure(os.ReadFile(o.path))
	must(t, os.Rename(o.path, moved))
	o.wantGap("is not at " + o.path)
	sure(o.Reindex(t.Context()))
	if _, err := o.ReindexZIMs(t.Context(), progress.Watcher{}); err == nil {
		t.Error("a missing file was indexed again")
	}
	if added, indexed := o.add(moved); indexed || len(added.Collections) != 1 {
		t.Errorf("from its new place, got %+v, indexed: %v", added, indexed)
	}
	o.wantFound()

	flipped := slices.Clone(data)
	flipped[1000] ^= 1 // far from the article that is sought
	for i, c := range []struct {
		data []byte
		gap  string
	}{
		{flipped, "damaged"},
		{data[:len(data)/2], "incomplete"},
		{sure(os.ReadFile(wikipedia(t, "wikipedia_es_all", asItIs))), "no longer the file"},
		{data, ""},
	} {
		must(t, os.WriteFile(moved, c.data, 0o600), os.Chtimes(moved, time.Time{}, time.Unix(int64(1e9+i), 0)))
		if c.gap != "" {
			o.wantGap(c.gap)
		}
	}
	o.wantFound()
}

func TestEditionsOfAZIMNeverDoubleASource(t *testing.T) {
	o := newOffline(t)
	o.add(wikipedia(t, "wikipedia_pt_geography", asItIs))
	o.wantFound()
	newer := wikipedia(t, "wikipedia_pt_all", func(w *zimtest.Writer) { w.Metadata["Date"] = "2026-09-01" })
	o.add(newer)
	mini := wikipedia(t, "wikipedia_pt_all", func(w *zimtest.Writer) { w.Metadata["Date"], w.Metadata["Flavour"] = "2026-10-01", "mini" })
	for _, lesser := range []string{o.path, mini} {
		if added, _ := o.add(lesser); len(added.Unread) != 1 || added.Unread[0].Reason.Code != "zim-superseded" {
			t.Errorf("got %+v", added)
		}
	}
	zims := sure(o.ZIMs(t.Context()))
	if len(zims) != 2 || !slices.ContainsFunc(zims, func(z ZIM) bool { return z.Address == newer }) {
		t.Errorf("got %+v", zims)
	}
	o.wantFound()
}

func TestAZIMsIndexComesBackAfterDamageAndRestoring(t *testing.T) {
	o := newOffline(t)
	for _, damage := range []string{"UPDATE index_blocks SET postings = zeroblob(9)", "DELETE FROM index_segments", "UPDATE index_segments SET bits = 1"} {
		o.exec(damage)
		o.wantFound()
	}
	if done := sure(o.ReindexZIMs(t.Context(), progress.Watcher{})); len(done) != 1 || done[0].Documents != 41 {
		t.Errorf("got %+v", done)
	}
	backup, restored := filepath.Join(t.TempDir(), "backup"), offline{t, openHome(t), o.path}
	must(t, o.Backup(t.Context(), backup, "a long passphrase"))
	must(t, restored.Restore(t.Context(), backup, "a long passphrase", false), restored.home.Set("check.meaning", "false"))
	if must(t, restored.mendZIMs(t.Context())); sure(restored.ZIMs(t.Context()))[0].Problem != nil {
		t.Error("it is not mended in the background")
	}
	restored.wantFound()
}

func TestAStoppedZIMGoesOnWhereItWasWhileTheOldEditionServes(t *testing.T) {
	o := newOffline(t)
	const pages = 120_000 // more than one transaction takes
	newer := wikipedia(t, "wikipedia_pt_all", func(w *zimtest.Writer) {
		w.Metadata["Date"] = "2026-09-01"
		for i := range pages {
			w.Page(fmt.Sprint(i), "")
		}
	})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := o.AddToLibrary(ctx, []string{newer}, Labels{}, progress.Watcher{Progress: func(p progress.Report) {
		if p.Done >= pages-1000 {
			stop()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	o.wantFound()
	old := slices.DeleteFunc(sure(o.Collections(t.Context())), func(c library.Collection) bool { return c.Updated.IsZero() })
	sure(o.RemoveCollection(t.Context(), old[0].ID))
	o.wantGap("pages are indexed")
	var reports []progress.Report
	sure(o.AddToLibrary(t.Context(), []string{newer}, Labels{}, progress.Watcher{Progress: func(p progress.Report) { reports = append(reports, p) }}))
	if reports[0].Done < pages/2 {
		t.Errorf("it went on from %+v", reports[0])
	}
	o.wantFound()
}

func TestTwoProcessesMayAddOneZIMAtOnce(t *testing.T) {
	o := newOffline(t)
	o.exec("DELETE FROM index_segments")
	overtaken := false
	sure(o.AddToLibrary(t.Context(), []string{o.path}, Labels{}, progress.Watcher{Progress: func(progress.Report) {
		if !overtaken {
			_, overtaken = o.add(o.path)
		}
	}}))
	if z := sure(o.library.ZIMs(t.Context()))[0]; !overtaken || z.Indexed != z.Pages {
		t.Errorf("got %+v", z)
	}
}

func TestATranslatedArticleIsFoundAlsoAfterItsSketchesAreLost(t *testing.T) {
	testkit.ModelDir(t)
	o := newOffline(t)
	must(t, o.home.Set("check.meaning", "true"))
	for range 2 {
		if stage, sources := o.search(droughtInPortuguese); stage.Status != result.Complete || len(sources) != 1 || sources[0].Title != "Seca" {
			t.Errorf("got %s (%v) and %+v", stage.Status, stage.Detail, sources)
		}
		o.exec("UPDATE index_sketches SET windows = zeroblob(9)")
	}
}

func TestALateSubmissionLeavesWhatAnArticleSharesWithAnEarlierOne(t *testing.T) {
	testkit.ModelDir(t)
	o, pasted := newOffline(t), testkit.Prose(77, 60)
	must(t, o.home.Set("check.meaning", "true"))
	o.add(wikipedia(t, "wikipedia_en_all", func(w *zimtest.Writer) { w.Article("Drought", pasted, droughtInEnglish) }))
	// The translation stands out among a few articles, and nothing does among so many.
	for _, want := range []bool{true, false} {
		c := checkFiles(t, o.Engine, map[string]string{"essay.txt": pasted + "\n\n" + droughtInPortuguese})
		late := filepath.Join(t.TempDir(), "late.txt")
		must(t, os.WriteFile(late, []byte(testkit.Prose(78, 100)), 0o600))
		for _, c := range []*result.Check{c, sure(o.Check(t.Context(), CheckRequest{AddTo: c.ID, Paths: []string{late}}, progress.Watcher{}))} {
			matches := c.Named("essay").Matches
			i := slices.IndexFunc(matches, func(m result.Match) bool { return c.Sources[m.Source].Title == "Drought" })
			if i < 0 || slices.ContainsFunc(matches[i].Passages, func(p result.Passage) bool { return p.Meaning != nil }) != want {
				t.Errorf("with %d submissions got %+v, want a translation: %v", len(c.Submissions), matches, want)
			}
		}
		o.exec("UPDATE zims SET pages = 1 << 62")
	}
}

func TestABadZIMIsReportedAndHoldsUpNothingElse(t *testing.T) {
	e, empty := openHome(t), zimtest.New(t, "pictures")
	empty.Page("Gallery", `<img src="a.png">`)
	dir := testkit.WriteTree(t, map[string]string{"a.txt": testkit.Prose(1, 100), "page.zim": "<html>Not found</html>"})
	added := sure(e.AddToLibrary(t.Context(), []string{
		filepath.Join(dir, "page.zim"), filepath.Join(dir, "gone.zim"), empty.Save(filepath.Join(dir, "empty.zim")), filepath.Join(dir, "a.txt"),
	}, Labels{}, progress.Watcher{}))
	var codes []string
	for _, u := range added.Unread {
		codes = append(codes, u.Reason.Code)
	}
	if len(added.Documents) != 1 || len(sure(e.ZIMs(t.Context()))) > 0 || !slices.Equal(codes, []string{"zim-not-one", "zim-missing", "zim-no-articles"}) {
		t.Errorf("got %+v", added)
	}
}

func TestAMiniNeverTakesThePlaceOfAWholeEditionThatIsAway(t *testing.T) {
	o := newOffline(t)
	must(t, os.Rename(o.path, o.path+".away"))
	o.add(wikipedia(t, "wikipedia_pt_all", func(w *zimtest.Writer) { w.Metadata["Flavour"] = "mini" }))
	o.wantGap("connect the disk")
	must(t, os.Rename(o.path+".away", o.path))
	if _, indexed := o.add(o.path); indexed || len(sure(o.ZIMs(t.Context()))) != 1 {
		t.Error("the whole edition was indexed again, or the mini outlasts it")
	}
}
