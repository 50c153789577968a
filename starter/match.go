package starter

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/match/concern"
	"medya/internal/match/turkish"
	"medya/internal/match/watch"
	"medya/internal/sheet"
)

func (a *app) readLines(path string) ([]string, error) {
	content, err := a.readInput(path, 10*maxFile)
	if err != nil {
		return nil, err
	}
	text, err := sheet.Text(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return strings.Split(turkish.Clean(text), "\n"), nil
}

func matchCommand(a *app) *cobra.Command {
	return command("match WATCHES [TEXTS]", "Match a file of queries against a file of texts, one of each a line",
		"medya match queries.txt headlines.txt\necho 'Şehri sel bastı' | medya match queries.txt", func(_ context.Context, args []string) error {
			queries, err := a.readLines(args[0])
			if err != nil {
				return err
			}
			index := watch.NewIndex()
			var mistakes []error
			for i, query := range queries {
				if strings.TrimSpace(query) == "" {
					continue
				} else if parsed, err := watch.Parse(query); err != nil {
					mistakes = append(mistakes, fmt.Errorf("%s, line %d: %w", args[0], i+1, err))
				} else {
					index.Set(uint64(i+1), parsed)
				}
			}
			if mistakes != nil {
				return errors.New(firstFew(mistakes))
			}
			texts, err := a.readLines(append(args, "-")[1])
			if err != nil {
				return err
			}
			return a.buffered(func() error { return printMatches(a, index, queries, texts) })
		})
}

type matchLine struct {
	Watch        uint64       `json:"watch"`
	Text         int          `json:"text"`
	Words        []string     `json:"words"`
	Concern      concern.Kind `json:"concern,omitempty"`
	ConcernWords string       `json:"concern_words,omitempty"`
}

func printMatches(a *app, index *watch.Index, queries, texts []string) error {
	for i, text := range texts {
		hits := index.Match(watch.Text{Title: text})
		slices.SortFunc(hits, func(a, b watch.Hit) int { return int(a.ID) - int(b.ID) })
		title, summary, _ := strings.Cut(text, " | ")
		item := concern.Read(title, summary)
		for _, hit := range hits {
			var err error
			if a.json {
				found := item.For(hit.Words)
				err = a.printJSON(matchLine{hit.ID, i + 1, hit.Words, found.Kind, found.Words})
			} else {
				_, err = fmt.Fprintf(a.out, "%d\t%d\t%s\t%s\n", hit.ID, i+1, queries[hit.ID-1], a.highlight(text, hit.Words))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
