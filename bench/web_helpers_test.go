//go:build long && linux

package bench

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

// thesis writes the first words of a novel with passages of another in it, and starts a search
// server over the other's pages.
func thesis(tb testing.TB, words, passages int) (path string, index *webtest.Server) {
	own, other := strings.Fields(readWebFile(tb, "pt-novels", "helena.txt")), strings.Fields(readWebFile(tb, "pt-novels", "domCasmurro.txt"))
	var pages []webtest.Page
	for page := range slices.Chunk(other, 600) {
		pages = append(pages, webtest.Page{Title: fmt.Sprint("Page ", len(pages)), Text: strings.Join(page, " ")})
	}
	var paragraphs []string
	for i, stretch := 0, words/passages-150; i < passages; i++ {
		paragraphs = append(paragraphs, strings.Join(own[1000+i*stretch:][:stretch], " "), strings.Join(other[(3+4*i)*600+200:][:150], " "))
	}
	return writeWebFile(tb, tb.TempDir(), "thesis.txt", strings.Join(paragraphs, "\n\n")), webtest.New(tb, pages...)
}

// addHelper makes a member with a search server of its own, and starts its process.
func (u webUser) addHelper(name string, rate float64) webUser {
	helper := newWebUser(u.t, u.binary, u.index.Twin(u.t), rate)
	helper.name = name
	helper.join(u.run("community", "invite"))
	helper.serve("--helper")
	return helper
}

// BenchmarkWebHelpers times whole checks of 100 pages of 400 words, with 20 copied passages. Each
// peer is a process with its own search server, held to the same rate.
func BenchmarkWebHelpers(b *testing.B) {
	for _, rate := range []float64{4, 12} {
		b.Run(fmt.Sprint(rate, "-a-second"), func(b *testing.B) { timeHelpers(b, rate) })
	}
}

func timeHelpers(b *testing.B, rate float64) {
	path, index := thesis(b, 40_000, 20)
	owner := newWebUser(b, testkit.Binary(b), index, rate)
	owner.run("community", "create", "Letras")
	owner.serve()
	timed := func(flag string) (time.Duration, webCheck) {
		owner.run("web", "forget")
		began := time.Now()
		check := owner.check(flag, path)
		return time.Since(began), check
	}
	alone, expected := timed("--web")
	b.ReportMetric(alone.Seconds(), "s-alone")
	b.Logf("alone: %d queries, %d sources", len(index.Queries()), len(expected.sources()))
	helpers := 0
	for _, goal := range []struct {
		helpers int
		speedUp float64
	}{{1, 1.8}, {3, 3}, {7, 5.5}} {
		for ; helpers < goal.helpers; helpers++ {
			owner.addHelper(fmt.Sprint("Helper ", helpers), rate)
		}
		took, check := timed("--decentralized")
		speedUp := float64(alone) / float64(took)
		b.ReportMetric(speedUp, fmt.Sprintf("x-with-%d", helpers))
		b.Logf("%d helpers: %.1f s, %.2f times as fast: %s", helpers, took.Seconds(), speedUp, check.detail())
		if speedUp < goal.speedUp {
			b.Errorf("the goal is %.1f times", goal.speedUp)
		}
		if !slices.Equal(check.sources(), expected.sources()) {
			b.Errorf("found %v, and alone %v", check.sources(), expected.sources())
		}
	}
}

func TestFaultyHelpersEndInTheSameSources(t *testing.T) {
	const rate, passages = 10, 6
	program := testkit.Binary(t)
	path, index := thesis(t, 15_000, passages)
	expected := newWebUser(t, program, index, 100).check("--web", path).sources()
	if len(expected) != passages {
		t.Fatalf("alone, the sources are %v", expected)
	}
	type fault = func(pid int, w http.ResponseWriter, r *http.Request, n int) bool
	signalled := func(signal syscall.Signal) fault {
		return func(pid int, _ http.ResponseWriter, _ *http.Request, n int) bool {
			return n == 6 && syscall.Kill(pid, signal) == nil
		}
	}
	for name, misbehave := range map[string]fault{
		"none": nil, "killed": signalled(syscall.SIGKILL), "frozen": signalled(syscall.SIGSTOP),
		"stalled": func(_ int, _ http.ResponseWriter, r *http.Request, _ int) bool {
			<-r.Context().Done()
			return true
		},
		"inventing": func(_ int, w http.ResponseWriter, _ *http.Request, n int) bool {
			webtest.Reply(w, index.PageURL(n%2), index.PageURL(0)+"/invented")
			return true
		},
		"nothing": func(_ int, w http.ResponseWriter, _ *http.Request, _ int) bool {
			webtest.Reply(w)
			return true
		},
	} {
		t.Run(name, func(t *testing.T) {
			owner := newWebUser(t, program, index.Twin(t), rate)
			owner.run("community", "create", "Letras")
			stopServing := owner.serve()
			var theirs []*webtest.Server
			for misbehave != nil && len(theirs) < 2 {
				helper := owner.addHelper(fmt.Sprint("Helper ", len(theirs)), rate)
				pid := helper.status().Process.PID
				if pid == 0 { // a signal to 0 would reach the whole process group
					t.Fatal("the helper is not running")
				}
				helper.index.Intercept(func(w http.ResponseWriter, r *http.Request, n int) bool { return misbehave(pid, w, r, n) })
				theirs = append(theirs, helper.index)
			}
			if err := stopServing(syscall.SIGTERM); err != nil { // so the check runs a peer of its own
				t.Fatal(err)
			}
			began := time.Now()
			check := owner.check("--decentralized", path)
			t.Logf("%.1f s: %s", time.Since(began).Seconds(), check.detail())
			if !slices.Equal(check.sources(), expected) {
				t.Errorf("found %v, want %v", check.sources(), expected)
			}
			if noticed := strings.Count(check.detail(), "failed a spot check") == 2; noticed != (name == "inventing" || name == "nothing") {
				t.Errorf("noticed: %t", noticed)
			}
			for _, server := range theirs {
				if len(server.Queries()) == 0 {
					t.Error("a helper took no task")
				}
			}
		})
	}
}
