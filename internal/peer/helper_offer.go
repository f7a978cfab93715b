package peer

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/libp2p/go-libp2p/core/network"
	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/dht"
	"github.com/peerdetect/peerdetect/internal/localcall"
	"github.com/peerdetect/peerdetect/internal/tasks"
	"github.com/peerdetect/peerdetect/internal/web"
)

// A search runs in the process of its check, which may not be the peer's. So the peer passes each
// helper's request on as an event of the call "offer", and gets the answer by the call "reply".

const (
	maxLeaseRequest = 1 << 20
	// repostEvery is how soon a helper that comes online hears of a task.
	repostEvery = 5 * time.Second
	// boardTime is the longest that a job's start or end waits for the board.
	boardTime = time.Second
)

type (
	offerRequest struct {
		Community string
		Job       web.Job
	}
	helperRequest struct {
		Serial  uint64 // 0 where no reply is wanted
		From    web.Member
		Request web.Request
	}
	replyRequest struct {
		Community string
		Serial    uint64
		Reply     web.Reply
	}
)

// offers holds a community's open jobs, and the helpers' requests that wait for a reply.
type offers struct {
	mu      sync.Mutex
	jobs    map[string]chan helperRequest
	waiting map[uint64]chan web.Reply
	serial  uint64
}

// Offer keeps a job on a community's task board until ctx ends, and has answer reply to helpers.
func (c *Client) Offer(ctx context.Context, community string, job web.Job, answer func(web.Member, web.Request) web.Reply) error {
	return localcall.Stream(ctx, c.local, "offer", localcall.Repeatable, offerRequest{community, job}, func(r helperRequest) {
		if reply := answer(r.From, r.Request); r.Serial != 0 {
			_, _ = localcall.Call[nothing](ctx, c.local, "reply", localcall.Once, replyRequest{community, r.Serial, reply}) // else the lease expires
		}
	})
}

func (p *Peer) offer(ctx context.Context, r offerRequest, emit func(helperRequest)) error {
	c, err := p.gathered(ctx, r.Community)
	if err != nil {
		return err
	}
	requests, closeJob := c.offers.open(r.Job.ID)
	defer closeJob()
	c.recoverResults(ctx, r.Job, emit)
	var posting sync.WaitGroup
	defer posting.Wait()
	posting.Go(func() { c.keepPosted(ctx, r.Job) })
	for {
		select {
		case request := <-requests:
			emit(request)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// recoverResults passes on what helpers found for the job before it was interrupted.
func (c *community) recoverResults(ctx context.Context, job web.Job, emit func(helperRequest)) {
	if !job.Resumed {
		return
	}
	defer emit(helperRequest{})
	ctx, cancel := context.WithTimeout(ctx, 3*boardTime)
	defer cancel()
	results, _ := c.catalog.Node().Board().Results(ctx, job.Secret) // what is missing is searched again
	for _, result := range results {
		var r web.Request
		if len(result.Value) <= maxLeaseRequest && json.Unmarshal(result.Value, &r) == nil {
			r.Job, r.Claim = job.ID, 0
			emit(helperRequest{From: c.helperNamed(result.Helper), Request: r})
		}
	}
}

func (c *community) helperNamed(id peer.ID) web.Member {
	return web.Member{ID: id.String(), Name: c.nameOf(id)}
}

func (c *community) keepPosted(ctx context.Context, job web.Job) {
	board := c.catalog.Node().Board()
	var posted []dht.Task
	for provider, parts := range job.Parts {
		posted = append(posted, dht.Task{Job: job.ID, Provider: provider, Parts: parts})
	}
	for running := true; running; running = tasks.Pause(ctx, repostEvery) {
		if err := board.Post(ctx, posted); err != nil && ctx.Err() == nil {
			c.log.Warn("a task could not be posted", "error", err)
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), boardTime)
	defer cancel()
	_ = board.Withdraw(ctx, posted) // else they expire
}

func (c *community) answerHelper(s network.Stream) {
	defer s.Close()
	r, err := readMessage[web.Request](s, maxLeaseRequest)
	if err != nil {
		return
	}
	ctx, cancel := context.WithTimeout(c.Ctx, messageTime)
	defer cancel()
	_ = writeMessage(s, c.offers.pass(ctx, c.helperNamed(s.Conn().RemotePeer()), r)) // a lease that is lost expires
}

func (o *offers) open(job string) (requests chan helperRequest, closeJob func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.jobs == nil {
		o.jobs, o.waiting = map[string]chan helperRequest{}, map[uint64]chan web.Reply{}
	}
	requests = make(chan helperRequest)
	o.jobs[job] = requests
	return requests, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		delete(o.jobs, job)
	}
}

// pass hands a request to its job and waits for the reply.
func (o *offers) pass(ctx context.Context, from web.Member, r web.Request) web.Reply {
	o.mu.Lock()
	requests, replies := o.jobs[r.Job], make(chan web.Reply, 1)
	if requests == nil {
		o.mu.Unlock()
		return web.Reply{End: true}
	}
	o.serial++
	serial := o.serial
	o.waiting[serial] = replies
	o.mu.Unlock()
	defer o.take(serial)
	for {
		select {
		case requests <- helperRequest{serial, from, r}:
			requests = nil
		case reply := <-replies:
			return reply
		case <-ctx.Done():
			return web.Reply{End: true}
		}
	}
}

func (o *offers) take(serial uint64) chan web.Reply {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer delete(o.waiting, serial)
	return o.waiting[serial]
}

func (p *Peer) reply(_ context.Context, r replyRequest) (nothing, error) {
	c, err := p.community(r.Community)
	if err != nil {
		return nothing{}, err
	}
	if replies := c.offers.take(r.Serial); replies != nil {
		replies <- r.Reply
	}
	return nothing{}, nil
}
