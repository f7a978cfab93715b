package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

// Moodle's mod/assign/feedback/file/importziplib.php cuts a name at its first four underscores
// into a name that it ignores, an id, a plugin's type and name, and the file's own name. It skips
// what starts with a dot or a tilde. The id is the one in its own download: a participant's, with
// or without blind marking, or a group's where the download had one folder a group.

// feedbackComment marks a zip that a later export may replace.
const feedbackComment = "PeerDetect feedback"

// A recipient is a student or a group, as Moodle's download named them.
type recipient struct {
	name, id string
	group    bool
}

func recipientsOf(s *result.Submission) []recipient {
	var all []recipient
	for _, p := range s.People {
		if p.System == person.Moodle {
			all = append(all, recipient{name: cmp.Or(p.Name, "Participant"), id: p.Account})
		}
	}
	if len(s.People) == 0 && s.Group != "" && strings.HasPrefix(s.Series, person.Moodle+":") {
		all = append(all, recipient{name: s.Group, id: s.Series[strings.LastIndex(s.Series, ":")+1:], group: true})
	}
	return slices.DeleteFunc(all, func(r recipient) bool { return r.id == "" || strings.Trim(r.id, "0123456789") != "" })
}

// FromMoodle reports whether Moodle could be told whose any of a check's submissions is.
func FromMoodle(check *result.Check) bool {
	return slices.ContainsFunc(check.Submissions, func(s result.Submission) bool { return len(recipientsOf(&s)) > 0 })
}

// A delivery is one submission's copy, and its name in the zip for each who gets it.
type delivery struct {
	submission string
	names      []string
}

// planDeliveries leaves out an id that stands under two names, as in a check of two sites'
// classes: Moodle would give both copies to one student.
func planDeliveries(check *result.Check, file string) (deliveries []delivery, warnings []*message.Message) {
	bearers := map[string][]string{}
	for i := range check.Submissions {
		for _, r := range recipientsOf(&check.Submissions[i]) {
			bearers[r.id] = result.With(bearers[r.id], person.Fold(r.name), true)
		}
	}
	var leftOut []string
	taken, byGroup := map[string]fileNames{}, false
	for i := range check.Submissions {
		s := &check.Submissions[i]
		d := delivery{submission: s.ID}
		for _, r := range recipientsOf(s) {
			if len(bearers[r.id]) > 1 {
				continue
			}
			if taken[r.id] == nil {
				taken[r.id] = fileNames{}
			}
			name := leadingName(strings.ReplaceAll(SafeName(r.name), "_", " "))
			d.names, byGroup = append(d.names, name+"_"+r.id+"_assignsubmission_file_"+taken[r.id].add(file)), byGroup || r.group
		}
		if len(d.names) < max(len(s.People), 1) {
			leftOut = append(leftOut, s.Name)
		}
		if len(d.names) > 0 {
			deliveries = append(deliveries, d)
		}
	}
	if len(leftOut) > 0 {
		warnings = append(warnings, message.New("export-without-moodle-id", strings.Join(leftOut, ", ")))
	}
	if byGroup {
		warnings = append(warnings, message.New("export-by-group"))
	}
	return deliveries, warnings
}

// ForMoodle writes each student's copy into the zip that Moodle's "Upload multiple feedback
// files in a zip" takes. It replaces no file but an earlier export.
func ForMoodle(ctx context.Context, path string, check *result.Check, x Request, options report.Options) (Written, error) {
	deliveries, warnings := planDeliveries(check, copyName(options))
	switch {
	case !FromMoodle(check):
		return Written{}, message.New("export-not-from-moodle")
	case len(deliveries) == 0:
		return Written{}, warnings[0]
	case isOtherFile(path):
		return Written{}, message.New("export-over-other-file", path)
	}
	write := report.Copies(check, options)
	err := config.WriteWith(path, func(w io.Writer) error {
		var mu sync.Mutex
		out := Zip{Writer: zip.NewWriter(w), Date: time.Now()}
		err := x.each(ctx, len(deliveries), func(i int) error {
			var pdf bytes.Buffer
			err := write(&pdf, deliveries[i].submission)
			mu.Lock()
			defer mu.Unlock()
			for _, name := range deliveries[i].names {
				err = cmp.Or(err, out.Add(name, func(w io.Writer) error {
					_, err := w.Write(pdf.Bytes())
					return err
				}))
			}
			return err
		})
		return cmp.Or(err, out.SetComment(feedbackComment), out.Close())
	})
	if err != nil {
		return Written{}, err
	}
	exported := Written{Warnings: append(warnings, reopenedWarning(check)...)}
	for _, d := range deliveries {
		exported.Files = append(exported.Files, d.names...)
	}
	return exported, nil
}

// isOtherFile reports whether a path holds something that is not an earlier export, such as the
// class's own download. An empty file is what a dialog for saving leaves.
func isOtherFile(path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return false
	}
	earlier, err := zip.OpenReader(path)
	if err != nil {
		return true
	}
	defer earlier.Close()
	return earlier.Comment != feedbackComment
}
