package starter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
	"medya/internal/deliver/export"
	"medya/internal/words"
)

// tableRows is how many mentions a table shows when no limit or period is given.
const tableRows = 50

type mentionFlags struct {
	choice       coverage.MentionChoice
	since, until string
}

func (f *mentionFlags) resolve(ctx context.Context, s *session) (coverage.MentionFilter, error) {
	choice, now := f.choice, time.Now().In(s.zone)
	var sinceErr, untilErr error
	choice.Since, sinceErr = parseMoment(f.since, false, now)
	choice.Until, untilErr = parseMoment(f.until, true, now)
	if err := errors.Join(sinceErr, untilErr, s.warnOfUnknownTag(ctx, choice.Tag)); err != nil {
		return coverage.MentionFilter{}, err
	}
	return s.service.Coverage.MentionFilter(ctx, choice)
}

func (s *session) warnOfUnknownTag(ctx context.Context, tag string) error {
	if tag == "" {
		return nil
	}
	known, err := s.service.Coverage.HasTag(ctx, tag)
	if err == nil && !known {
		s.note("Warning: no feed or mention has the tag %q. `medya site list` shows the tags.", tag)
	}
	return err
}

func mentionsCommand(a *app) *cobra.Command {
	var flags mentionFlags
	var follow, asCSV bool
	var workbook, separator string
	language := "en"
	cmd := command("mentions", "Show the mentions, oldest first",
		"medya mentions --watch thy --since 7d\nmedya mentions --follow\nmedya mentions --since 2026-03-01 --until 2026-03-31 --xlsx mart.xlsx",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			filter, err := flags.resolve(ctx, s)
			switch {
			case err != nil:
				return err
			case follow:
				return s.follow(ctx, filter)
			case workbook != "":
				return writeFile(workbook, func(w io.Writer) error {
					return s.service.Exports.WriteMentions(ctx, w, filter, export.Layout{Format: export.XLSX, Language: words.Language(language)})
				})
			case asCSV:
				return s.service.Exports.WriteMentions(ctx, a.out, filter, export.Layout{
					Format: export.CSV, Language: words.Language(language), Separator: rune(separator[0]),
				})
			case a.json:
				return s.service.Coverage.EachMention(ctx, filter, func(m coverage.Mention) error { return a.printJSON(m) })
			}
			return s.mentionTable(ctx, filter)
		}))
	cmd.Flags().StringVar(&flags.choice.Watch, "watch", "", "only the watch of this `name`")
	customerFlag(cmd, &flags.choice.Customer, "only this `customer`'s")
	cmd.Flags().StringVar(&flags.choice.Tag, "tag", "", "only those with this `tag`, or from feeds that have it")
	cmd.Flags().StringVar(&flags.choice.Tone, "tone", "", "only those of this `tone`: positive, neutral, negative or none")
	cmd.Flags().StringVar(&flags.choice.Search, "search", "", "only those whose title has all these `words`")
	cmd.Flags().BoolVar(&flags.choice.Marked, "marked", false, "only those that are marked for the report")
	cmd.Flags().BoolVar(&flags.choice.Unread, "unread", false, "only those that nobody has looked at")
	cmd.Flags().BoolVar(&flags.choice.Hidden, "hidden", false, "the hidden ones, in place of the others")
	cmd.Flags().StringVar(&flags.choice.Source, "source", "", "only from this `site`")
	cmd.Flags().StringVar(&flags.choice.Outlet, "outlet", "", "only from this `outlet`, by its domain or name")
	cmd.Flags().StringVar(&flags.choice.Kind, "kind", "", "only from outlets of this `kind`: national, local, trade or agency")
	cmd.Flags().StringVar(&flags.choice.Province, "province", "", "only from outlets of this `province`")
	cmd.Flags().StringVar(&flags.since, "since", "", "first seen since this date, `time` or duration ago")
	cmd.Flags().StringVar(&flags.until, "until", "", "first seen until this date (included), `time` or duration ago")
	cmd.Flags().IntVar(&flags.choice.Limit, "limit", 0, "only the latest `N`")
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "keep printing mentions as they arrive")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV")
	separatorFlag(cmd, &separator)
	cmd.Flags().StringVar(&workbook, "xlsx", "", "write an Excel workbook to this `file`")
	cmd.Flags().Var(choice(&language, "en", "tr"), "language", "that of the headings of --csv and --xlsx")
	notFromEnvironment(cmd, "language") // a variable that is set for digests must not change what a script reads
	exclusive(cmd, "follow", "csv", "xlsx")
	exclusive(cmd, "csv", "json")
	return cmd
}

func (s *session) mentionTable(ctx context.Context, filter coverage.MentionFilter) error {
	if filter.Limit == 0 && filter.Since.IsZero() && isTerminal(s.out) {
		filter.Limit = tableRows
	}
	var mentions []coverage.Mention
	if err := s.service.Coverage.EachMention(ctx, filter, func(m coverage.Mention) error { mentions = append(mentions, m); return nil }); err != nil {
		return err
	}
	if len(mentions) > 0 && len(mentions) == filter.Limit {
		defer s.note("These are the latest %d. --since or --limit shows more.", filter.Limit)
	}
	return list(s.app, mentions, "No mentions.", []string{"ID", "FIRST SEEN", "WATCH", "OUTLET", "TITLE", "LINK"}, func(m coverage.Mention) []string {
		return []string{m.ID, s.clock(&m.FirstSeen), m.Watch, m.OutletLabel(), m.Title, m.Link}
	})
}

// follow prints the latest mentions, and then new ones until it is interrupted.
func (s *session) follow(ctx context.Context, filter coverage.MentionFilter) error {
	if filter.Limit == 0 && filter.Since.IsZero() {
		filter.Limit = tableRows
	}
	err := s.service.Coverage.FollowMentions(ctx, filter, func(m coverage.Mention) error {
		return s.report(m, "%s  %-16s %s\n%-26s %s", m.FirstSeen.In(s.zone).Format(time.TimeOnly), fmt.Sprint("[", m.Watch, "]"), m.Title, "", m.Link)
	})
	if ctx.Err() != nil {
		return nil //nolint:nilerr // Ctrl-C is how following ends
	}
	return err
}
