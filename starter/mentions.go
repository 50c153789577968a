package starter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/deliver/export"
	"medya/internal/model"
	"medya/internal/model/address"
)

// tableRows is how many mentions a table shows when no limit or period is given.
const tableRows = 50

type mentionFlags struct {
	filter              model.MentionFilter
	watch, since, until string
}

func (f *mentionFlags) resolve(ctx context.Context, s *session) (model.MentionFilter, error) {
	filter, now := f.filter, time.Now().In(s.zone)
	var sinceErr, untilErr error
	filter.Since, sinceErr = parseMoment(f.since, false, now)
	filter.Until, untilErr = parseMoment(f.until, true, now)
	if untilErr == nil && f.until != "" && filter.Since.After(filter.Until) {
		untilErr = errors.New("the period ends before it begins")
	}
	var customerErr, sourceErr error
	if filter.Customer != "" {
		_, customerErr = s.findCustomer(ctx, filter.Customer)
	}
	if filter.Source != "" {
		filter.Source, sourceErr = address.ParseSource(filter.Source)
	}
	if err := errors.Join(sinceErr, untilErr, customerErr, sourceErr, s.checkTag(ctx, filter.Tag)); err != nil || f.watch == "" {
		return filter, err
	}
	w, err := s.findWatch(ctx, filter.Customer, f.watch)
	filter.WatchID = w.ID
	return filter, err
}

// checkTag keeps a mistyped tag from passing for a quiet day.
func (s *session) checkTag(ctx context.Context, tag string) error {
	if tag == "" {
		return nil
	}
	known, err := s.store.HasTag(ctx, tag)
	if err == nil && !known {
		s.note("Warning: no feed has the tag %q. `medya site list` shows the tags.", tag)
	}
	return err
}

func (a *app) mentionsCommand() *cobra.Command {
	var flags mentionFlags
	var follow, asCSV bool
	var workbook, separator string
	cmd := command("mentions", "Show the mentions, oldest first", "medya mentions --watch thy --since 7d\nmedya mentions --follow\nmedya mentions --since 2026-03-01 --until 2026-03-31 --xlsx mart.xlsx",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			filter, err := flags.resolve(ctx, s)
			switch {
			case err != nil:
				return err
			case follow:
				return s.follow(ctx, filter)
			case workbook != "":
				return writeFile(workbook, func(w io.Writer) error { return s.export(ctx, w, export.XLSX, 0, filter) })
			case asCSV:
				return s.export(ctx, a.out, export.CSV, rune(separator[0]), filter)
			case a.json:
				return s.store.EachMention(ctx, filter, func(m model.Mention) error { return a.printJSON(m) })
			}
			return s.mentionTable(ctx, filter)
		}))
	cmd.Flags().StringVar(&flags.watch, "watch", "", "only the watch of this `name`")
	customerFlag(cmd, &flags.filter.Customer, "only this `customer`'s")
	cmd.Flags().StringVar(&flags.filter.Tag, "tag", "", "only from feeds with this `tag`")
	cmd.Flags().StringVar(&flags.filter.Source, "source", "", "only from this `site`")
	cmd.Flags().StringVar(&flags.since, "since", "", "first seen since this date, `time` or duration ago")
	cmd.Flags().StringVar(&flags.until, "until", "", "first seen until this date (included), `time` or duration ago")
	cmd.Flags().IntVar(&flags.filter.Limit, "limit", 0, "only the latest `N`")
	cmd.Flags().BoolVarP(&follow, "follow", "f", false, "keep printing mentions as they arrive")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV")
	separator = ","
	cmd.Flags().Var(choice(&separator, ",", ";"), "separator", "the CSV's separator; Excel set to Turkish expects ;")
	cmd.Flags().StringVar(&workbook, "xlsx", "", "write an Excel workbook to this `file`")
	cmd.MarkFlagsMutuallyExclusive("follow", "csv", "xlsx")
	return cmd
}

func (s *session) export(ctx context.Context, w io.Writer, format string, separator rune, filter model.MentionFilter) error {
	file, err := export.New(w, format, s.zone, separator)
	if err != nil {
		return err
	}
	return errors.Join(s.store.EachMention(ctx, filter, file.Write), file.Close())
}

func (a *app) mentionCommand() *cobra.Command {
	hiding := func(verb, short string, hidden bool) *cobra.Command {
		return command(verb+" ID...", short, "medya mention "+verb+" 9107551d815c2d57", a.connected(func(ctx context.Context, s *session, ids []string) error {
			for _, id := range ids {
				if err := s.store.Hide(ctx, id, hidden); err != nil {
					return fmt.Errorf("the mention %q: %w", id, err)
				}
				if err := s.report(struct {
					ID     string `json:"id"`
					Hidden bool   `json:"hidden"`
				}{id, hidden}, "The mention %s is %s.", id, map[bool]string{true: "hidden", false: "shown"}[hidden]); err != nil {
					return err
				}
			}
			return nil
		}))
	}
	return group("mention", "Hide false hits", hiding("hide", "Take mentions out of their watch's views, digests and exports", true), hiding("unhide", "Put hidden mentions back", false))
}

func (s *session) mentionTable(ctx context.Context, filter model.MentionFilter) error {
	if filter.Limit == 0 && filter.Since.IsZero() && isTerminal(s.out) {
		filter.Limit = tableRows
	}
	var mentions []model.Mention
	if err := s.store.EachMention(ctx, filter, func(m model.Mention) error { mentions = append(mentions, m); return nil }); err != nil {
		return err
	}
	if len(mentions) > 0 && len(mentions) == filter.Limit {
		defer s.note("These are the latest %d. --since or --limit shows more.", filter.Limit)
	}
	return list(s.app, mentions, "No mentions.", []string{"ID", "FIRST SEEN", "WATCH", "SOURCE", "TITLE", "LINK"}, func(m model.Mention) []string {
		return []string{m.ID, s.clock(&m.FirstSeen), m.Watch, m.Source, m.Title, m.Link}
	})
}

// follow prints the latest mentions, and then new ones until it is interrupted.
func (s *session) follow(ctx context.Context, filter model.MentionFilter) error {
	// Each look overlaps the last, because a mention is dated a little before it is stored.
	const overlap = 3 * time.Minute
	shown := map[string]time.Time{}
	look := func(filter model.MentionFilter, show bool) error {
		return s.store.EachMention(ctx, filter, func(m model.Mention) error {
			_, known := shown[m.ID]
			shown[m.ID] = m.FoundAt
			if known || !show {
				return nil
			}
			return s.report(m, "%s  %-16s %s\n%-26s %s", m.FirstSeen.In(s.zone).Format(time.TimeOnly), fmt.Sprint("[", m.Watch, "]"), m.Title, "", m.Link)
		})
	}
	news := filter
	news.Limit, news.FoundSince = 0, time.Now().Add(-overlap)
	if filter.Limit == 0 && filter.Since.IsZero() {
		filter.Limit = tableRows
	}
	// What the limit leaves out must not show up later as news.
	err := look(news, false)
	backlog := shown
	shown = map[string]time.Time{}
	if err == nil {
		err = look(filter, true)
	}
	for maps.Copy(shown, backlog); err == nil; {
		select {
		case <-ctx.Done():
		case <-time.After(500 * time.Millisecond):
		}
		started := time.Now()
		err = look(news, true)
		news.FoundSince = started.Add(-overlap)
		maps.DeleteFunc(shown, func(_ string, found time.Time) bool { return found.Before(news.FoundSince) })
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // Ctrl-C is how following ends
	}
	return err
}
