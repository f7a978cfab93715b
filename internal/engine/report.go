package engine

import (
	"cmp"
	"context"

	"github.com/peerdetect/peerdetect/internal/export"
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
	options.Version = Version()
	return export.ToFile(path, check, options)
}

// ExportReports writes each student's copy into a folder.
func (e *Engine) ExportReports(ctx context.Context, dir string, check *result.Check, x export.Request) (export.Written, error) {
	options, err := e.exportOptions(x)
	if err != nil {
		return export.Written{}, err
	}
	return export.ToFolder(ctx, dir, check, x, options)
}

// ExportForMoodle writes each student's copy into a zip of feedback files.
func (e *Engine) ExportForMoodle(ctx context.Context, path string, check *result.Check, x export.Request) (export.Written, error) {
	options, err := e.exportOptions(x)
	if err != nil {
		return export.Written{}, err
	}
	return export.ForMoodle(ctx, path, check, x, options)
}

func (e *Engine) exportOptions(x export.Request) (report.Options, error) {
	return e.reportOptions(report.Options{Language: x.Language, HideNames: !x.NameSources, NoFullText: x.NoFullText})
}

func (e *Engine) reportOptions(options report.Options) (report.Options, error) {
	settings, err := e.home.Settings()
	options.Language, options.Version = cmp.Or(options.Language, settings.Language), Version()
	if options.Form == report.Board || options.Form == report.Certificate || options.PrivateNotes || options.Institution != "" {
		options.Professor = cmp.Or(options.Professor, settings.Name)
	}
	return options, err
}
