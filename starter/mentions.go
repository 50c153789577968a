package starter

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
)

// tableRows is how many mentions a table shows when no limit or period is given.
const tableRows = 50

type mentionFlags struct {
	choice       coverage.Choice
	since, until string
}

// bind takes the words for the time that the period goes by.
func (f *mentionFlags) bind(cmd *cobra.Command, goesBy string) {
	cmd.Flags().StringVar(&f.choice.Watch, "watch", "", "only the watch of this `name`")
	customerFlag(cmd, &f.choice.Customer, "only this `customer`'s")
	cmd.Flags().StringVar(&f.choice.Role, "role", "", "only the watches of this `role`: own, competitor or topic")
	cmd.Flags().StringVar(&f.choice.Voice, "voice", "", "only the watches of the competitor of this `name`")
	notFromEnvironment(cmd, "role")
	notFromEnvironment(cmd, "voice")
	cmd.Flags().StringVar(&f.choice.Tag, "tag", "", "only those with this `tag`, or from feeds that have it")
	dossierFlag(cmd, &f.choice.Dossier, "only those in the dossier of this `name`")
	cmd.Flags().StringVar(&f.choice.Tone, "tone", "", "only those of this `tone`: positive, neutral, negative or none")
	cmd.Flags().StringVar(&f.choice.Search, "search", "", "only those that match this `query`, in the watches' language")
	cmd.Flags().BoolVar(&f.choice.Marked, "marked", false, "only those that are marked for the report")
	cmd.Flags().BoolVar(&f.choice.Unread, "unread", false, "only those that nobody has looked at")
	cmd.Flags().BoolVar(&f.choice.Concerns, "concerns", false, "only what may be bad news for the customer, or for the competitors that are asked for")
	cmd.Flags().Var(choice(&f.choice.InHeadline, "true", "false"), "in-headline", "only those that have the name in the headline, or with =false the others")
	cmd.Flags().Lookup("in-headline").NoOptDefVal = "true"
	cmd.Flags().BoolVar(&f.choice.Hidden, "hidden", false, "the hidden ones, in place of the others")
	cmd.Flags().StringVar(&f.choice.Source, "source", "", "only from this `site`")
	cmd.Flags().StringVar(&f.choice.Outlet, "outlet", "", "only from this `outlet`, by its domain or name")
	cmd.Flags().StringVar(&f.choice.Kind, "kind", "", "only from outlets of this `kind`: national, local, trade or agency")
	cmd.Flags().StringVar(&f.choice.Province, "province", "", "only from outlets of this `province`")
	cmd.Flags().StringVar(&f.choice.Medium, "medium", "", "only of this `medium`: online, print, tv or radio")
	cmd.Flags().StringVar(&f.since, "since", "", goesBy+" since this date, `time` or duration ago")
	cmd.Flags().StringVar(&f.until, "until", "", goesBy+" until this date (included), `time` or duration ago")
	cmd.Flags().IntVar(&f.choice.Limit, "limit", 0, "only the latest `N`")
}

func (f *mentionFlags) resolve(ctx context.Context, s *session) (coverage.Filter, error) {
	choice, now := f.choice, time.Now().In(s.zone)
	var sinceErr, untilErr error
	choice.Since, sinceErr = parseMoment(f.since, false, now)
	choice.Until, untilErr = parseMoment(f.until, true, now)
	if err := errors.Join(sinceErr, untilErr, s.warnOfUnknownTag(ctx, choice.Tag)); err != nil {
		return coverage.Filter{}, err
	}
	return s.service.Coverage.Filter(ctx, choice)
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
	var follow bool
	var file sheetFlags
	cmd := command("mentions", "Show each watch's mentions, oldest first",
		"medya mentions --watch thy --since 7d\nmedya mentions --follow\nmedya mentions --since 2026-03-01 --until 2026-03-31 --xlsx mart.xlsx",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			filter, err := flags.resolve(ctx, s)
			switch {
			case err != nil:
				return err
			case follow:
				return s.follow(ctx, filter)
			case file.isAsked():
				return file.write(ctx, s, filter, false)
			case a.json:
				return s.service.Coverage.EachMention(ctx, filter, func(m coverage.Mention) error { return a.printJSON(m) })
			}
			return s.mentionTable(ctx, filter)
		}))
	flags.bind(cmd, "first seen")
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "keep printing mentions as they arrive")
	file.bind(cmd)
	exclusive(cmd, "follow", "csv", "xlsx")
	return cmd
}

func (s *session) mentionTable(ctx context.Context, filter coverage.Filter) error {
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
func (s *session) follow(ctx context.Context, filter coverage.Filter) error {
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
