package child

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/internal/message"
)

const (
	// maxChildren keeps a check of ordinary PDFs well under 1 GB on any number of cores.
	maxChildren = 4
	// patience is how long a parser may work without finishing a page.
	patience = 30 * time.Second
	idleLife = 30 * time.Second
)

var errClosed = message.New("reader-closed")

// A Pool runs jobs in a few child processes, one job at a time in each.
type Pool struct {
	patience time.Duration
	slots    chan struct{} // holds a token for each job under way
	closed   context.Context
	cancel   context.CancelFunc
	closing  sync.Once

	mu   sync.Mutex
	idle []*child
}

// NewPool returns a pool that starts its processes when jobs need them.
func NewPool() *Pool {
	closed, cancel := context.WithCancel(context.Background())
	slots := make(chan struct{}, min(runtime.GOMAXPROCS(0), maxChildren))
	return &Pool{patience: patience, slots: slots, closed: closed, cancel: cancel}
}

// Run parses a file in a child process.
func (p *Pool) Run(ctx context.Context, j Job, data []byte) (*compose.Document, error) {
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
func (p *Pool) take() (*child, error) {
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

func (p *Pool) put(c *child) {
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

// Close returns once every child has ended.
func (p *Pool) Close() {
	p.cancel()
	// Taking every slot waits for the jobs under way.
	p.closing.Do(func() {
		for range cap(p.slots) {
			p.slots <- struct{}{}
		}
	})
	p.StopIdle()
}

// StopIdle ends the children that have no job.
func (p *Pool) StopIdle() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.idle {
		c.retire.Stop()
		c.stop()
	}
	p.idle = nil
}
