package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

type comparisonJSON struct {
	Suspect    string            `json:"suspect"`
	Source     string            `json:"source"`
	Similarity *float64          `json:"similarity"` // null, with a reason, when a file was not read
	Reason     string            `json:"reason,omitempty"`
	ByMeaning  float64           `json:"by_meaning,omitempty"`
	Passages   []comparedPassage `json:"passages"`
	// NoMeaning says why meaning was not searched, unless the user turned that off.
	NoMeaning string `json:"meaning_not_searched,omitempty"`
}

type comparedPassage struct {
	Start       int    `json:"start"`
	End         int    `json:"end"`
	SourceStart int    `json:"source_start"`
	SourceEnd   int    `json:"source_end"`
	Page        int    `json:"page,omitempty"`
	SourcePage  int    `json:"source_page,omitempty"`
	Kind        string `json:"kind"`

	Language       string              `json:"language,omitempty"`
	SourceLanguage string              `json:"source_language,omitempty"`
	Sentences      []comparedSentences `json:"sentences,omitempty"`
}

type comparedSentences struct {
	Start       int `json:"start"`
	End         int `json:"end"`
	SourceStart int `json:"source_start"`
	SourceEnd   int `json:"source_end"`

	text, sourceText string
}

func (a *app) compareCommand() *cobra.Command {
	var search result.Search
	var list string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "compare SUSPECT SOURCE",
		Short: "Compare one pair of files, or many, and store nothing",
		Args: func(_ *cobra.Command, args []string) error {
			if list == "" && len(args) != 2 || list != "" && len(args) != 0 {
				return errors.New("name a suspect and a source, or give --pairs alone")
			}
			return checkAligner(search)
		},
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		home, err := config.Find(a.home)
		if err != nil {
			return err
		}
		var named, paths []engine.Pair
		if list == "" {
			named = []engine.Pair{{Suspect: args[0], Source: args[1]}}
			paths = named
		} else if named, paths, err = readPairs(cmd.Context(), home, list); err != nil {
			return err
		}
		out := bufio.NewWriter(a.stdout)
		var incomplete error
		err = engine.Compare(cmd.Context(), home, paths, search, func(i int, c engine.Comparison) error {
			if c.Err != nil && list == "" {
				return c.Err
			}
			if c.Err != nil {
				a.warn(c.Err.Error())
				incomplete = errIncomplete
			}
			if stage := c.Meaning; i == 0 && stage != nil && stage.Status != result.Complete {
				if a.warn(stage.Detail.Error()); stage.Status == result.Failed {
					incomplete = errIncomplete
				}
			}
			return printComparison(out, describe(named[i], c), asJSON)
		})
		if err := errors.Join(err, out.Flush()); err != nil {
			return err
		}
		return incomplete
	}
	cmd.Flags().StringVar(&list, "pairs", "", "a `file` with two tab-separated paths a line, relative to it")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON a pair")
	alignerFlags(cmd.Flags(), &search)
	return cmd
}

// readPairs returns a list's pairs as it names them, and as paths.
func readPairs(ctx context.Context, home config.Home, list string) (named, paths []engine.Pair, err error) {
	doc, err := engine.Extract(ctx, home, list)
	if err != nil {
		return nil, nil, err
	}
	resolve := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(filepath.Dir(list), path)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(doc.Text), "\n")
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) != 2 {
			return nil, nil, fmt.Errorf("line %d of %s is not two paths with one tab between them", i+1, list)
		}
		pair := engine.Pair{Suspect: strings.TrimSpace(fields[0]), Source: strings.TrimSpace(fields[1])}
		named, paths = append(named, pair), append(paths, engine.Pair{Suspect: resolve(pair.Suspect), Source: resolve(pair.Source)})
	}
	return named, paths, nil
}

func describe(pair engine.Pair, c engine.Comparison) comparisonJSON {
	out := comparisonJSON{Suspect: pair.Suspect, Source: pair.Source, Passages: []comparedPassage{}}
	if c.Err != nil {
		out.Reason = c.Err.Error()
		return out
	}
	out.Similarity, out.ByMeaning = &c.Similarity, c.ByMeaning
	if c.Meaning != nil && c.Meaning.Status != result.Complete {
		out.NoMeaning = c.Meaning.Detail.Error()
	}
	points := report.CodePoints{}
	for _, p := range c.Passages {
		passage := comparedPassage{
			Start: points.Before(c.Suspect, p.Start), End: points.Before(c.Suspect, p.End),
			SourceStart: points.Before(c.Source, p.SourceStart), SourceEnd: points.Before(c.Source, p.SourceEnd),
			Page: c.Suspect.Page(p.Start), SourcePage: c.Source.Page(p.SourceStart), Kind: result.Passage{Reworded: p.Reworded}.Kind(),
		}
		if m := p.Meaning; m != nil {
			evidence := result.Meaning{Language: m.Language.Code(), SourceLanguage: m.SourceLanguage.Code()}
			passage.Kind, passage.Language, passage.SourceLanguage = evidence.Kind(), evidence.Language, evidence.SourceLanguage
			for _, s := range m.Pairs {
				passage.Sentences = append(passage.Sentences, comparedSentences{
					Start: points.Before(c.Suspect, s.Suspect.Start), End: points.Before(c.Suspect, s.Suspect.End),
					SourceStart: points.Before(c.Source, s.Source.Start), SourceEnd: points.Before(c.Source, s.Source.End),
					text: c.Suspect.Slice(result.Span(s.Suspect)), sourceText: c.Source.Slice(result.Span(s.Source)),
				})
			}
		}
		out.Passages = append(out.Passages, passage)
	}
	return out
}

func printComparison(w io.Writer, c comparisonJSON, asJSON bool) error {
	if asJSON {
		return printJSON(w, c)
	}
	share := "not read"
	if c.Similarity != nil {
		share = result.Percent(*c.Similarity)
	}
	fmt.Fprintf(w, "%s  %s against %s\n", share, report.ForTerminal(c.Suspect), report.ForTerminal(c.Source))
	if c.ByMeaning > 0 {
		fmt.Fprintf(w, "  %s of the text matches by meaning alone\n", result.Percent(c.ByMeaning))
	}
	oneLine := func(text string) string { return report.ForTerminal(strings.Join(strings.Fields(text), " ")) }
	for _, p := range c.Passages {
		fmt.Fprintf(w, "  %s  characters %d-%d%s; in the source %d-%d%s\n",
			p.Kind, p.Start, p.End, onPage(p.Page), p.SourceStart, p.SourceEnd, onPage(p.SourcePage))
		for _, s := range p.Sentences {
			fmt.Fprintf(w, "    suspect (%s): %s\n    source  (%s): %s\n", p.Language, oneLine(s.text), p.SourceLanguage, oneLine(s.sourceText))
		}
	}
	return nil
}
