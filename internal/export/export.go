// Package export writes reports to files: one, or a copy for each student of a class.
package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

// Request says how the students' copies of a class are written. They hold no private note.
type Request struct {
	Language string // "" takes it from the settings
	// NameSources names the classmates and documents that count as a student's sources.
	NameSources bool
	NoFullText  bool
	Progress    func(done, total int) // may be nil; its calls never overlap
}

// Written is what an export wrote.
type Written struct {
	Files    []string // paths, or names inside the zip
	Warnings []*message.Message
}

// ToFolder writes each student's copy into a folder, which it makes if need be. It replaces
// no file but an earlier report.
func ToFolder(ctx context.Context, dir string, check *result.Check, x Request, options report.Options) (Written, error) {
	paths, taken := make([]string, len(check.Submissions)), fileNames{}
	for i := range check.Submissions {
		paths[i] = filepath.Join(dir, taken.add(leadingName(check.Submissions[i].Name)+" - "+copyName(options)))
		if data, err := os.ReadFile(paths[i]); err == nil && !report.IsReport(data) {
			return Written{}, message.New("export-over-other-file", paths[i])
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return Written{}, config.NotWritten(dir, err)
	}
	write := report.Copies(check, options)
	err := x.each(ctx, len(paths), func(i int) error {
		return config.WriteWith(paths[i], func(w io.Writer) error { return write(w, check.Submissions[i].ID) })
	})
	if err != nil {
		return Written{}, err
	}
	return Written{Files: paths, Warnings: reopenedWarning(check)}, nil
}

// reopenedWarning names the students whose copies lack a decision that the professor had taken.
func reopenedWarning(check *result.Check) []*message.Message {
	var names []string
	for _, score := range result.Judge(check).Scores {
		if score.Decision.Reopened() {
			names = append(names, score.Submission.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []*message.Message{message.New("export-reopened", strings.Join(names, ", "))}
}

// each does n things on all cores, and tells of each.
func (x Request) each(ctx context.Context, n int, do func(i int) error) error {
	var mu sync.Mutex
	done := 0
	return parallel.Each(ctx, n, func(i int) error {
		err := do(i)
		mu.Lock()
		defer mu.Unlock()
		if done++; err == nil && x.Progress != nil {
			x.Progress(done, n)
		}
		return err
	})
}

// copyName is what follows the student's name in the name of their copy.
func copyName(options report.Options) string {
	return report.NewLabels(options.Language).Message(message.New("export-file-name"))
}

// leadingName makes a student's name fit to start a file's: short enough, and not hidden.
func leadingName(name string) string {
	const most = 120 // bytes, of the 255 that a name may have
	name = strings.ToValidUTF8(name[:min(len(name), most)], "")
	return strings.TrimLeft(SafeName(name), ".~ ")
}

// fileNames gives PDFs names that differ even where capitals and accents do not count.
type fileNames map[string]bool

func (taken fileNames) add(stem string) string {
	name := stem + ".pdf"
	for n := 2; taken[person.Fold(name)]; n++ {
		name = fmt.Sprintf("%s %d.pdf", stem, n)
	}
	taken[person.Fold(name)] = true
	return name
}
