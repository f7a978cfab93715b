package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/library"
)

func (a *app) libraryEditCommand() *cobra.Command {
	var edit library.Edit
	cmd := &cobra.Command{
		Use:   "edit ID...",
		Short: "Change documents' title, author, class or date",
		Long:  "Changes the labels that are given; an empty one is cleared. What is published is published again.",
		Args:  cobra.MinimumNArgs(1),
		RunE: a.withEngine(func(ctx context.Context, e *engine.Engine, ids []string) error {
			edited, err := e.EditDocuments(ctx, ids, edit)
			if edited.Documents > 0 {
				fmt.Fprintf(a.stdout, "Documents changed: %d. Published again: %d.\n", edited.Documents, edited.Republished)
			}
			if edited.Protected > 0 {
				a.warn(fmt.Sprintf("now taken for students' work, and published as fingerprints only, under a neutral title: %d; "+
					"`publish --id ID --permission` shares one whole", edited.Protected))
			}
			return err
		}),
	}
	into := func(label **string) func(string) error {
		return func(value string) error {
			*label = &value
			return nil
		}
	}
	cmd.Flags().Func("title", "the new `title`", into(&edit.Title))
	cmd.Flags().Func("author", "who wrote them: `names` between semicolons", into(&edit.Author))
	cmd.Flags().Func("class", "the `class` that they come from", into(&edit.Class))
	cmd.Flags().Func("date", "when they were written, as `YYYY-MM-DD`", into(&edit.Date))
	cmd.MarkFlagsOneRequired("title", "author", "class", "date")
	return cmd
}
