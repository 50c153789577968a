package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/crawl/discover"
	"medya/internal/feed/feedlist"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/temporal"
)

type importReport struct {
	Feeds     int `json:"feeds"`
	HomePages int `json:"home_pages"`
	Known     int `json:"known"`
	Skipped   int `json:"skipped"`
	Bad       int `json:"bad"`
	skips     []string
}

func (a *app) feedImportCommand() *cobra.Command {
	var common model.Feed
	cmd := command("import FILE", "Add the feeds and home pages of an OPML file, a CSV file or a plain list",
		"medya feed import examples/turkiye.opml\nmedya feed import yerel.csv --tag yerel",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			content, err := a.readInput(args[0], maxFile)
			if err != nil {
				return err
			}
			entries, problems, err := feedlist.Read(content)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			report := importReport{Bad: len(problems)}
			bar := s.progress(len(entries), "Importing")
			for chunk := range slices.Chunk(entries, 2000) {
				if err := s.importEntries(ctx, chunk, common, &report); err != nil {
					return err
				}
				_ = bar.Add(len(chunk))
			}
			if err := s.temporal.Wake(ctx, temporal.RosterWorkflow); err != nil {
				return err
			}
			err = s.report(report, "Added %s and %s; %d known already, %d skipped. They start in the background: see `medya site list`.",
				plural(report.Feeds, "feed"), plural(report.HomePages, "home page"), report.Known, report.Skipped)
			s.noteFirstFew(report.skips)
			return cmp.Or(badLines(problems), err)
		}))
	cmd.Flags().StringSliceVar(&common.Tags, "tag", nil, "a `tag` for everything that is added; may be repeated")
	scheduleFlag(cmd, &common.Schedule)
	return cmd
}

func (s *session) importEntries(ctx context.Context, entries []feedlist.Entry, common model.Feed, report *importReport) error {
	var urls []string
	for _, entry := range entries {
		urls = append(urls, entry.URL.String())
	}
	feeds, feedsErr := s.store.FeedsByURL(ctx, urls...)
	pages, pagesErr := s.store.HomePageKeys(ctx)
	rules, rulesErr := s.store.SiteRules(ctx)
	if err := errors.Join(feedsErr, pagesErr, rulesErr); err != nil {
		return err
	}
	var newFeeds []model.Feed
	var newPages []model.HomePage
	for i, entry := range entries {
		key, source, tags := address.FeedKey(urls[i]), address.Source(entry.URL), model.Tags(slices.Concat(entry.Tags, common.Tags))
		switch known, isFeed := feeds[key]; {
		case isFeed && known.Removed:
			report.Skipped++
			report.skips = append(report.skips, fmt.Sprintf("line %d: skipped, because an operator removed %s; `medya feed add` brings it back", entry.Line, urls[i]))
		case isFeed || pages[key]:
			report.Known++
		case rules.For(source).Blocked:
			report.Skipped++
			report.skips = append(report.skips, fmt.Sprintf("line %d: skipped, because %s is blocked", entry.Line, source))
		case entry.IsFeed || discover.LooksLikeFeed(entry.URL):
			f := model.NewFeed(entry.URL, source, time.Now())
			f.Name, f.Tags, f.Schedule = entry.Name, tags, common.Schedule
			newFeeds = append(newFeeds, f)
		default: // if it turns out to be a feed, discovery starts it as one
			page := model.NewHomePage(entry.URL, entry.Name, tags, time.Now())
			page.Schedule = common.Schedule
			newPages = append(newPages, page)
		}
	}
	report.Feeds, report.HomePages = report.Feeds+len(newFeeds), report.HomePages+len(newPages)
	return errors.Join(s.store.AddFeeds(ctx, newFeeds...), s.store.SaveHomePages(ctx, newPages...))
}

func (a *app) feedExportCommand() *cobra.Command {
	format := feedlist.OPML
	var asCSV bool
	cmd := command("export", "Write the feeds and home pages in a form that import reads", "medya feed export > feeds.opml\nmedya feed export --format csv > feeds.csv",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			feeds, feedsErr := s.store.FeedViews(ctx, model.FeedFilter{})
			pages, pagesErr := s.store.HomePages(ctx, "")
			if err := errors.Join(feedsErr, pagesErr); err != nil {
				return err
			}
			var listed []feedlist.Listed
			isFeed := map[string]bool{}
			for _, f := range feeds {
				listed, isFeed[f.URL] = append(listed, feedlist.Listed{URL: f.URL, Name: f.Name, Tags: f.Tags, IsFeed: true}), true
			}
			for _, page := range pages {
				if !isFeed[page.URL] {
					listed = append(listed, feedlist.Listed{URL: page.URL, Name: page.Name, Tags: page.Tags})
				}
			}
			if a.json {
				return list(a, listed, "", nil, nil)
			} else if asCSV {
				format = feedlist.CSV
			}
			return feedlist.Write(a.out, format, listed)
		}))
	cmd.Flags().Var(choice(&format, feedlist.OPML, feedlist.CSV, feedlist.Plain), "format", "the file's format")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "the same as --format csv")
	return cmd
}
