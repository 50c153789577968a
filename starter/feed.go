package starter

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/crawl/schedule"
	"medya/internal/source"
	"medya/internal/words"
)

const exampleFeed = "https://www.trthaber.com/sondakika.rss"

func feedCommand(a *app) *cobra.Command {
	return group("feed", "Add, inspect and steer feeds",
		feedAddCommand(a), feedListCommand(a), feedShowCommand(a), feedPollCommand(a),
		feedPauseCommand(a), feedResumeCommand(a), feedRemoveCommand(a), feedSetCommand(a), feedMoveCommand(a), feedBoostCommand(a),
		feedImportCommand(a), feedExportCommand(a))
}

func feedAddCommand(a *app) *cobra.Command {
	var labels source.Labels
	cmd := command("add URL...", "Add a feed, a news sitemap or a site's home page, and wait for the first poll",
		"medya feed add "+exampleFeed+"\nmedya feed add birgun.net --name BirGün --tag ulusal",
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			for _, typed := range args {
				err = errors.Join(err, s.addAddress(ctx, typed, labels))
			}
			return err
		}))
	cmd.Flags().StringVar(&labels.Name, "name", "", "the outlet's `name`")
	cmd.Flags().StringSliceVar(&labels.Tags, "tag", nil, "a `tag`, such as a city; may be repeated")
	scheduleFlag(cmd, &labels.Schedule)
	return cmd
}

func scheduleFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().Var(choice(name, schedule.News, schedule.Audience), "schedule", "the schedule, if not the workers' default")
}

// pollReport is a feed with the poll that a command waited for.
type pollReport struct {
	source.FeedView
	Outcome string `json:"outcome"`
	Status  uint16 `json:"status"`
	New     uint32 `json:"new"`
	Updated uint32 `json:"updated"`
	Removed uint32 `json:"removed"`
}

func reportOf(f source.PolledFeed) pollReport {
	return pollReport{f.FeedView, f.Poll.Outcome, f.Poll.Status, f.Poll.New, f.Poll.Updated, f.Poll.Removed}
}

func (s *session) addAddress(ctx context.Context, typed string, labels source.Labels) error {
	added, err := s.service.Sources.AddFeed(ctx, typed, labels)
	notePassedOver(s.app, words.AllInEnglish(added.PassedOver))
	for _, f := range added.Feeds {
		if f.Poll == nil {
			err = errors.Join(err, s.report(f.FeedView, "%s was already added: %s, %s", f.URL, f.State, f.Reason))
			continue
		}
		for _, warning := range f.Warnings {
			s.note("Warning: %s", warning)
		}
		err = errors.Join(err, s.report(reportOf(f), "Added %s: %s, %s", f.URL, plural(int(f.Poll.New), "new item"), f.Reason))
	}
	return err
}

func feedListCommand(a *app) *cobra.Command {
	var filter source.FeedFilter
	cmd := command("list", "List the feeds", "medya feed list\nmedya feed list --state stopped",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			feeds, err := s.service.Sources.Feeds(ctx, filter)
			if err != nil {
				return err
			}
			return list(a, feeds, "No feeds. `medya feed add URL` adds one.", []string{"URL", "STATE", "FAILURES", "NEXT POLL", "INTERVAL"},
				func(f source.FeedView) []string {
					return []string{f.URL, f.State, fmt.Sprint(f.Failures), s.clock(f.NextPoll), f.Reason.String()}
				})
		}))
	cmd.Flags().StringVar(&filter.Tag, "tag", "", "only feeds with this `tag`")
	cmd.Flags().Var(choice(&filter.State, "active", "backoff", "stopped", "paused", "disallowed", "blocked", "idle"), "state", "only feeds in this state")
	return cmd
}

func feedShowCommand(a *app) *cobra.Command {
	return command("show URL", "Show a feed's interval and its cause, its warnings, and the last 48 hours of polls", "medya feed show "+exampleFeed,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			f, err := s.service.Sources.Feed(ctx, args[0])
			if err != nil {
				return err
			}
			health, polls, err := s.service.Sources.FeedHealth(ctx, f.ID)
			if err != nil {
				return err
			}
			view := health.FeedView
			if a.json {
				return a.printJSON(struct {
					source.FeedView
					Schedule string        `json:"schedule"`
					Charset  string        `json:"charset"`
					Timezone string        `json:"timezone"`
					Polls    []source.Poll `json:"polls"`
				}{view, f.Schedule, f.Charset, f.Timezone, append([]source.Poll{}, polls...)})
			}
			return s.describeFeed(f, view, polls)
		}))
}

func (s *session) describeFeed(f source.Feed, view source.FeedView, polls []source.Poll) error {
	t := s.table()
	t.field("Feed", view.URL)
	t.field("Name", view.Name)
	t.field("Tags", strings.Join(view.Tags, ", "))
	t.field("State", view.State)
	t.field("Interval", view.Reason.String())
	t.field("Next poll", s.clock(view.NextPoll))
	t.field("Last item", s.clock(view.LastItem))
	t.field("Failures", fmt.Sprint(view.Failures))
	t.field("Error", view.Error.String())
	t.field("Warning", words.AllInEnglish(view.Warnings)...)
	t.field("Schedule", f.Schedule)
	t.field("Charset", f.Charset)
	t.field("Time zone", f.Timezone)
	t.field("Workflow", view.WorkflowID)
	t.row()
	if err := t.Flush(); err != nil {
		return err
	}
	return list(s.app, polls, "No polls in the last 48 hours.", []string{"POLLED", "OUTCOME", "STATUS", "NEW", "BYTES", "MS", "NOTE"},
		func(p source.Poll) []string {
			if p.PossibleGap {
				p.Error = words.Verbatim("every item was new: some may have been missed")
			}
			return []string{s.clock(&p.At), p.Outcome, fmt.Sprint(p.Status), fmt.Sprint(p.New), fmt.Sprint(p.Bytes), fmt.Sprint(p.DurationMS), p.Error.String()}
		})
}

func feedPollCommand(a *app) *cobra.Command {
	return command("poll URL", "Poll a feed once, now, and report the result", "medya feed poll "+exampleFeed,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			f, err := s.service.Sources.PollFeed(ctx, args[0])
			if err != nil {
				return err
			}
			p := f.Poll
			err = s.report(reportOf(f), "%s (HTTP %d): %d new, %d updated, %d removed", p.Outcome, p.Status, p.New, p.Updated, p.Removed)
			if err == nil && p.Outcome == source.Failed {
				return fmt.Errorf("the poll failed: %s", p.Error)
			}
			return err
		}))
}
