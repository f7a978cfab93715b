package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"golang.org/x/term"

	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/report"
)

// warn prints one message to standard error.
func (a *app) warn(message string) {
	fmt.Fprintln(a.stderr, "peerdetect:", report.ForTerminal(message))
}

// printJSON prints a value as one line.
func printJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printList prints items as a JSON list, or else as a table under a header.
func printList[T any](w io.Writer, asJSON bool, items []T, header []string, row func(T) []string) error {
	if asJSON {
		return printJSON(w, append([]T{}, items...))
	}
	if len(items) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(header, "\t"))
	for _, item := range items {
		cells := row(item)
		for i := range cells {
			cells[i] = report.ForTerminal(cells[i])
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

// shortID is enough of a document's id for the commands that take one.
func shortID(id string) string { return id[:min(len(id), 12)] }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func onPage(page int) string {
	if page == 0 {
		return ""
	}
	return fmt.Sprintf(", p. %d", page)
}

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
