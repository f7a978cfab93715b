package engine

import (
	"cmp"
	"io"

	"github.com/peerdetect/peerdetect/internal/config"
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
	options.Version = Version()
	return config.WriteWith(path, func(w io.Writer) error { return report.Write(w, format, check, options) })
}

func (e *Engine) reportOptions(options report.Options) (report.Options, error) {
	settings, err := e.home.Settings()
	options.Language, options.Version = cmp.Or(options.Language, settings.Language), Version()
	return options, err
}
