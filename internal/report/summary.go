package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/result"
)

// The terminal shows this many sources a submission and passages a source; JSON and the
// reports have them all.
const shownSources, shownPassages = 5, 3

// summary writes a check for a person at a terminal.
type summary struct {
	*bufio.Writer
	labels Labels
}

// line writes one line. Whatever users' text it holds stays on that line.
func (s summary) line(format string, args ...any) {
	fmt.Fprintln(s, ForTerminal(fmt.Sprintf(format, args...)))
}

// Summary writes a check in English, for a person at a terminal.
func Summary(w io.Writer, c *result.Check) error {
	s := summary{bufio.NewWriter(w), NewLabels("en")}
	judged := result.Judge(c)
	s.line("Check %s: %s", c.ID, c.Name)
	for _, stage := range c.Stages {
		s.line("  %-9s  %-8s  %s", stage.Name, stage.Status, english(stage.Detail))
		for _, hit := range stage.Unverified {
			s.line("%23sunverified, not counted: %s (%s)", "", hit.Location, english(hit.Reason))
		}
	}
	s.line("")
	for _, score := range judged.Scores {
		s.submission(&score)
	}
	s.line("")
	for _, cluster := range clusterNames(judged) {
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

func (s summary) submission(score *result.Score) {
	sub, share := score.Submission, strings.ToLower(s.labels.Share(score))
	switch score.Standing {
	case result.Unread:
		s.line("%s  %s: %s", share, sub.Name, english(sub.Reason))
		return
	case result.NotCompared:
		s.line("%s  %s (%d words) was compared with nothing", share, sub.Name, sub.Words)
	case result.Whole:
		s.line("%7s   %s (%d words)", share, sub.Name, sub.Words) // the + has a column of its own
	default:
		s.line("%8s  %s (%d words)", share, sub.Name, sub.Words)
	}
	if len(sub.Files) > 1 {
		s.line("%10s%d files, not compared with each other", "", len(sub.Files))
	}
	if sub.Reason != nil {
		s.line("%10s! %s", "", english(sub.Reason))
	}
	for _, w := range warningsBeside(sub.Flags, score) {
		s.line("%10s! %s", "", english(w))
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
		about += " (estimated: " + english(source.Reason) + ")"
	}
	s.line("%14s  %s: %s%s", s.labels.Percent(score.Similarity), source.Origin, s.labels.Title(source), about)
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
