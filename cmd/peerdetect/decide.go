package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
)

func (a *app) historyDecideCommand() *cobra.Command {
	var codes []string
	for _, verdict := range result.Verdicts() {
		codes = append(codes, verdict.Code())
	}
	var opinion string
	cmd := &cobra.Command{
		Use:   "decide ID SUBMISSION " + strings.Join(codes, "|"),
		Short: "Record your decision on a submission",
		Args:  cobra.ExactArgs(3),
	}
	cmd.RunE = a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
		chosen := slices.Index(codes, args[2])
		if chosen < 0 {
			return usagef("%q is not one of %s", args[2], strings.Join(codes, ", "))
		}
		_, err := e.ChangeRules(ctx, args[0], func(c *result.Check) error {
			s := c.Named(args[1])
			if s == nil {
				return noSubmission(c, args[1])
			}
			if !cmd.Flags().Changed("opinion") {
				opinion = result.Judge(c).Score(s.ID).Decision.Opinion
			}
			c.Decide(c, result.Decision{Submission: s.ID, Verdict: result.Verdicts()[chosen], Opinion: opinion, Date: time.Now()})
			return nil
		})
		return err
	})
	cmd.Flags().StringVar(&opinion, "opinion", "", "your overall opinion, as `text` (default: the one that it has)")
	return cmd
}

func (a *app) historyExcludeCommand() *cobra.Command {
	var wholeClass, undo bool
	cmd := &cobra.Command{
		Use:   "exclude ID SUBMISSION WORDS",
		Short: "Stop counting the passage that has these words, whichever source holds it",
		Args:  cobra.ExactArgs(3),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			c, err := e.PastCheck(ctx, args[0])
			if err != nil {
				return err
			}
			s := c.Named(args[1])
			if s == nil {
				return noSubmission(c, args[1])
			}
			passage, err := passageWith(s, args[2])
			if err != nil {
				return err
			}
			text := c.TextToExclude(s.ID, passage, wholeClass)
			if _, err := e.ChangeRules(ctx, c.ID, func(stored *result.Check) error {
				if undo {
					stored.Rules.CountAgain(s.ID, passage.Span)
				} else {
					stored.Rules.Exclude(text)
				}
				return nil
			}); err != nil || undo {
				return err
			}
			_, err = fmt.Fprintf(a.stdout, "Excluded %d words. Submissions that this applies to: %d.\n", passage.Words, text.Holders())
			return err
		}),
	}
	cmd.Flags().BoolVar(&wholeClass, "class", false, "exclude that text in the whole class, and in late submissions")
	cmd.Flags().BoolVar(&undo, "undo", false, "count it again")
	cmd.MarkFlagsMutuallyExclusive("class", "undo")
	return cmd
}

// passageWith returns the shortest matched passage that has some words, which must be in one place.
func passageWith(s *result.Submission, words string) (result.Passage, error) {
	spaced := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }
	var found []result.Passage
	for _, match := range s.Matches {
		for _, p := range match.Passages {
			if spaced(words) != "" && strings.Contains(spaced(s.Text.Slice(p.Span)), spaced(words)) {
				found = append(found, p)
			}
		}
	}
	if len(found) == 0 {
		return result.Passage{}, fmt.Errorf("no matched passage of %q has the words %q", s.Name, words)
	}
	shortest := slices.MinFunc(found, func(a, b result.Passage) int { return a.Words - b.Words })
	if slices.ContainsFunc(found, func(p result.Passage) bool { return p.Inside([]result.Span{shortest.Span}) == 0 }) {
		return result.Passage{}, fmt.Errorf("several passages of %q have the words %q; give more of them", s.Name, words)
	}
	return shortest, nil
}
