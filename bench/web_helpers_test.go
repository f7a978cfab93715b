//go:build long && linux

package bench

import (
	"fmt"
	"net/http"
	"os"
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
func (u webUser) addHelper(rate float64) (*webtest.Server, *os.Process) {
	helper := newWebUser(u.tb, u.program, u.index.Twin(u.tb), rate)
	helper.run("community", "join", strings.TrimSpace(u.run("community", "invite")))
	helper.run("config", "set", "helper.daily_cap", "100000")
	return helper.index, helper.serve("--helper")
}

func newOwner(tb testing.TB, program string, index *webtest.Server, rate float64) webUser {
	owner := newWebUser(tb, program, index, rate)
	owner.run("community", "create", "Letras")
	owner.serve()
	return owner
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
	owner := newOwner(b, testkit.Binary(b), index, rate)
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
			owner.addHelper(rate)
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
	type fault = func(helper *os.Process, w http.ResponseWriter, r *http.Request, n int) bool
	signalled := func(signal syscall.Signal) fault {
		return func(helper *os.Process, _ http.ResponseWriter, _ *http.Request, n int) bool {
			return n == 6 && helper.Signal(signal) == nil
		}
	}
	for name, misbehave := range map[string]fault{
		"none": nil, "killed": signalled(syscall.SIGKILL), "frozen": signalled(syscall.SIGSTOP),
		"stalled": func(_ *os.Process, _ http.ResponseWriter, r *http.Request, _ int) bool {
			<-r.Context().Done()
			return true
		},
		"inventing": func(_ *os.Process, w http.ResponseWriter, _ *http.Request, n int) bool {
			webtest.Reply(w, index.PageURL(n%2), index.PageURL(0)+"/invented")
			return true
		},
		"nothing": func(_ *os.Process, w http.ResponseWriter, _ *http.Request, _ int) bool {
			webtest.Reply(w)
			return true
		},
	} {
		t.Run(name, func(t *testing.T) {
			owner := newOwner(t, program, index.Twin(t), rate)
			var theirs []*webtest.Server
			for misbehave != nil && len(theirs) < 2 {
				server, process := owner.addHelper(rate)
				server.Intercept(func(w http.ResponseWriter, r *http.Request, n int) bool { return misbehave(process, w, r, n) })
				theirs = append(theirs, server)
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
