package shell

import (
	"context"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
)

// Widgets and the window's state belong to the UI thread. Everything slow leaves it, and comes
// back, through this file.

// Spawn runs a job that the window waits for before it closes the engine.
func (w *Window) Spawn(job func()) { w.jobs.Go(job) }

// Do runs a function on the UI thread, unless ctx has ended by then.
func Do(ctx context.Context, f func()) {
	if ctx.Err() != nil {
		return
	}
	fyne.Do(func() {
		if ctx.Err() == nil {
			f()
		}
	})
}

// Load gets a value away from the UI thread and shows it, or the error, while ctx lasts.
func Load[T any](ctx context.Context, w *Window, get func(context.Context) (T, error), show func(T)) {
	w.Spawn(func() {
		value, err := get(ctx)
		Do(ctx, func() {
			if err != nil {
				w.Fail(err)
			} else {
				show(value)
			}
		})
	})
}

// Watch is load, repeated for as long as ctx lasts. Errors are the caller's to show.
func Watch[T any](ctx context.Context, w *Window, get func(context.Context) (T, error), show func(T, error)) {
	w.Spawn(func() {
		for ctx.Err() == nil {
			value, err := get(ctx)
			Do(ctx, func() { show(value, err) })
			select {
			case <-ctx.Done():
			case <-time.After(2 * time.Second):
			}
		}
	})
}

// Act makes a change that goes on whatever screen is shown meanwhile.
func (w *Window) Act(change func(context.Context) error, done func()) {
	Load(w.Ctx, w, func(ctx context.Context) (struct{}, error) { return struct{}{}, change(ctx) }, func(struct{}) { done() })
}

// queue runs jobs one at a time, in the order in which the UI thread gave them.
type queue struct{ last chan struct{} }

func (q *queue) add(w *Window, job func()) {
	before, ended := q.last, make(chan struct{})
	q.last = ended
	w.Spawn(func() {
		defer close(ended)
		if before != nil {
			<-before
		}
		job()
	})
}

// Latest runs jobs one at a time, and skips those that a newer one overtakes while they wait.
// A job returns what to do with its result on the UI thread.
type Latest struct {
	Busy bool
	next func() (apply func())
}

// Run starts a job, or leaves it to follow the one that is running.
func (l *Latest) Run(ctx context.Context, w *Window, job func() (apply func())) {
	if l.Busy {
		l.next = job
		return
	}
	l.Busy, l.next = true, nil
	w.Spawn(func() {
		apply := job()
		Do(ctx, func() {
			if l.Busy = false; l.next != nil {
				l.Run(ctx, w, l.next)
			}
			apply()
		})
	})
}

// Throttled returns a function that any goroutine may call at any rate. The UI thread sees the
// latest value a few times a second.
func Throttled[T any](ctx context.Context, show func(T)) func(T) {
	var waiting atomic.Pointer[T]
	return func(value T) {
		if waiting.Swap(&value) == nil {
			time.AfterFunc(250*time.Millisecond, func() { Do(ctx, func() { show(*waiting.Swap(nil)) }) })
		}
	}
}
