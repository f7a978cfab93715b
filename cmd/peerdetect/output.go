package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

// output says how to show a check.
type output struct {
	json    bool
	reports []string
	options report.Options
}

func (o *output) register(flags *pflag.FlagSet) {
	flags.BoolVar(&o.json, "json", false, "print the result as JSON")
	flags.StringArrayVar(&o.reports, "report", nil, "also write a report to this .pdf, .html or .csv `file`")
	flags.StringVar(&o.options.Student, "student", "", "report on the submission with this `name` only")
	flags.BoolVar(&o.options.HideNames, "hide-names", false, "hide other students' names in the report")
	flags.BoolVar(&o.options.PrivateNotes, "private-notes", false, "include private notes: the board's version, not for the student")
	flags.StringVar(&o.options.Language, "language", "", "the report's `language`, en or pt-BR (default: the setting ui.language)")
}

// validate finds mistakes before a check, which may take long.
func (o *output) validate() error {
	switch {
	case len(o.reports) == 0 && o.options != report.Options{}:
		return errors.New("--student, --hide-names, --private-notes and --language go with --report")
	case !slices.Contains([]string{"", "en", "pt-BR"}, o.options.Language):
		return fmt.Errorf("--language is en or pt-BR, not %q", o.options.Language)
	}
	for _, path := range o.reports {
		if _, err := report.FormatOf(path); err != nil {
			return err
		}
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return fmt.Errorf("there is no folder %s for the report", filepath.Dir(path))
		}
	}
	return nil
}

// show prints a check, writes its reports, and returns errIncomplete where it fell short.
func (a *app) show(writeReport func(string, *result.Check, report.Options) error, c *result.Check, out output) error {
	var err error
	if out.json {
		a.warnOfGaps(c)
		err = report.JSON(a.stdout, c)
	} else {
		err = report.Summary(a.stdout, c)
	}
	if name := out.options.Student; name != "" {
		id, unknown := report.StudentID(c, name)
		if unknown != nil {
			return errors.Join(err, unknown)
		}
		out.options.Student = id
	}
	for _, path := range out.reports {
		err = errors.Join(err, writeReport(path, c, out.options))
	}
	if err == nil && c.Incomplete() {
		return errIncomplete
	}
	return err
}

func (a *app) warnOfGaps(c *result.Check) {
	for _, s := range c.Submissions {
		if s.Reason != nil {
			a.warn(s.Name + ": " + s.Reason.Error())
		}
	}
	for _, stage := range c.Stages {
		if stage.Status == result.Partial || stage.Status == result.Failed {
			a.warn(string(stage.Name) + " " + string(stage.Status) + ": " + stage.Detail.Error())
		}
	}
}
