package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/peer"
	"github.com/peerdetect/peerdetect/internal/report"
)

func role(admin bool) string {
	if admin {
		return "administrator"
	}
	return "member"
}

func (a *app) membersCommand(community *string) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "members",
		Short: "List a community's members",
		Args:  cobra.NoArgs,
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
			members, err := e.Members(ctx, *community)
			if err != nil {
				return err
			}
			return printList(a.stdout, asJSON, members, []string{"ID", "NAME", "ROLE", "JOINED", "NOW"}, func(m peer.Member) []string {
				now := "offline"
				if m.You {
					now = "you"
				} else if m.Online {
					now = "online"
				}
				return []string{m.ID, m.Name, role(m.Admin), m.Joined.Format(time.DateOnly), now}
			})
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (a *app) revokeCommand(community *string) *cobra.Command {
	return &cobra.Command{
		Use:   "revoke MEMBER",
		Short: "Remove a member, by name or id",
		Args:  cobra.MinimumNArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, words []string) error {
			change, err := e.Revoke(ctx, *community, strings.Join(words, " "))
			return a.printChange(change, err, "%s is no longer a member.\n", toldLater)
		}),
	}
}

func (a *app) promoteCommand(community *string) *cobra.Command {
	return &cobra.Command{
		Use:   "promote MEMBER",
		Short: "Make a member an administrator, who can invite and remove members",
		Args:  cobra.MinimumNArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, words []string) error {
			change, err := e.Promote(ctx, *community, strings.Join(words, " "))
			return a.printChange(change, err, "%s is an administrator.\n", toldLater)
		}),
	}
}

func (a *app) leaveCommand(community *string) *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "leave",
		Short: "Leave a community; your library stays",
		Args:  cobra.NoArgs,
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
			change, err := e.Leave(ctx, *community, force)
			return a.printChange(change, err, "You have left %s.\n",
				"no colleague is online, so they still list you and your documents; ask an administrator to remove you")
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "leave even as the only administrator")
	return cmd
}

const toldLater = "no colleague is online; they will hear of it when this computer next meets one of them"

func (a *app) printChange(change engine.Change, err error, format, untold string) error {
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, format, report.ForTerminal(change.Name))
	if change.Untold {
		a.warn(untold)
	}
	return nil
}

func (a *app) downloadsCommand(community *string) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "downloads",
		Short: "Show who downloaded which of your published documents",
		Args:  cobra.NoArgs,
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
			log, err := e.Downloads(ctx, *community)
			if err != nil {
				return err
			}
			return printList(a.stdout, asJSON, log, []string{"TIME", "MEMBER", "DOCUMENT", "TITLE"}, func(d library.Access) []string {
				return []string{d.Time.Format(time.DateTime), d.Name, shortID(d.Document), d.Title}
			})
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
