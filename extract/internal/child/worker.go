package child

import (
	"bufio"
	"encoding/gob"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/internal/message"
)

// childVariable is set in the environment of a child process.
const childVariable = "PEERDETECT_READER_CHILD"

const (
	// maxMemory is the limit that docs/formats.md states.
	maxMemory = 2 << 30
	// spentMemory is the size past which a child is replaced, since PDFium's memory never shrinks.
	spentMemory = 256 << 20
)

// A Parser does the jobs of a child process, one at a time.
type Parser interface {
	Parse(j Job, data []byte) (*compose.Document, error)
	// Broken reports that the last job left the parser unfit for another.
	Broken() bool
}

// A Worker is a child process's own end: it keeps a parser within its time and memory.
type Worker struct {
	job    Job
	report func(reply)

	memoryLimit atomic.Uint64
}

// Serve returns at once, except in a child process. There it runs jobs until the parent closes
// the pipe or dies, and never returns.
func Serve(newParser func(*Worker) Parser) {
	if os.Getenv(childVariable) == "" {
		return
	}
	replies := gob.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // a library that prints must not corrupt the replies
	debug.SetMaxStack(128 << 20)

	type task struct {
		job  Job
		data []byte
	}
	tasks := make(chan task)
	go func() {
		input := bufio.NewReader(os.Stdin)
		for jobs := gob.NewDecoder(input); ; {
			var j Job
			if jobs.Decode(&j) != nil {
				os.Exit(0)
			}
			data := make([]byte, j.Size)
			if _, err := io.ReadFull(input, data); err != nil {
				os.Exit(0)
			}
			tasks <- task{j, data}
		}
	}()

	w := Worker{report: func(r reply) {
		if replies.Encode(r) != nil {
			os.Exit(0)
		}
	}}
	w.LimitMemory(maxMemory)
	go w.watchMemory()
	parser := newParser(&w)
	for t := range tasks {
		w.job = t.job
		w.AllowParsing(uint64(len(t.data)))
		doc, err := parser.Parse(t.job, t.data)
		w.LimitMemory(maxMemory)
		last := reply{Document: doc, Spent: memoryInUse() > spentMemory || parser.Broken()}
		if err != nil {
			last.Document, last.Reason = nil, message.Of(err)
		}
		w.report(last)
	}
}

// Allow tells the parent that the work is going on, and may take d longer.
func (w *Worker) Allow(d time.Duration) {
	w.report(reply{Allow: d})
}

// AllowParsing is Allow for parsing so many bytes on a slow, busy machine.
func (w *Worker) AllowParsing(size uint64) {
	w.Allow(time.Duration(size) * time.Second / (2 << 20))
}

// StartExtras announces a step that the text can do without, which lasts until the next Allow.
// It returns false, and the step must be left out, if it killed the last child on this file.
func (w *Worker) StartExtras() bool {
	if w.job.NoExtras {
		return false
	}
	w.report(reply{InExtras: true})
	return true
}

// LimitMemory lowers the size at which this process ends itself, until the job is done.
func (w *Worker) LimitMemory(limit uint64) {
	limit = min(limit, maxMemory)
	if memoryInUse() > limit/2 {
		debug.FreeOSMemory()
	}
	debug.SetMemoryLimit(int64(limit / 4 * 3))
	w.memoryLimit.Store(limit)
}

func (w *Worker) watchMemory() {
	for range time.Tick(20 * time.Millisecond) {
		if memoryInUse() > w.memoryLimit.Load() {
			os.Exit(1)
		}
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
