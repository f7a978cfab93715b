package main

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

// The terminal shows this many sources a submission and passages a source; JSON and the
// reports have them all.
const shownSources, shownPassages = 5, 3

// summary writes a check for a person at a terminal.
type summary struct {
	*bufio.Writer
	labels report.Labels
}

// line writes one line. Whatever users' text it holds stays on that line.
func (s summary) line(format string, args ...any) {
	fmt.Fprintln(s, plain(fmt.Sprintf(format, args...)))
}

func printSummary(w io.Writer, c *result.Check) error {
	s := summary{bufio.NewWriter(w), report.NewLabels("en")}
	judged := result.Judge(c)
	s.line("Check %s: %s", c.ID, c.Name)
	for _, stage := range c.Stages {
		s.line("  %-9s  %-8s  %s", stage.Name, stage.Status, stage.Detail)
		for _, hit := range stage.Unverified {
			s.line("%23sunverified, not counted: %s (%s)", "", hit.Location, hit.Reason)
		}
	}
	s.line("")
	for _, score := range judged.Scores {
		s.submission(score, c)
	}
	s.line("")
	for _, cluster := range judged.Clusters {
		s.line("Share text with each other: %s", strings.Join(cluster, ", "))
	}
	if !c.Rules.ExcludeShared && slices.ContainsFunc(c.Submissions, func(s result.Submission) bool { return len(s.Shared) > 0 }) {
		s.line("Most of the class shares some text. If it is the assignment's: peerdetect history rules %s --exclude-shared", c.ID)
	}
	if c.Incomplete() && c.Compared() {
		s.line("This check is incomplete: a share marked + may be too low.")
	}
	s.line("Similarity is evidence for a person to judge, not a verdict.")
	return s.Flush()
}

func (s summary) submission(score result.Score, c *result.Check) {
	sub := score.Submission
	if !sub.Checked() {
		s.line("not read  %s: %s", sub.Name, sub.Reason)
		return
	}
	atLeast := " "
	if c.SearchIncomplete() || sub.Incomplete() {
		atLeast = "+"
	}
	if !c.Compared() {
		s.line("%7s   %s (%d words) was compared with nothing", "-", sub.Name, sub.Words)
	} else {
		s.line("%7s%s  %s (%d words)", s.labels.Percent(score.Similarity), atLeast, sub.Name, sub.Words)
	}
	if len(sub.Files) > 1 {
		s.line("%10s%d files, not compared with each other", "", len(sub.Files))
	}
	if sub.Reason != "" {
		s.line("%10s! %s", "", sub.Reason)
	}
	if excused := s.labels.Excused(&score); excused != "" {
		s.line("%10s! %s", "", excused)
	}
	if slices.ContainsFunc(sub.Files, func(f result.File) bool { return f.OCR }) {
		s.line("%10s! read by OCR, which may miss words", "")
	}
	seen := map[result.FlagKind]bool{}
	for _, flag := range sub.Flags {
		if !seen[flag.Kind] {
			s.line("%10s! %s in %s%s", "", flag.Kind, flag.File, onPage(flag.Page))
		}
		seen[flag.Kind] = true
	}
	for _, source := range score.Sources[:min(len(score.Sources), shownSources)] {
		s.source(sub.Text, source)
	}
	if more := len(score.Sources) - shownSources; more > 0 {
		s.line("%16sand %d more", "", more)
	}
}

func (s summary) source(text *result.Text, score result.SourceScore) {
	source := score.Source
	about := ""
	if source.Origin == result.Web {
		about = " " + source.Location
	}
	if source.Owner != "" {
		about = ", published by " + source.Owner
	}
	if source.Estimated {
		about += " (estimated: " + source.Reason + ")"
	}
	s.line("%14s  %s: %s%s", s.labels.Percent(score.Similarity), source.Origin, source.Title, about)
	for _, p := range score.Passages[:min(len(score.Passages), shownPassages)] {
		about := fmt.Sprintf("%d words%s", p.Words, onPage(text.Page(p.Start)))
		if !source.Estimated {
			about += ", " + p.Kind()
		}
		if page := source.Text.Page(p.Source.Start); page > 0 {
			about += fmt.Sprintf(", source p. %d", page)
		}
		if p.Credit != result.CreditNone {
			about += ", " + string(p.Credit)
		}
		if p.Exclusion != result.Counts {
			about += ", not counted (" + string(p.Exclusion) + ")"
		}
		opening := text.Slice(result.Span{Start: p.Start, End: min(p.End, p.Start+400)})
		s.line("%18s%s: “%.40s…”", "", about, strings.Join(strings.Fields(opening), " "))
	}
	if more := len(score.Passages) - shownPassages; more > 0 {
		s.line("%18sand %d more", "", more)
	}
}

func onPage(page int) string {
	if page == 0 {
		return ""
	}
	return fmt.Sprintf(", p. %d", page)
}
