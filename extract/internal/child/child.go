// Package child runs parsers in child processes, under limits of time and memory, so that a hang or
// a crash costs one file. A child is the calling program started again.
package child

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

// A parent writes a job in gob to the child's standard input, then the file's bytes. The child
// writes replies in gob to its standard output, the last of which has a document or a reason.

// A Job says how to parse a file.
type Job struct {
	Format           format.Format
	Size             int
	URL, ContentType string
	CacheDir         string
	NoExtras         bool // leave out the step that killed the last child
}

type reply struct {
	Allow    time.Duration // time earned by progress, or needed for a slow step
	InExtras bool          // the text can be had without the step that starts now

	Document *compose.Document
	Reason   *message.Message
	Spent    bool // the child has grown, and should not be used again
}

// A child is the parent's end of a child process.
type child struct {
	process *os.Process
	input   io.Writer
	jobs    *gob.Encoder
	replies *gob.Decoder
	exited  chan struct{}
	retire  *time.Timer
}

func startChild() (*child, error) {
	c := &child{exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		defer close(c.exited)
		// Linux kills the child when the thread that started it ends, so keep that thread.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		cmd, err := c.start()
		if started <- err; err == nil {
			_ = cmd.Wait() // run sees the pipe close
		}
	}()
	if err := <-started; err != nil {
		return nil, message.Wrap(err, "reader-not-started")
	}
	return c, nil
}

func (c *child) start() (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self)
	// A second thread lets the child notice its parent's end while it parses.
	cmd.Env = append(os.Environ(), childVariable+"=1", "GOMAXPROCS="+fmt.Sprint(max(2, min(runtime.NumCPU(), 4))))
	cmd.SysProcAttr = Attributes()
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	c.process, c.input = cmd.Process, input
	c.jobs, c.replies = gob.NewEncoder(input), gob.NewDecoder(output)
	return cmd, nil
}

// run returns the child's last reply. After an error the child is of no more use.
//
// The child starts with patience, and each reply adds time, but unused time beyond patience
// is lost: one page cannot hang for long, nor can thousands of pages each be slow.
func (c *child) run(ctx context.Context, j Job, data []byte, patience time.Duration) (last reply, err error) {
	defer context.AfterFunc(ctx, c.kill)()
	deadline := time.Now().Add(patience)
	timer := time.AfterFunc(patience, c.kill)
	defer timer.Stop()

	j.Size = len(data)
	if err = c.jobs.Encode(j); err == nil {
		_, err = c.input.Write(data)
	}
	for err == nil && last.Document == nil && last.Reason == nil {
		var next reply
		if err = c.replies.Decode(&next); err == nil {
			last = next
			left := min(time.Until(deadline), patience) + last.Allow
			deadline = time.Now().Add(left)
			timer.Reset(left)
		}
	}
	switch {
	case !timer.Stop():
		return last, reason.ErrTooSlow
	case err != nil:
		return last, reason.ErrCrashed
	}
	return last, ctx.Err()
}

func (c *child) kill() {
	_ = c.process.Kill() // it fails only if the child has ended
}

func (c *child) stop() {
	c.kill()
	<-c.exited
}

func (c *child) alive() bool {
	select {
	case <-c.exited:
		return false
	default:
		return true
	}
}
