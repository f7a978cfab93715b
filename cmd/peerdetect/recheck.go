package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
)

func (a *app) historyRecheckCommand() *cobra.Command {
	var req engine.RecheckRequest
	var out output
	var rules ruleFlags
	var given result.Search
	cmd := &cobra.Command{
		Use:     "recheck ID",
		Short:   "Run a past check again, keeping notes, exclusions and decisions",
		Example: "  peerdetect history recheck k3f9 --web --template assignment.docx",
		Args:    cobra.ExactArgs(1),
		PreRunE: func(*cobra.Command, []string) error { return errors.Join(checkAligner(given), out.validate()) },
	}
	cmd.RunE = a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
		stored, err := e.PastCheck(ctx, args[0])
		if err != nil {
			return err
		}
		req.ID = stored.ID
		if req.Search, err = changedSearch(stored.Search, given, cmd.Flags()); err != nil {
			return err
		}
		watcher, clearBar := a.watch()
		check, err := e.Recheck(ctx, req, watcher)
		if clearBar(); err != nil {
			return err
		}
		if err := rules.apply(ctx, e, check); err != nil {
			return err
		}
		return a.show(e.WriteReport, check, out)
	})
	templateFlag(cmd.Flags(), &req.Templates)
	searchFlags(cmd.Flags(), &given)
	out.register(cmd.Flags())
	rules.register(cmd.Flags())
	return cmd
}

// changedSearch returns a check's search with the flags that were given, and their sources added.
func changedSearch(stored, given result.Search, flags *pflag.FlagSet) (search result.Search, err error) {
	own := pflag.NewFlagSet("search", pflag.ContinueOnError)
	searchFlags(own, &search)
	search = stored
	flags.Visit(func(flag *pflag.Flag) {
		if own.Lookup(flag.Name) != nil && flag.Name != "source" {
			err = errors.Join(err, own.Set(flag.Name, flag.Value.String()))
		}
	})
	if flags.Changed("web") && !given.Web {
		search.Decentralized = given.Decentralized // it would search the web all the same
	}
	search.Suspected = append(search.Suspected, given.Suspected...)
	return search, err
}

func (a *app) historyEarlierCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "earlier ID",
		Short: "List the results that rechecks have replaced, for `history show`",
		Args:  cobra.ExactArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			earlier, err := e.EarlierResults(ctx, args[0])
			if err != nil {
				return err
			}
			return printList(a.stdout, asJSON, earlier, []string{"ID", "REPLACED"}, func(r library.EarlierResult) []string {
				return []string{r.ID, r.Replaced.Format("2006-01-02 15:04")}
			})
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
