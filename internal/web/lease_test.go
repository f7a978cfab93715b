package web

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/websearch"
)

// conduct is what a helper does with its nth query, given the true answer. It may change the
// answer, and reports whether the helper goes on.
type conduct func(n int, q Query, answer *Answer) bool

func honest(int, Query, *Answer) bool { return true }

// helpers returns an Offer that these helpers take up, each at the owner's rate.
func (w *world) helpers(conducts ...conduct) offerFunc {
	return func(ctx context.Context, job Job, ask func(Member, Request) Reply) error {
		var running sync.WaitGroup
		for i, behave := range conducts {
			running.Go(func() {
				me, n := Member{ID: fmt.Sprint(i), Name: fmt.Sprint("H", i)}, 0
				for wait(ctx, 50*time.Millisecond) {
					for _, q := range ask(me, Request{Job: job.ID, Provider: "world", Claim: 1000}).Queries {
						answer := Answer{ID: q.ID, Outcome: Searched, URLs: addressesOf(w.lookUp(q.Query))}
						if n++; !wait(ctx, w.limits.Interval) || !behave(n, q, &answer) {
							return
						}
						if answer.Outcome != "" {
							ask(me, Request{Job: job.ID, Provider: "world", Answers: []Answer{answer}})
						}
					}
				}
			})
		}
		running.Wait()
		return nil
	}
}

func TestBadHelpersChangeNoSource(t *testing.T) {
	nothingFrom := func(first int) conduct {
		return func(n int, _ Query, a *Answer) bool {
			if n >= first {
				a.URLs = nil
			}
			return true
		}
	}
	for name, c := range map[string]struct {
		behave     conduct
		distrusted bool
	}{
		"dies":          {func(n int, _ Query, _ *Answer) bool { return n < 8 }, false},
		"stalls":        {func(_ int, _ Query, a *Answer) bool { a.Outcome = ""; return true }, false},
		"hands back":    {func(_ int, _ Query, a *Answer) bool { a.Outcome = Returned; return true }, false},
		"nothing":       {nothingFrom(1), true},
		"later nothing": {nothingFrom(12), true},
		"invents": {func(n int, _ Query, a *Answer) bool {
			a.URLs = []string{fmt.Sprint("https://made.example/", n)}
			return true
		}, true},
		"commonplace": {func(_ int, _ Query, a *Answer) bool { a.Total = 5000; return true }, false},
		"hosts the text": {func(n int, _ Query, a *Answer) bool {
			if n > 10 {
				a.URLs = append(a.URLs, "https://example.org/unlisted")
			}
			return true
		}, false},
	} {
		for _, sources := range []int{1, 12} {
			t.Run(fmt.Sprint(name, "/", sources), func(t *testing.T) {
				inWorld(t, func(t *testing.T, w *world) {
					essay := w.essay(1, 6000, sources)
					w.pages["https://example.org/unlisted"] = essay[:2000]
					end := w.search(t.Context(), w.helpers(c.behave, honest, c.behave), essay)
					end.want(t, result.Complete, sources, "100%")
					if len(end.Unverified) > 0 || end.took > end.plan.Providers[0].Time+5*time.Second {
						t.Errorf("it took %s, and left unverified %v", end.took, end.Unverified)
					}
					if c.distrusted && sources > 1 && !strings.Contains(end.Detail.Error(), "H0 failed a spot check") || strings.Contains(end.Detail.Error(), "H1") {
						t.Error(end.Detail)
					}
				})
			})
		}
	}
}

func TestHelpersDivideTheTime(t *testing.T) {
	for _, sources := range []int{0, 10} { // with none, only common words can test the helpers
		inWorld(t, func(t *testing.T, w *world) {
			w.pages["https://example.org/other"] = "Most of the time"
			essay := w.essay(1, 24_000, sources)
			end := w.search(t.Context(), w.helpers(honest, honest, honest), essay)
			end.want(t, result.Complete, sources, "helpers that took part: 3")
			if alone := end.plan.Providers[0].Time; end.took > alone*10/34 {
				t.Errorf("%d sources: %s, against %s alone", sources, end.took, alone)
			}
			middle, last := end.tables[len(end.tables)/2], end.tables[len(end.tables)-1]
			for _, row := range []Part{{"World", Waiting, ""}, {"World", Taken, "H2"}, {"World", Done, "H0"}, {"World", Done, ""}} {
				if !slices.Contains(middle, row) {
					t.Errorf("the control table lacks %v", row)
				}
			}
			if slices.ContainsFunc(last, func(p Part) bool { return p.State != Done }) {
				t.Errorf("the last table is %v", last)
			}
		})
	}
}

func TestAHelpersMissingEnginesAreNamed(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		end := w.search(t.Context(), w.helpers(func(_ int, _ Query, answer *Answer) bool {
			answer.Missing = []string{"google scholar", "this student has surely copied"}
			return true
		}), w.essay(1, 6000, 4))
		if end.want(t, result.Complete, 4, "the others answered: google scholar"); strings.Contains(end.Detail.Error(), "surely") {
			t.Errorf("the detail is %s", end.Detail)
		}
	})
}

func TestExpiredLeaseGoesToAnotherHelperButARefusedQueryDoesNot(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		var mu sync.Mutex
		holders := map[string][]string{}
		as := func(name string, outcome Outcome) conduct {
			return func(n int, q Query, a *Answer) bool {
				mu.Lock()
				defer mu.Unlock()
				if len(a.URLs) == 0 {
					holders[q.ID] = append(holders[q.ID], name)
				}
				a.Outcome = outcome
				return outcome == Searched || n < 3
			}
		}
		// The owner is held up, or it would take those tasks over itself.
		w.reply = func(n int, _ websearch.Query) (*websearch.Answer, error) {
			if n == 4 || n == 5 {
				time.Sleep(time.Minute)
			}
			return nil, nil
		}
		w.search(t.Context(), w.helpers(as("stalled", ""), as("refused", Refused), as("good", Searched)), w.essay(1, 4000, 1)).want(t, result.Complete, 1)
		passedOn := map[string]int{}
		for _, names := range holders {
			if slices.Contains(names[1:], "good") {
				passedOn[names[0]]++
			}
		}
		// The third query of each was never answered.
		if passedOn["stalled"] < 2 || passedOn["refused"] > 1 {
			t.Errorf("passed on: %v", passedOn)
		}
	})
}

func TestProviderThatForbidsSharingIsNotOffered(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		w.limits.Private = true
		w.search(t.Context(), func(context.Context, Job, func(Member, Request) Reply) error {
			t.Error("the job was offered")
			return nil
		}, w.essay(1, 500, 1)).want(t, result.Complete, 1, "can be shared")
	})
}
