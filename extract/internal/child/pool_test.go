package child

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

func TestMain(m *testing.M) {
	Serve(func(*Worker) Parser { return echo{} })
	m.Run()
}

// echo gives a file's bytes as its text, and refuses one whose job has an address.
type echo struct{}

func (echo) Broken() bool { return false }

func (echo) Parse(j Job, data []byte) (*compose.Document, error) {
	if j.URL != "" {
		return nil, refusalAt(j.URL)
	}
	return &compose.Document{Text: string(data)}, nil
}

func refusalAt(path string) *message.Message {
	return message.Wrap(reason.ErrPassword, "at-path", path)
}

func TestAReasonCrossesAsData(t *testing.T) {
	p := NewPool()
	defer p.Close()
	_, err := p.Run(t.Context(), Job{URL: "essay: 1"}, []byte("text"))
	if !message.Of(err).Equal(refusalAt("essay: 1")) || !errors.Is(err, reason.ErrPassword) || errors.Is(err, reason.ErrDamaged) {
		t.Errorf("got %#v", err)
	}
}

func checkFails(t *testing.T, p *Pool, data string, want error) {
	t.Helper()
	if doc, err := p.Run(t.Context(), Job{}, []byte(data)); !errors.Is(err, want) {
		t.Errorf("%s: got %+v, %v; want: %v", data, doc, err, want)
	}
}

// brokenChild makes the next job go to a child that never receives it, or that dies of it.
func brokenChild(t *testing.T, p *Pool, dies bool) *child {
	c, err := startChild()
	if err != nil {
		t.Fatal(err)
	}
	c.input = writerFunc(func(data []byte) (int, error) {
		if dies {
			c.kill()
		}
		return len(data), nil
	})
	p.put(c)
	return c
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAHangOrCrashCostsOneFile(t *testing.T) {
	p := NewPool()
	defer p.Close()
	brokenChild(t, p, true)
	checkFails(t, p, "crash", reason.ErrCrashed)

	hung := brokenChild(t, p, false)
	p.patience = 50 * time.Millisecond
	checkFails(t, p, "hang", reason.ErrTooSlow)
	p.patience = patience

	abandoned := brokenChild(t, p, false)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := p.Run(ctx, Job{}, []byte("abandoned")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an ended context gave %v", err)
	}

	if doc, err := p.Run(t.Context(), Job{}, []byte("next")); err != nil || doc.Text != "next" {
		t.Fatalf("the next file gave %+v, %v", doc, err)
	}
	last := p.idle[0]
	if p.Close(); hung.alive() || abandoned.alive() || last.alive() {
		t.Error("a child process is left")
	}
}
