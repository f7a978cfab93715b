package helper

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/web"
)

const (
	askTime = 3 * time.Second
	// A task whose owner is gone or wants no help is tried ever more rarely.
	firstRest = time.Second
	lastRest  = 2 * time.Minute
)

// job is a task of the board, in its community.
type job struct {
	Community
	task dht.Task
}

func (j job) ask(ctx context.Context, r web.Request) (web.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, askTime)
	defer cancel()
	r.Job, r.Provider = j.task.Job, j.task.Provider
	return j.Ask(ctx, j.task.Owner, r)
}

// turns shares a worker among owners by the number of queries, however many jobs each has. An
// owner who arrives late starts level with the others, not with a debt owed (start-time fair
// queueing).
type turns struct {
	served map[peer.ID]int
	level  int
	rests  map[dht.Task]rest
}

type rest struct {
	until  time.Time
	length time.Duration
}

// due orders the jobs that are not resting, and forgets those that have left the board.
func (t *turns) due(jobs []job, now time.Time) []job {
	rests := map[dht.Task]rest{}
	for _, j := range jobs {
		rests[j.task] = t.rests[j.task]
	}
	t.rests = rests
	jobs = slices.DeleteFunc(jobs, func(j job) bool { return now.Before(rests[j.task].until) })
	slices.SortFunc(jobs, func(a, b job) int { return cmp.Compare(t.served[a.task.Owner], t.served[b.task.Owner]) })
	return jobs
}

func (t *turns) charge(task dht.Task, queries int) {
	t.level = max(t.level, t.served[task.Owner])
	t.served[task.Owner] = t.level + queries
	delete(t.rests, task)
}

func (t *turns) rebuffed(task dht.Task, now time.Time) {
	length := min(max(2*t.rests[task].length, firstRest), lastRest)
	t.rests[task] = rest{now.Add(length), length}
}

// claim obtains a lease from the owner whose turn it is, or returns nil.
func (w *worker) claim(ctx context.Context) *lease {
	var jobs []job
	for _, c := range w.Communities() {
		tasks, _ := c.Board.Tasks(ctx) // they are held in memory
		for _, task := range tasks {
			if task.Provider == w.provider.Name {
				jobs = append(jobs, job{c, task})
			}
		}
	}
	for _, j := range w.turns.due(jobs, time.Now()) {
		capacity := w.capacity(ctx, w.dailyCap)
		if capacity == 0 {
			return nil
		}
		switch reply, err := j.ask(ctx, web.Request{Claim: capacity}); {
		case err != nil || reply.End || len(reply.Queries) > web.MaxLease:
			w.turns.rebuffed(j.task, time.Now())
		case len(reply.Queries) > 0:
			w.turns.charge(j.task, len(reply.Queries))
			return &lease{job: j, queries: reply.Queries, secret: reply.Secret}
		}
	}
	return nil
}
