// Package cores shares out work among workers that each keep their own scratch space.
package cores

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Share hands the numbers from 0 to n-1 to one worker on each core.
func Share(n int, newWorker func() func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) {
		workers.Go(func() {
			work := newWorker()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}
