package extract

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
)

const (
	// maxChildren keeps a check of ordinary PDFs well under 1 GB on any number of cores.
	maxChildren = 4
	idleLife    = 30 * time.Second
)

var errClosed = message.New("reader-closed")

// A pool runs jobs in a few child processes, one job at a time in each.
type pool struct {
	patience time.Duration
	slots    chan struct{} // holds a token for each job under way
	closed   context.Context
	cancel   context.CancelFunc
	closing  sync.Once

	mu   sync.Mutex
	idle []*child
}

func newPool() *pool {
	closed, cancel := context.WithCancel(context.Background())
	slots := make(chan struct{}, min(runtime.GOMAXPROCS(0), maxChildren))
	return &pool{patience: patience, slots: slots, closed: closed, cancel: cancel}
}

func (p *pool) run(ctx context.Context, j job, data []byte) (*Document, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(p.closed, func() { cancel(errClosed) })()
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	for {
		c, err := p.take()
		if err != nil {
			return nil, err
		}
		last, err := c.run(ctx, j, data, p.patience)
		if err != nil || last.Spent {
			c.stop()
		} else {
			p.put(c)
		}
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case err == nil && last.Reason != nil:
			return nil, last.Reason
		case err == nil:
			return last.Document, nil
		case last.InExtras && !j.NoExtras:
			j.NoExtras = true
		default:
			return nil, err
		}
	}
}

// take returns the child that worked last, which is the likeliest to have PDFium loaded.
func (p *pool) take() (*child, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed.Err() != nil {
		return nil, errClosed
	}
	for len(p.idle) > 0 {
		c := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		c.retire.Stop()
		if c.alive() {
			return c, nil
		}
	}
	return startChild()
}

func (p *pool) put(c *child) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, c)
	c.retire = time.AfterFunc(idleLife, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if i := slices.Index(p.idle, c); i >= 0 {
			p.idle = slices.Delete(p.idle, i, i+1)
			c.stop()
		}
	})
}

// close returns once every child has ended.
func (p *pool) close() {
	p.cancel()
	// Taking every slot waits for the jobs under way.
	p.closing.Do(func() {
		for range cap(p.slots) {
			p.slots <- struct{}{}
		}
	})
	p.stopIdle()
}

func (p *pool) stopIdle() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.idle {
		c.retire.Stop()
		c.stop()
	}
	p.idle = nil
}
