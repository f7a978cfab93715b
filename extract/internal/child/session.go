package child

import (
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

// sessionVariable is set in the environment of a Session's process.
const sessionVariable = "PEERDETECT_SESSION_CHILD"

const (
	// openingTime covers compiling PDFium on a slow, busy machine.
	openingTime = 10 * time.Minute
	sessionLife = 2 * time.Minute // without a question
)

// A Session asks one child process many questions about one file. The process starts when a
// question needs it, so one that hangs, crashes or grows costs no more than that question.
// It is safe for concurrent use.
type Session[Q, A any] struct {
	ctx     context.Context
	opening Q

	mu      sync.Mutex
	process *sessionProcess
}

type sessionReply[A any] struct {
	Answer A
	Reason *message.Message
	Spent  bool
}

type sessionProcess struct {
	questions *gob.Encoder
	replies   *gob.Decoder
	ctx       context.Context
	kill      context.CancelFunc
	retire    *time.Timer
}

// NewSession returns a session that lasts as long as ctx. Each process is asked opening first.
func NewSession[Q, A any](ctx context.Context, opening Q) *Session[Q, A] {
	return &Session[Q, A]{ctx: ctx, opening: opening}
}

// Ask returns the answer to a question, unless that takes longer than limit.
func (s *Session[Q, A]) Ask(question Q, limit time.Duration) (answer A, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.process == nil || !s.process.retire.Stop() || s.process.ctx.Err() != nil {
		if s.process, err = startSession(s.ctx); err != nil {
			return answer, message.Wrap(err, "reader-not-started")
		}
		if _, err = s.exchange(s.opening, openingTime); err != nil {
			return answer, err
		}
	}
	return s.exchange(question, limit)
}

func (s *Session[Q, A]) exchange(question Q, limit time.Duration) (A, error) {
	p := s.process
	p.retire.Stop()
	timer := time.AfterFunc(limit, p.kill)
	var r sessionReply[A]
	err := p.questions.Encode(question)
	if err == nil {
		err = p.replies.Decode(&r)
	}
	switch inTime := timer.Stop(); {
	case s.ctx.Err() != nil:
		err = s.ctx.Err()
	case !inTime:
		err = reason.ErrTooSlow
	case err != nil:
		err = reason.ErrCrashed
	case r.Reason != nil:
		err = r.Reason
	}
	if err != nil || r.Spent {
		p.kill()
	}
	p.retire.Reset(sessionLife)
	return r.Answer, err
}

func startSession(ctx context.Context) (*sessionProcess, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := new(sessionProcess)
	p.ctx, p.kill = context.WithCancel(ctx)
	p.retire = time.AfterFunc(sessionLife, p.kill)
	cmd := exec.CommandContext(p.ctx, self)
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), sessionVariable+"=1"), Attributes()
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	p.questions, p.replies = gob.NewEncoder(input), gob.NewDecoder(output)
	started := make(chan error)
	go func() {
		defer p.kill()
		runtime.LockOSThread() // Linux kills the child when the thread that started it ends
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		if started <- err; err == nil {
			_ = cmd.Wait() // exchange sees the pipe close
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// ServeSession returns at once, except in a Session's process. There it answers questions until
// the parent closes the pipe, and never returns.
func ServeSession[Q, A any](answer func(Q) (A, error)) {
	if os.Getenv(sessionVariable) == "" {
		return
	}
	replies := gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // a library that prints must not corrupt the replies
	questions := make(chan Q)
	go func() { // it notices the parent's end even while an answer hangs
		for input := gob.NewDecoder(os.Stdin); ; {
			var q Q
			if input.Decode(&q) != nil {
				os.Exit(0)
			}
			questions <- q
		}
	}()
	var w Worker
	w.LimitMemory(maxMemory)
	go w.watchMemory()
	var opened uint64 // the memory in use once the file is open
	for q := range questions {
		a, err := answer(q)
		if opened == 0 {
			opened = memoryInUse()
		}
		r := sessionReply[A]{Answer: a, Spent: memoryInUse() > opened+spentMemory}
		if err != nil {
			r.Reason = message.Of(err)
		}
		if replies.Encode(r) != nil {
			os.Exit(0)
		}
	}
}
