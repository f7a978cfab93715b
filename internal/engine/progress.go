package engine

import (
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/web"
)

// Step is a part of a long job: Reading, or the name of a stage.
type Step string

// Reading is the step in which files become text.
const Reading Step = "read"

// Progress says how far a step is. Total is 0 while it is not known.
type Progress struct {
	Step        Step
	Done, Total int
	Detail      string // in English; may be empty
	// Only the web search gives these: the time left, and its control table.
	Left  time.Duration
	Parts []web.Part
}

// Watcher is told how a job is going. Either function may be nil. They are called from the
// job's goroutines and must return quickly.
type Watcher struct {
	Progress func(Progress)
	// Result receives the check as it stands, whenever more of it is known. The engine does
	// not change a value that it has handed over.
	Result func(*result.Check)
}

func (w Watcher) report(p Progress) {
	if w.Progress != nil {
		w.Progress(p)
	}
}

// counter announces a step, and returns the function to call as each of its items ends.
func (w Watcher) counter(step Step, total int) func() {
	w.report(Progress{Step: step, Total: total})
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		w.report(Progress{Step: step, Done: done, Total: total})
	}
}
