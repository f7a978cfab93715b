package main

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
)

func (a *app) keysCommand() *cobra.Command {
	var community string
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "keys [PREFIX]",
		Short:             "List the keys that the community publishes under",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeKey,
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, args []string) error {
			list, err := e.Keys(ctx, community, strings.Join(args, ""))
			if err != nil {
				return err
			}
			for _, note := range list.Notes {
				a.warn(note.Error())
			}
			return printList(a.stdout, asJSON, list.Keys, []string{"KEY", "DOCUMENTS", "COMMUNITY", "PUBLISHED BY"}, func(k engine.KeyUse) []string {
				return []string{k.Key, strconv.Itoa(k.Documents), k.Community, strings.Join(k.Owners, ", ")}
			})
		}),
	}
	cmd.Flags().StringVar(&community, "community", "", "only in the community with this `name`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// completeKey lets a shell complete a key.
func (a *app) completeKey(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var keys []string
	community, _ := cmd.Flags().GetString("community")
	err := a.withEngine(func(ctx context.Context, e *engine.Engine, _ []string) error {
		list, err := e.Keys(ctx, community, typed)
		for _, k := range list.Keys {
			keys = append(keys, k.Key)
		}
		return err
	})(cmd, nil)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return keys, cobra.ShellCompDirectiveNoFileComp
}
