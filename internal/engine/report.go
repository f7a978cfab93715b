package engine

import (
	"cmp"
	"io"
	"os"
	"slices"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

// WriteReport writes a check in the format that the path's extension names, by default in the
// language of the settings. A failure leaves an earlier file of that name as it was.
func (e *Engine) WriteReport(path string, check *result.Check, options report.Options) error {
	options, err := e.reportOptions(options)
	if err != nil {
		return err
	}
	return WriteReport(path, check, options)
}

// WriteReport is Engine.WriteReport for a check that belongs to no home.
func WriteReport(path string, check *result.Check, options report.Options) error {
	format, err := report.FormatOf(path)
	if err != nil {
		return err
	}
	if format != report.CSV && holdsEvidence(path, check) {
		return message.New("report-over-evidence", path)
	}
	options.Version = Version()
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

func (e *Engine) reportOptions(options report.Options) (report.Options, error) {
	settings, err := e.home.Settings()
	options.Language, options.Version = cmp.Or(options.Language, settings.Language), Version()
	if options.Form == report.Board || options.Form == report.Certificate || options.PrivateNotes || options.Institution != "" {
		options.Professor = cmp.Or(options.Professor, settings.Name)
	}
	return options, err
}
