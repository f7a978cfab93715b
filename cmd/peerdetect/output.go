package main

import (
	"cmp"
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
	flags.StringVar((*string)(&o.options.Form), "form", "", "the report's `form`: student, board (to sign) or certificate (one page to sign)")
	flags.StringVar(&o.options.Professor, "professor", "", "the `name` of who signs the report (default: the setting user.name)")
	flags.StringVar(&o.options.Institution, "institution", "", "the institution's `name`, on a report to sign")
	flags.BoolVar(&o.options.NoFullText, "no-full-text", false, "leave the full text out of the report")
	flags.StringVar(&o.options.Language, "language", "", "the report's `language`, en or pt-BR (default: the setting ui.language)")
}

// validate finds mistakes before a check, which may take long.
func (o *output) validate() error {
	if len(o.reports) == 0 && o.options != (report.Options{}) {
		return errors.New("--student, --hide-names, --private-notes, --form, --professor, --institution, --no-full-text and --language go with --report")
	}
	for _, path := range o.reports {
		format, err := report.FormatOf(path)
		if err = cmp.Or(err, o.options.Validate(format)); err != nil {
			return err
		}
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return fmt.Errorf("there is no folder %s for the report", filepath.Dir(path))
		}
	}
	return validLanguage(o.options.Language)
}

func validLanguage(language string) error {
	if !slices.Contains([]string{"", "en", "pt-BR"}, language) {
		return fmt.Errorf("--language is en or pt-BR, not %q", language)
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
