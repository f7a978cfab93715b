package dht

import (
	"bytes"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestBoardRecordsHaveTheirLifetimes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, s := t.Context(), simulate(t, 12, 1, nil)
		owner, helper, secret := s.members[0], s.members[1], []byte("the job's secret")
		tasks := []Task{{Job: "a", Provider: "searxng", Parts: 3}, {Job: "b", Provider: "wikipedia", Parts: 1}}
		must(t, helper.Board().Announce(ctx, Availability{Providers: []string{"searxng"}, Capacity: 10}))
		must(t, owner.Board().Post(ctx, tasks))
		must(t, owner.Board().Withdraw(ctx, tasks[1:]))
		must(t, helper.Board().PutResult(ctx, secret, []byte("https://example.org")))
		must(t, helper.Board().Refresh(ctx))

		tasks[0].Owner = owner.self
		if got, err := helper.Board().Tasks(ctx); err != nil || !slices.Equal(got, tasks[:1]) {
			t.Errorf("the helper sees %v, %v", got, err)
		}
		key, _, _ := resultBox(secret)
		if held, _ := s.members[2].Get(ctx, key); len(held) != 1 || bytes.Contains(held[0].Value, []byte("example")) {
			t.Errorf("another member sees %v", held)
		}
		for _, step := range []struct {
			after time.Duration
			want  [3]int
		}{{0, [3]int{1, 1, 1}}, {Short, [3]int{0, 1, 1}}, {taskLifetime, [3]int{0, 0, 1}}, {Long, [3]int{}}} {
			time.Sleep(step.after)
			available, _ := owner.Get(ctx, availableKey)
			open, _ := helper.Board().Tasks(ctx)
			results, _ := owner.Board().Results(ctx, secret)
			if got := [3]int{len(available), len(open), len(results)}; got != step.want {
				t.Errorf("%s later there are %v records, want %v", step.after, got, step.want)
			}
		}
	})
}
