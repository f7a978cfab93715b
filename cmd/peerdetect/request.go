package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
)

func (a *app) requestCommand() *cobra.Command {
	var asJSON, permission bool
	list := &cobra.Command{
		Use:   "list",
		Short: "List colleagues' requests and your own, after hearing from the owners who are online",
		Args:  cobra.NoArgs,
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
			return a.printRequests(ctx, e, asJSON)
		}),
	}
	send := &cobra.Command{
		Use:   "send CHECK [CODE...]",
		Short: "Ask for the documents that a stored check could only estimate, or for those with these codes",
		Long: "A request holds the document's hash and nothing of the check. It waits while the owner is offline.\n" +
			"What is granted becomes evidence in the check while the window or `serve` runs, or at `request list`.",
		Args: cobra.MinimumNArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			if err := e.AskFor(ctx, args[0], args[1:]...); err != nil {
				return err
			}
			return a.printRequests(ctx, e, asJSON)
		}),
	}
	grant := a.decisionCommand("grant", "Let the colleague who asked, and nobody else, download the document",
		func(ctx context.Context, e *engine.Engine, number int64) error {
			return e.Grant(ctx, number, permission)
		})
	grant.Flags().BoolVar(&permission, "permission", false, "confirm that the student allows their work to be sent")
	list.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	send.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd := &cobra.Command{Use: "request", Short: "Ask colleagues for documents that are published as fingerprints, and answer them"}
	cmd.AddCommand(send, list, grant, a.decisionCommand("decline", "Refuse a colleague's request, or end a grant",
		func(ctx context.Context, e *engine.Engine, number int64) error { return e.Decline(ctx, number) }))
	return cmd
}

func (a *app) decisionCommand(name, short string, decide func(context.Context, *engine.Engine, int64) error) *cobra.Command {
	var number int64
	return &cobra.Command{
		Use:   name + " NUMBER",
		Short: short,
		Args: cobra.MatchAll(cobra.ExactArgs(1), func(_ *cobra.Command, args []string) (err error) {
			if number, err = strconv.ParseInt(args[0], 10, 64); err != nil {
				return usagef("%q is not a request's number; `peerdetect request list` shows them", args[0])
			}
			return nil
		}),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error { return decide(ctx, e, number) }),
	}
}

func (a *app) printRequests(ctx context.Context, e *engine.Engine, asJSON bool) error {
	if err := e.FollowRequests(ctx); err != nil {
		return err
	}
	requests, err := e.Requests(ctx)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(a.stdout, requests)
	}
	err = printList(a.stdout, false, requests.Received, []string{"NUMBER", "FROM", "ASKED", "STATE", "DOCUMENT", "TITLE"}, func(r library.ReceivedRequest) []string {
		return []string{strconv.FormatInt(r.Number, 10), r.Name, r.Asked.Format(time.DateOnly), string(r.State), shortID(r.Document), r.Title}
	})
	if len(requests.Received) > 0 && len(requests.Sent) > 0 {
		fmt.Fprintln(a.stdout)
	}
	return errors.Join(err, printList(a.stdout, false, requests.Sent, []string{"CHECK", "TO", "ASKED", "STATE", "CODE", "TITLE"}, func(r library.SentRequest) []string {
		state := string(r.State)
		if r.Reason != nil {
			state += ": " + r.Reason.Error()
		}
		return []string{r.Check, r.Name, r.Asked.Format(time.DateOnly), state, library.Code(r.Document), r.Title}
	}))
}
