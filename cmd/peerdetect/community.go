package main

import "github.com/spf13/cobra"

func (a *app) communityCommands() []*cobra.Command { return nil }
