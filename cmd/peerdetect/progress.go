package main

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/report"
)

// watch returns a watcher that draws a bar on standard error where that is a terminal, and the
// function that clears it.
func (a *app) watch() (progress.Watcher, func()) {
	if !isTerminal(a.stderr) {
		return progress.Watcher{}, func() {}
	}
	const width, clearLine = 20, "\r\x1b[K"
	var mu sync.Mutex
	var drawn time.Time
	var step progress.Step
	draw := func(p progress.Report) {
		mu.Lock()
		defer mu.Unlock()
		if p.Step == step && time.Since(drawn) < 100*time.Millisecond {
			return
		}
		drawn, step = time.Now(), p.Step
		filled := min(width, width*p.Done/max(p.Total, 1))
		line := fmt.Sprintf("%-9s [%s%s]", p.Step, strings.Repeat("#", filled), strings.Repeat(".", width-filled))
		if p.Total > 0 {
			line += fmt.Sprintf(" %d/%d", p.Done, p.Total)
		}
		fmt.Fprintf(a.stderr, "%s%.79s", clearLine, line+" "+report.ForTerminal(p.Detail.Error()))
	}
	return progress.Watcher{Progress: draw}, func() { fmt.Fprint(a.stderr, clearLine) }
}
