package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
)

// ruleFlags are the flags that decide what counts. Those not given leave a rule as it is.
type ruleFlags struct {
	set                                   *pflag.FlagSet
	switches                              result.Rules
	reset                                 bool
	exclude, include, own, groups, drafts []string
	countFindings, excludeFindings, apart []string
}

type ruleSwitch struct {
	name, about string
	field       *bool
}

func switchesOf(r *result.Rules) []ruleSwitch {
	return []ruleSwitch{
		{"count-quotes", "count passages that are quoted and cited", &r.CountQuotes},
		{"count-bibliography", "count the bibliography", &r.CountBibliography},
		{"count-template", "count the assignment's own text", &r.CountTemplate},
		{"count-own-work", "count a student's own drafts and attempts", &r.CountOwnWork},
		{"count-groups", "count matches inside a declared group", &r.CountGroups},
		{"exclude-shared", "take the text that most of the class shares as a template", &r.ExcludeShared},
	}
}

func (f *ruleFlags) register(flags *pflag.FlagSet) {
	f.set = pflag.NewFlagSet("rules", pflag.ContinueOnError)
	for _, s := range switchesOf(&f.switches) {
		f.set.BoolVar(s.field, s.name, false, s.about)
	}
	f.set.IntVar(&f.switches.MinWords, "exclude-shorter", 0, "do not count matches of fewer `words`")
	f.set.StringArrayVar(&f.exclude, "exclude-source", nil, "do not count this `source` (its title, location or id)")
	f.set.StringArrayVar(&f.include, "include-source", nil, "count an excluded `source` again")
	f.set.StringArrayVar(&f.countFindings, "count-finding", nil, "count this text that many documents hold (its `id`)")
	f.set.StringArrayVar(&f.excludeFindings, "exclude-finding", nil, "set aside this text that many documents hold (its `id`)")
	f.set.StringArrayVar(&f.own, "own", nil, "mark a source as the student's own work: `SUBMISSION=SOURCE`")
	f.set.StringArrayVar(&f.groups, "group", nil, "declare that these submissions' authors worked together (`names`, comma-separated)")
	f.set.StringArrayVar(&f.drafts, "drafts", nil, "declare that these submissions are one student's (`names`, comma-separated)")
	f.set.StringArrayVar(&f.apart, "not-same-student", nil, "declare that this submission is no version of another student's (its `name`)")
	f.set.BoolVar(&f.reset, "reset-rules", false, "first undo every exclusion, group and link; notes and decisions stay")
	flags.AddFlagSet(f.set)
}

// apply changes a stored check's rules as the flags say.
func (f *ruleFlags) apply(ctx context.Context, e *engine.Engine, c *result.Check) error {
	given := false
	f.set.VisitAll(func(flag *pflag.Flag) { given = given || flag.Changed })
	if !given {
		return nil
	}
	rules, err := e.ChangeRules(ctx, c.ID, f.change)
	if err == nil {
		c.Rules = rules
	}
	return err
}

func (f *ruleFlags) change(c *result.Check) error {
	rules := c.Rules
	if f.reset {
		rules.Reset()
	}
	for i, s := range switchesOf(&rules) {
		if f.set.Changed(s.name) {
			*s.field = *switchesOf(&f.switches)[i].field
		}
	}
	if f.set.Changed("exclude-shorter") {
		rules.MinWords = f.switches.MinWords
	}
	if err := f.applySources(c, &rules); err != nil {
		return err
	}
	if err := f.applyFindings(c, &rules); err != nil {
		return err
	}
	for _, name := range f.apart {
		if c.Named(name) == nil {
			return noSubmission(c, name)
		}
		rules.SetApart(c.Named(name).ID, true)
	}
	var err error
	if rules.Groups, err = addSets(c, rules.Groups, f.groups); err != nil {
		return err
	}
	if rules.Drafts, err = addSets(c, rules.Drafts, f.drafts); err != nil {
		return err
	}
	c.Rules = rules
	return nil
}

func (f *ruleFlags) applyFindings(c *result.Check, rules *result.Rules) error {
	for i, id := range slices.Concat(f.countFindings, f.excludeFindings) {
		if source := c.Sources[id]; source == nil || source.Finding == nil {
			return fmt.Errorf("check %s has no finding %q, so its rules were not changed", c.ID, id)
		}
		rules.SetFinding(id, i < len(f.countFindings))
	}
	return nil
}

func (f *ruleFlags) applySources(c *result.Check, rules *result.Rules) error {
	for i, name := range slices.Concat(f.include, f.exclude) {
		ids, err := sourcesNamed(c, name)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if c.Sources[id].Finding != nil {
				rules.SetFinding(id, i < len(f.include))
				continue
			}
			rules.ExcludedSources = slices.DeleteFunc(rules.ExcludedSources, func(r result.Ref) bool { return r.Source == id })
			rules.ExcludedSources = result.With(rules.ExcludedSources, result.Ref{Source: id}, i >= len(f.include))
		}
	}
	for _, pair := range f.own {
		submission, name, _ := strings.Cut(pair, "=")
		if c.Named(submission) == nil {
			return noSubmission(c, submission)
		}
		ids, err := sourcesNamed(c, name)
		if err != nil {
			return err
		}
		for _, id := range ids {
			rules.OwnWork = result.With(rules.OwnWork, result.Ref{Submission: c.Named(submission).ID, Source: id}, true)
		}
	}
	return nil
}

// addSets adds comma-separated lists of submissions' names to sets. A name with a comma goes in quotes.
func addSets(c *result.Check, sets [][]string, lists []string) ([][]string, error) {
	for _, list := range lists {
		reader := csv.NewReader(strings.NewReader(list))
		reader.TrimLeadingSpace = true
		names, err := reader.Read()
		if err != nil || len(names) < 2 {
			return nil, usagef("%q is not a list of two or more names with commas between them", list)
		}
		var ids []string
		for _, name := range names {
			if c.Named(name) == nil {
				return nil, noSubmission(c, name)
			}
			ids = append(ids, c.Named(name).ID)
		}
		sets = append(sets, ids)
	}
	return sets, nil
}

func noSubmission(c *result.Check, name string) error {
	return fmt.Errorf("check %s has no submission %q", c.ID, name)
}

// sourcesNamed returns the id of the source with this id, title or location. There are several
// only where they are documents of one file.
func sourcesNamed(c *result.Check, name string) ([]string, error) {
	if c.Sources[name] != nil {
		return []string{name}, nil
	}
	var ids []string
	for id, source := range c.Sources {
		if source.Title == name || source.Location == name {
			ids = append(ids, id)
		}
	}
	if slices.Sort(ids); len(ids) == 0 {
		return nil, fmt.Errorf("check %s has no source %q, so its rules were not changed", c.ID, name)
	}
	first := c.Sources[ids[0]]
	if slices.ContainsFunc(ids[1:], func(id string) bool {
		return c.Sources[id].Document == "" || first.Document == "" || c.Sources[id].FileID != first.FileID
	}) {
		return nil, fmt.Errorf("several sources are called %q; name one by its id: %s", name, strings.Join(ids, ", "))
	}
	return ids, nil
}
