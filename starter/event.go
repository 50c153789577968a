package starter

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
)

func eventCommand(a *app) *cobra.Command {
	return group("event", "See what is happening and how it spread, and correct the grouping",
		eventListCommand(a), eventShowCommand(a), eventMergeCommand(a), eventDetachCommand(a), eventUndoCommand(a))
}

func eventListCommand(a *app) *cobra.Command {
	var flags mentionFlags
	cmd := command("list", "List the events, the latest first", "medya event list --watch thy --since 24h",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			filter, err := flags.resolve(ctx, s)
			if err != nil {
				return err
			}
			events, more, err := s.service.Coverage.Events(ctx, filter, 0, filter.Limit)
			if err != nil {
				return err
			} else if more {
				defer s.note("These are the latest %d. --limit shows more.", len(events))
			}
			var rows []coverage.EventView
			for _, e := range events {
				rows = append(rows, e.View())
			}
			return list(a, rows, "No events.", []string{"ID", "BEGAN", "WATCHES", "OUTLETS", "FIRST IN", "TITLE"}, func(e coverage.EventView) []string {
				return []string{e.ID, s.clock(&e.Began), strings.Join(e.Watches, ", "), fmt.Sprint(e.Outlets), e.FirstOutletName, e.Title}
			})
		}))
	cmd.Flags().StringVar(&flags.choice.Watch, "watch", "", "only the watch of this `name`")
	customerFlag(cmd, &flags.choice.Customer, "only this `customer`'s")
	cmd.Flags().StringVar(&flags.choice.Kind, "kind", "", "only from outlets of this `kind`: national, local, trade or agency")
	cmd.Flags().StringVar(&flags.since, "since", "", "first seen since this date, `time` or duration ago")
	cmd.Flags().StringVar(&flags.until, "until", "", "first seen until this date (included), `time` or duration ago")
	cmd.Flags().IntVar(&flags.choice.Limit, "limit", tableRows, "only the latest `N`")
	return cmd
}

func eventShowCommand(a *app) *cobra.Command {
	return command("show ID", "Show an event's articles in the order in which they appeared", "medya event show 9107551d815c2d57",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			timeline, err := s.service.Coverage.Timeline(ctx, args[0])
			if err != nil {
				return err
			} else if len(timeline.Earliest) < timeline.Articles {
				defer s.note("These are the first %d of %d.", len(timeline.Earliest), timeline.Articles)
			}
			return list(a, timeline.Leading(), "", []string{"MENTION", "APPEARED", "OUTLET", "TITLE", "LINK"}, func(m coverage.Mention) []string {
				return []string{m.ID, s.clock(&m.Appeared), m.OutletLabel(), m.Title, m.Link}
			})
		}))
}

type eventID struct {
	Event string `json:"event"`
	Undo  int64  `json:"undo"`
}

func eventMergeCommand(a *app) *cobra.Command {
	return command("merge ID ID...", "Make one event of several of a customer, for later reports too", "medya event merge 9107551d815c2d57 4be0c2a1f37d9e06",
		a.connected(func(ctx context.Context, s *session, ids []string) error {
			merged, err := s.service.Coverage.MergeEvents(ctx, ids)
			if err != nil {
				return err
			}
			return s.report(eventID{merged.Event, merged.Undo}, "They are now the event %s. `medya event undo %d` parts them again.", merged.Event, merged.Undo)
		}))
}

func eventDetachCommand(a *app) *cobra.Command {
	return command("detach ID", "Take an article, named by its ID or a mention's, out of its event, into one of its own", "medya event detach 9107551d815c2d57",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			detached, err := s.service.Coverage.Detach(ctx, args[0])
			if err != nil {
				return err
			}
			return s.report(eventID{detached.Event, detached.Undo},
				"The article is now the event %s. `medya event undo %d` puts it back.", detached.Event, detached.Undo)
		}))
}

func eventUndoCommand(a *app) *cobra.Command {
	return command("undo NUMBER", "Undo a merge or a detach, by the number that it printed", "medya event undo 1798778402065122",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			undo, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return fmt.Errorf("%q is not the number that a merge or a detach prints", args[0])
			} else if err := s.service.Coverage.UndoCorrection(ctx, undo); err != nil {
				return err
			}
			return s.report(struct {
				Undone int64 `json:"undone"`
			}{undo}, "It is undone.")
		}))
}
