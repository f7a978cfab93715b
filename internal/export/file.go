package export

import (
	"io"
	"os"
	"slices"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

// ToFile writes a check in the format that the path's extension names.
func ToFile(path string, check *result.Check, options report.Options) error {
	format, err := report.FormatOf(path)
	if err != nil {
		return err
	}
	if format != report.CSV && holdsEvidence(path, check) {
		return message.New("report-over-evidence", path)
	}
	return config.WriteWith(path, func(w io.Writer) error { return report.Write(w, format, check, options) })
}

// holdsEvidence reports whether the file at path is a submission, source or template of the check.
func holdsEvidence(path string, check *result.Check) bool {
	data, err := os.ReadFile(path)
	if err != nil || len(data) == 0 || report.IsReport(data) {
		return false
	}
	id := result.Hash(data)
	for _, source := range check.Sources {
		if source.FileID == id {
			return true
		}
	}
	return slices.ContainsFunc(check.Templates, func(t result.Source) bool { return t.FileID == id }) ||
		slices.ContainsFunc(check.Submissions, func(s result.Submission) bool {
			return slices.ContainsFunc(s.Files, func(f result.File) bool { return f.ID == id })
		})
}
