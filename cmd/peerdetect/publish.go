package main

import "github.com/spf13/cobra"

func (a *app) publishCommands() []*cobra.Command { return nil }
