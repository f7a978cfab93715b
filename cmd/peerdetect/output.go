package main

import (
	"github.com/spf13/pflag"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

// output says how to show a check.
type output struct {
	json bool
}

func (o *output) register(flags *pflag.FlagSet) {
	flags.BoolVar(&o.json, "json", false, "print the result as JSON")
}

func (o *output) validate() error { return nil }

// show prints a check, writes its reports, and returns errIncomplete where it fell short.
func (a *app) show(_ *engine.Engine, c *result.Check, out output) error {
	var err error
	if out.json {
		a.warnOfGaps(c)
		err = report.JSON(a.stdout, c)
	} else {
		err = printSummary(a.stdout, c)
	}
	if err == nil && c.Incomplete() {
		return errIncomplete
	}
	return err
}

func (a *app) warnOfGaps(c *result.Check) {
	for _, s := range c.Submissions {
		if s.Reason != "" {
			a.warn(s.Name + ": " + s.Reason)
		}
	}
	for _, stage := range c.Stages {
		if stage.Status == result.Partial || stage.Status == result.Failed {
			a.warn(string(stage.Name) + " " + string(stage.Status) + ": " + stage.Detail)
		}
	}
}
