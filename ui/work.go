package ui

import (
	"context"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
)

// Widgets and the window's state belong to the UI thread. Everything slow leaves it, and comes
// back, through this file.

// spawn runs a job that the window waits for before it closes the engine.
func (w *window) spawn(job func()) { w.jobs.Go(job) }

// do runs a function on the UI thread, unless ctx has ended by then.
func do(ctx context.Context, f func()) {
	if ctx.Err() != nil {
		return
	}
	fyne.Do(func() {
		if ctx.Err() == nil {
			f()
		}
	})
}

// load gets a value away from the UI thread and shows it, or the error, while ctx lasts.
func load[T any](ctx context.Context, w *window, get func(context.Context) (T, error), show func(T)) {
	w.spawn(func() {
		value, err := get(ctx)
		do(ctx, func() {
			if err != nil {
				w.fail(err)
			} else {
				show(value)
			}
		})
	})
}

// watch is load, repeated for as long as ctx lasts. Errors are the caller's to show.
func watch[T any](ctx context.Context, w *window, get func(context.Context) (T, error), show func(T, error)) {
	w.spawn(func() {
		for ctx.Err() == nil {
			value, err := get(ctx)
			do(ctx, func() { show(value, err) })
			select {
			case <-ctx.Done():
			case <-time.After(2 * time.Second):
			}
		}
	})
}

// act makes a change that goes on whatever screen is shown meanwhile.
func (w *window) act(change func(context.Context) error, done func()) {
	load(w.ctx, w, func(ctx context.Context) (struct{}, error) { return struct{}{}, change(ctx) }, func(struct{}) { done() })
}

// queue runs jobs one at a time, in the order in which the UI thread gave them.
type queue struct{ last chan struct{} }

func (q *queue) add(w *window, job func()) {
	before, ended := q.last, make(chan struct{})
	q.last = ended
	w.spawn(func() {
		defer close(ended)
		if before != nil {
			<-before
		}
		job()
	})
}

// latest runs jobs one at a time, and skips those that a newer one overtakes while they wait.
// A job returns what to do with its result on the UI thread.
type latest struct {
	busy bool
	next func() (apply func())
}

func (l *latest) run(ctx context.Context, w *window, job func() (apply func())) {
	if l.busy {
		l.next = job
		return
	}
	l.busy, l.next = true, nil
	w.spawn(func() {
		apply := job()
		do(ctx, func() {
			if l.busy = false; l.next != nil {
				l.run(ctx, w, l.next)
			}
			apply()
		})
	})
}

// throttled returns a function that any goroutine may call at any rate. The UI thread sees the
// latest value a few times a second.
func throttled[T any](ctx context.Context, show func(T)) func(T) {
	var waiting atomic.Pointer[T]
	return func(value T) {
		if waiting.Swap(&value) == nil {
			time.AfterFunc(250*time.Millisecond, func() { do(ctx, func() { show(*waiting.Swap(nil)) }) })
		}
	}
}
