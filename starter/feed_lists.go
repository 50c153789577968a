package starter

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"medya/internal/feed/feedlist"
	"medya/internal/source"
	"medya/internal/words"
)

func feedImportCommand(a *app) *cobra.Command {
	var options source.ImportOptions
	var wait bool
	cmd := command("import FILE", "Add the feeds and home pages of a workbook, an OPML or CSV file, or a plain list",
		"medya feed import yayinlar.xlsx\nmedya feed import yerel.csv --tag yerel\nmedya feed import yerel.csv --update",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			content, err := a.readInput(args[0], maxFile)
			if err != nil {
				return err
			}
			result, err := s.service.Sources.ImportFeeds(ctx, content, options)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			s.noteIgnoredColumns(result.IgnoredColumns)
			s.noteFirstFew(words.AllInEnglish(result.Repairs))
			s.noteFirstFew(words.AllInEnglish(result.Skips))
			known := fmt.Sprint(result.Known, " known already")
			if options.Update {
				known += fmt.Sprintf(" (%d updated)", result.Updated)
			} else if result.Known > 0 {
				known += " (--update changes their names and tags)"
			}
			err = s.report(result, "Added %s and %s; %s, %d skipped. They start in the background: see `medya status`.",
				plural(result.Feeds, "feed"), plural(result.HomePages, "home page"), known, result.Skipped)
			if err == nil && wait {
				err = s.service.Sources.AwaitFirstPolls(ctx, result)
			}
			return cmp.Or(badLines(result.Problems), err)
		}))
	cmd.Flags().BoolVar(&wait, "wait", false, "show progress until each of its feeds has had its first poll")
	cmd.Flags().StringSliceVar(&options.Tags, "tag", nil, "a `tag` for everything that is added or updated; may be repeated")
	cmd.Flags().BoolVar(&options.Update, "update", false, "give known feeds the names and tags that the file has for them")
	scheduleFlag(cmd, &options.Schedule)
	return cmd
}

func feedExportCommand(a *app) *cobra.Command {
	format := feedlist.OPML
	var asCSV bool
	cmd := command("export", "Write the feeds and home pages in a form that import reads",
		"medya feed export > feeds.opml\nmedya feed export --format csv > feeds.csv",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			listed, err := s.service.Sources.FeedList(ctx)
			switch {
			case err != nil:
				return err
			case a.json:
				return list(a, listed, "", nil, nil)
			case asCSV:
				format = feedlist.CSV
			}
			return feedlist.Write(a.out, format, listed)
		}))
	cmd.Flags().Var(choice(&format, feedlist.OPML, feedlist.CSV, feedlist.Plain), "format", "the file's format")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "the same as --format csv")
	exclusive(cmd, "format", "csv", "json")
	return cmd
}
