package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/config"
)

func (a *app) configCommand() *cobra.Command {
	withHome := func(run func(home config.Home, args []string) error) func(*cobra.Command, []string) error {
		return func(_ *cobra.Command, args []string) error {
			home, err := config.Open(a.home)
			if err != nil {
				return err
			}
			return run(home, args)
		}
	}
	var asJSON bool
	list := &cobra.Command{
		Use:   "list",
		Short: "List every setting",
		Args:  cobra.NoArgs,
		RunE: withHome(func(home config.Home, _ []string) error {
			entries, err := home.List()
			if err != nil {
				return err
			}
			return printList(a.stdout, asJSON, entries, []string{"KEY", "VALUE", "MEANING"},
				func(e config.Entry) []string { return []string{e.Key, e.Value, e.About.Error()} })
		}),
	}
	list.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd := &cobra.Command{Use: "config", Short: "Read and change settings"}
	cmd.AddCommand(list, &cobra.Command{
		Use:   "get KEY",
		Short: "Print one setting",
		Args:  cobra.ExactArgs(1),
		RunE: withHome(func(home config.Home, args []string) error {
			value, err := home.Get(args[0])
			if err == nil {
				_, err = fmt.Fprintln(a.stdout, value)
			}
			return err
		}),
	}, &cobra.Command{
		Use:   "set KEY VALUE",
		Short: "Change one setting; an empty value restores its default",
		Args:  cobra.ExactArgs(2),
		RunE:  withHome(func(home config.Home, args []string) error { return home.Set(args[0], args[1]) }),
	})
	return cmd
}
