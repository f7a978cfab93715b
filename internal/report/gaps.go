package report

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
)

// This file words what kept a check from being whole, and what is odd about a submission.

const listedFlags = 8

// isPlain reports whether a score can be taken at its face value.
func isPlain(score *result.Score) bool {
	return score.Standing == result.Whole && len(score.Warnings) == 0
}

// unread says which of a submission's files were not read, and why.
func (s *scope) unread(sub *result.Submission) []string {
	var reasons []string
	for _, f := range sub.Files {
		if f.Reason != nil {
			name := s.file(sub, f.Name)
			reason := f.Reason.Rewritten(func(arg string) string { return strings.ReplaceAll(arg, f.Name, name) })
			reasons = append(reasons, s.T("The file %s was not read: %s.", name, s.message(reason)))
		}
	}
	if len(reasons) == 0 && sub.Reason != nil {
		return []string{sentence(s.message(sub.Reason))}
	}
	return reasons
}

// warningsBeside returns a score's warnings without those that some flags tell in more detail.
func warningsBeside(flags []result.Flag, score *result.Score) []*message.Message {
	return slices.DeleteFunc(slices.Clone(score.Warnings), func(w *message.Message) bool {
		return slices.ContainsFunc(flags, func(f result.Flag) bool { return string(f.Kind) == w.Code })
	})
}

// withWarnings adds a score's warnings, with the place of each flag.
func (s *scope) withWarnings(l doc.Line, score *result.Score) doc.Line {
	sub := score.Submission
	flags := sub.Flags[:min(len(sub.Flags), listedFlags)]
	for _, w := range warningsBeside(flags, score) {
		l = l.With("", sentence(s.Message(w)))
	}
	for i := 0; s.forStaff() && i < min(len(score.Guesses), listedFlags); i++ {
		l = l.With("", shortened(oneLine(sentence(s.Message(score.Guesses[i]))), 400))
	}
	for _, f := range flags {
		text := s.Flag(f.Kind) + " (" + joined(", ", s.file(sub, f.File), s.pages(f.Page, f.Page)) + ")"
		if f.Text != "" {
			text += ": “" + shortened(oneLine(s.names.inTexts.Replace(f.Text)), 160) + "”"
		}
		l = l.With("", text)
	}
	if more := len(sub.Flags) - len(flags); more > 0 {
		l = l.With("", s.T("Not listed: %d more.", more))
	}
	return l
}

// withSearchGaps adds the warnings that bear on every score.
func (s *scope) withSearchGaps(gaps doc.Line) doc.Line {
	gaps = gaps.With("", s.Replaced(s.check))
	for _, stage := range s.check.Stages {
		if stage.Name == result.ByMeaning {
			gaps = gaps.With("", s.names.remark(s.MeaningGap(s.check)))
		} else if stage.Status != result.Complete && stage.Status != result.Skipped {
			gaps = gaps.With("", s.T("%s: %s. Sources may have been missed.", s.Origin(stage.Name), strings.ToLower(s.Status(stage.Status))))
		}
	}
	offered := slices.ContainsFunc(s.findings(), func(f *result.JudgedFinding) bool { return f.Offered })
	if offered || s.anyShared() && !s.check.Rules.ExcludeShared {
		gaps = gaps.With("", s.T("Some of the counted text is in most of the class's submissions. If it is the assignment's own, it should be excluded."))
	}
	return gaps
}

// classGaps says how many submissions have each standing short of whole.
func (s *scope) classGaps() doc.Line {
	counts := map[result.Standing]int{}
	for _, score := range s.scores {
		counts[score.Standing]++
	}
	var gaps doc.Line
	if n := counts[result.Unread]; n > 0 {
		gaps = gaps.With("", s.N("One submission could not be read, and has no score.", "%d submissions could not be read, and have no score.", n))
	}
	if n := counts[result.NotCompared]; n > 0 {
		gaps = gaps.With("", s.N("One submission was not compared with anything, and has no score.",
			"%d submissions were not compared with anything, and have no score.", n))
	}
	if n := counts[result.NoOwnText]; n > 0 {
		gaps = gaps.With("", s.N("One submission has next to no text of its own, and has no score.",
			"%d submissions have next to no text of their own, and have no score.", n))
	}
	if n := counts[result.Inconclusive]; n > 0 {
		gaps = gaps.With("", s.N("One submission is inconclusive: nothing that counts was found, but it was checked only in part.",
			"%d submissions are inconclusive: nothing that counts was found, but they were checked only in part.", n))
	}
	if n := counts[result.AtLeast]; n > 0 {
		gaps = gaps.With("", s.N("One submission was checked only in part, so its score may be too low and is marked +.",
			"%d submissions were checked only in part, so their scores may be too low and are marked +.", n))
	}
	return s.withSearchGaps(gaps)
}
