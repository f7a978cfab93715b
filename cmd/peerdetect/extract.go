package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
)

func (a *app) extractCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "extract FILE",
		Short: "Print the text that checks use",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			home, err := config.Find(a.home)
			if err != nil {
				return err
			}
			doc, err := engine.Extract(cmd.Context(), home, args[0])
			if err != nil {
				return err
			}
			if _, err := io.WriteString(a.stdout, doc.Text); err != nil {
				return err
			}
			if doc.OCR {
				a.warn("read by OCR, which may miss words")
			}
			for _, flag := range doc.Flags {
				a.warn(fmt.Sprintf("%s%s %.80s", flag.Kind, onPage(flag.Page), flag.Text))
				if result.FlagKind(flag.Kind) == result.PagesWithoutText && flag.Text == "" {
					err = errIncomplete
				}
			}
			return err
		},
	}
}
