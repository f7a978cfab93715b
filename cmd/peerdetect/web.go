package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/web"
)

func (a *app) webCommands() []*cobra.Command {
	group := &cobra.Command{Use: "web", Short: "List and try the search providers"}
	group.AddCommand(a.providersCommand(), &cobra.Command{
		Use:   "try PROVIDER",
		Short: "Search a provider for one common word, to see that it works",
		Args:  cobra.ExactArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			if err := e.TryProvider(ctx, args[0]); err != nil {
				return err
			}
			_, err := fmt.Fprintln(a.stdout, report.ForTerminal(args[0]), "works")
			return err
		}),
	}, &cobra.Command{
		Use:   "forget",
		Short: "Erase the cached answers and pages, so that the next check searches afresh",
		Args:  cobra.NoArgs,
		RunE:  a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error { return e.ForgetWeb(ctx) }),
	})
	helper := &cobra.Command{Use: "helper", Short: "See what this computer has searched for colleagues"}
	helper.AddCommand(a.helperLogCommand())
	return []*cobra.Command{group, helper}
}

// providerSentences is what a provider's messages say. Scripts read them as text.
type providerSentences struct {
	AboutText   string `json:"about"`
	ProblemText string `json:"problem,omitempty"`
}

func sentencesOf(p web.Provider) providerSentences {
	return providerSentences{p.About.Error(), p.Problem.Error()}
}

type providerRow struct {
	web.Provider
	providerSentences
}

func (a *app) providersCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "providers",
		Short: "List the search providers; the setting web.providers switches them on",
		Args:  cobra.NoArgs,
		RunE: a.withEngine(func(_ context.Context, e *engine.Engine, _ []string) error {
			providers, err := e.Providers()
			if err != nil {
				return err
			}
			rows := make([]providerRow, len(providers))
			for i, p := range providers {
				rows[i] = providerRow{p, sentencesOf(p)}
			}
			return printList(a.stdout, asJSON, rows, []string{"NAME", "USED", "SEARCHES", "PROBLEM"}, func(p providerRow) []string {
				return []string{p.Name, map[bool]string{true: "yes", false: "no"}[p.Enabled], p.AboutText, p.ProblemText}
			})
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) helperLogCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "log",
		Short: "List the searches made for colleagues in the last 30 days",
		Args:  cobra.NoArgs,
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
			log, err := e.HelperLog(ctx)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(a.stdout, log)
			}
			fmt.Fprintf(a.stdout, "Searches for colleagues today: %d, of at most %d.\n", log.Today, log.Cap)
			return printList(a.stdout, false, log.Queries, []string{"TIME", "FOR", "PROVIDER", "QUERY"}, func(q library.HelperQuery) []string {
				return []string{q.Time.Format(time.DateTime), q.Owner, q.Provider, q.Query}
			})
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// dryRun prints what a web search for this request would send, and sends nothing.
func (a *app) dryRun(ctx context.Context, e *engine.Engine, req engine.CheckRequest, asJSON bool) error {
	watcher, clearBar := a.watch()
	plan, err := e.PlanWeb(ctx, req, watcher)
	clearBar()
	if err != nil {
		return err
	}
	if asJSON {
		return printPlanJSON(a.stdout, plan)
	}
	out := bufio.NewWriter(a.stdout)
	for _, text := range plan.Texts {
		printQueries(out, fmt.Sprintf("%s (%d words to search):", strings.Join(text.Submissions, ", "), text.Words), text.Phrases)
		printQueries(out, "and, where those find nothing:", text.Keywords)
		fmt.Fprintln(out)
	}
	printQueries(out, "Common words, to check helpers:", plan.Checks)
	printQueries(out, "Suspected pages, to download:", plan.Suspected)
	for _, p := range plan.Providers {
		fmt.Fprintln(out, report.ForTerminal(p.Title+": "+describeEstimate(p)))
	}
	fmt.Fprintf(out, "With no helper this takes about %s. Nothing was sent.\n", roughly(plan.Time))
	return out.Flush()
}

func printPlanJSON(w io.Writer, plan *web.Plan) error {
	type estimate struct {
		web.ProviderPlan
		providerSentences
	}
	estimates := make([]estimate, len(plan.Providers))
	for i, p := range plan.Providers {
		estimates[i] = estimate{p, sentencesOf(p.Provider)}
	}
	return printJSON(w, struct {
		*web.Plan
		Providers []estimate `json:"providers"`
		Seconds   float64    `json:"seconds"`
	}{plan, estimates, plan.Time.Seconds()})
}

func printQueries(w io.Writer, heading string, queries []string) {
	if len(queries) > 0 {
		fmt.Fprintln(w, report.ForTerminal(heading))
	}
	for _, query := range queries {
		fmt.Fprintln(w, " ", report.ForTerminal(query))
	}
}

func describeEstimate(p web.ProviderPlan) string {
	if p.Problem != nil {
		return p.Problem.Error()
	}
	text := fmt.Sprintf("up to %d queries, in about %s", p.Allowed, roughly(p.Time))
	if p.Allowed < p.Queries {
		text += fmt.Sprintf("; today's quota does not cover all %d, so they are spread evenly over the students", p.Queries)
	}
	if p.Finished > 0 {
		text += fmt.Sprintf("; %d more were answered before", p.Finished)
	}
	return text
}

func roughly(d time.Duration) string {
	switch {
	case d >= 2*time.Hour:
		return fmt.Sprintf("%.1f hours", d.Hours())
	case d >= 2*time.Minute:
		return fmt.Sprintf("%.0f minutes", d.Minutes())
	}
	return fmt.Sprintf("%.0f seconds", max(d.Seconds(), 2))
}
