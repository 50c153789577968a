package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/crawl/schedule"
	"medya/internal/model"
	"medya/internal/model/address"
)

const exampleFeed = "https://www.trthaber.com/sondakika.rss"

func (a *app) feedCommand() *cobra.Command {
	return group("feed", "Add, inspect and steer feeds",
		a.feedAddCommand(), a.feedListCommand(), a.feedShowCommand(), a.feedPollCommand(),
		a.feedPauseCommand(), a.feedResumeCommand(), a.feedRemoveCommand(), a.feedSetCommand(), a.feedMoveCommand(), a.feedBoostCommand(),
		a.feedImportCommand(), a.feedExportCommand())
}

func (s *session) findFeed(ctx context.Context, typed string) (model.Feed, error) {
	u, err := address.Parse(typed)
	if err != nil {
		return model.Feed{}, err
	}
	f, err := s.store.FeedByURL(ctx, u.String())
	if errors.Is(err, model.ErrNotFound) {
		err = fmt.Errorf("the feed %s was %w: `medya feed list` shows the feeds", u, err)
	}
	return f, err
}

func (a *app) feedAddCommand() *cobra.Command {
	var survey model.DiscoveryRequest
	cmd := command("add URL...", "Add a feed, a news sitemap or a site's home page, and wait for the first poll",
		"medya feed add "+exampleFeed+"\nmedya feed add birgun.net --name BirGün --tag ulusal",
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			survey.Tags = model.Tags(survey.Tags)
			for _, typed := range args {
				err = errors.Join(err, s.addAddress(ctx, typed, survey))
			}
			return err
		}))
	cmd.Flags().StringVar(&survey.Name, "name", "", "the outlet's `name`")
	cmd.Flags().StringSliceVar(&survey.Tags, "tag", nil, "a `tag`, such as a city; may be repeated")
	scheduleFlag(cmd, &survey.Schedule)
	return cmd
}

func scheduleFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().Var(choice(name, schedule.News, schedule.Audience), "schedule", "the schedule, if not the workers' default")
}

// pollReport is a feed with the poll that a command waited for.
type pollReport struct {
	model.FeedView
	Outcome string `json:"outcome"`
	Status  uint16 `json:"status"`
	New     uint32 `json:"new"`
	Updated uint32 `json:"updated"`
	Removed uint32 `json:"removed"`
}

func reportOf(view model.FeedView, p model.Poll) pollReport {
	return pollReport{view, p.Outcome, p.Status, p.New, p.Updated, p.Removed}
}

func (s *session) addAddress(ctx context.Context, typed string, survey model.DiscoveryRequest) error {
	u, err := address.Parse(typed)
	if err != nil {
		return err
	}
	if known, err := s.store.FeedByURL(ctx, u.String()); err == nil {
		return s.reportKnown(ctx, known.ID)
	} else if !errors.Is(err, model.ErrNotFound) {
		return err
	}
	survey.Source, survey.Address = address.Source(u), u.String()
	report, err := s.survey(ctx, survey)
	if err != nil {
		return fmt.Errorf("%s: %w", u, err)
	} else if len(report.Discovery.Found) == 0 {
		return fmt.Errorf("%s was not added: %s", u, report.Discovery.Summary)
	}
	for _, known := range report.Known {
		err = errors.Join(err, s.reportKnown(ctx, known.FeedID))
	}
	for _, started := range report.Started {
		err = errors.Join(err, s.reportFirstPoll(ctx, started.FeedID, report.Discovery.At))
	}
	return err
}

func (s *session) survey(ctx context.Context, survey model.DiscoveryRequest) (report model.DiscoveryResult, err error) {
	err = s.await(ctx, "Looking for feeds on "+survey.Source+", with a pause between requests", func(ctx context.Context) error {
		report, err = s.temporal.Survey(ctx, survey)
		return err
	})
	for _, passed := range report.Discovery.PassedOver {
		s.note("Passed over %s", passed)
	}
	return report, err
}

func (s *session) reportKnown(ctx context.Context, id uint64) error {
	view, err := s.store.FeedView(ctx, id)
	if err != nil {
		return err
	}
	return s.report(view, "%s was already added: %s, %s", view.URL, view.State, view.Reason)
}

func (s *session) reportFirstPoll(ctx context.Context, id uint64, since time.Time) error {
	var view model.FeedView
	err := s.await(ctx, "Waiting for the first poll", func(ctx context.Context) (err error) {
		for {
			view, err = s.store.FeedView(ctx, id)
			state := model.FeedState(view.State) // a feed that is added again is still "removed" at first
			polled := view.LastPoll != nil && !view.LastPoll.Before(since)
			putOff := view.NextPoll != nil && time.Until(*view.NextPoll) > time.Minute
			if err != nil || polled || putOff || !state.Polled() && state != model.Removed {
				return err
			}
			time.Sleep(100 * time.Millisecond)
		}
	})
	if err != nil {
		return err
	}
	polls, err := s.store.Polls(ctx, id, since)
	if err != nil || len(polls) == 0 {
		return cmp.Or(err, s.reportKnown(ctx, id))
	}
	first := polls[len(polls)-1]
	for _, warning := range view.Warnings {
		s.note("Warning: %s", warning)
	}
	return s.report(reportOf(view, first), "Added %s: %s, %s", view.URL, plural(int(first.New), "new item"), view.Reason)
}

func (a *app) feedListCommand() *cobra.Command {
	var filter model.FeedFilter
	cmd := command("list", "List the feeds", "medya feed list\nmedya feed list --state stopped",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			feeds, err := s.store.FeedViews(ctx, filter)
			if err != nil {
				return err
			}
			return list(a, feeds, "No feeds. `medya feed add URL` adds one.", []string{"URL", "STATE", "FAILURES", "NEXT POLL", "INTERVAL"},
				func(f model.FeedView) []string {
					return []string{f.URL, f.State, fmt.Sprint(f.Failures), s.clock(f.NextPoll), f.Reason}
				})
		}))
	cmd.Flags().StringVar(&filter.Tag, "tag", "", "only feeds with this `tag`")
	cmd.Flags().Var(choice(&filter.State, "active", "backoff", "stopped", "paused", "disallowed", "blocked", "idle"), "state", "only feeds in this state")
	return cmd
}

func (a *app) feedShowCommand() *cobra.Command {
	return command("show URL", "Show a feed's interval and its cause, its warnings, and the last 48 hours of polls", "medya feed show "+exampleFeed,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			f, err := s.findFeed(ctx, args[0])
			if err != nil {
				return err
			}
			view, err := s.store.FeedView(ctx, f.ID)
			if err != nil {
				return err
			}
			polls, err := s.store.Polls(ctx, f.ID, time.Now().Add(-48*time.Hour))
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(struct {
					model.FeedView
					Schedule string       `json:"schedule"`
					Charset  string       `json:"charset"`
					Timezone string       `json:"timezone"`
					Polls    []model.Poll `json:"polls"`
				}{view, f.Schedule, f.Charset, f.Timezone, append([]model.Poll{}, polls...)})
			}
			return s.describeFeed(f, view, polls)
		}))
}

func (s *session) describeFeed(f model.Feed, view model.FeedView, polls []model.Poll) error {
	t := s.table()
	t.field("Feed", view.URL)
	t.field("Name", view.Name)
	t.field("Tags", strings.Join(view.Tags, ", "))
	t.field("State", view.State)
	t.field("Interval", view.Reason)
	t.field("Next poll", s.clock(view.NextPoll))
	t.field("Last item", s.clock(view.LastItem))
	t.field("Failures", fmt.Sprint(view.Failures))
	t.field("Error", view.Error)
	t.field("Warning", view.Warnings...)
	t.field("Schedule", f.Schedule)
	t.field("Charset", f.Charset)
	t.field("Time zone", f.Timezone)
	t.field("Workflow", view.WorkflowID)
	t.row()
	if err := t.Flush(); err != nil {
		return err
	}
	return list(s.app, polls, "No polls in the last 48 hours.", []string{"POLLED", "OUTCOME", "STATUS", "NEW", "BYTES", "MS", "NOTE"}, func(p model.Poll) []string {
		if p.PossibleGap {
			p.Error = "every item was new: some may have been missed"
		}
		return []string{s.clock(&p.At), p.Outcome, fmt.Sprint(p.Status), fmt.Sprint(p.New), fmt.Sprint(p.Bytes), fmt.Sprint(p.DurationMS), p.Error}
	})
}

func (a *app) feedPollCommand() *cobra.Command {
	return command("poll URL", "Poll a feed once, now, and report the result", "medya feed poll "+exampleFeed,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			f, err := s.findFeed(ctx, args[0])
			if err != nil {
				return err
			}
			var step model.Step
			err = s.await(ctx, "Waiting for the server's turn and its answer", func(ctx context.Context) error {
				step, err = s.temporal.AskFeed(ctx, f.Workflow(), true)
				return err
			})
			if err != nil {
				return err
			} else if step.Poll == nil {
				return fmt.Errorf("%s was not polled: %s", f.URL, cmp.Or(step.Skipped, "the feed is "+string(step.Plan.State)))
			}
			view, err := s.store.FeedView(ctx, f.ID)
			if err != nil {
				return err
			}
			p := model.Poll(*step.Poll)
			if err := s.report(reportOf(view, p), "%s (HTTP %d): %d new, %d updated, %d removed", p.Outcome, p.Status, p.New, p.Updated, p.Removed); err != nil || p.Outcome != model.Failed {
				return err
			}
			return fmt.Errorf("the poll failed: %s", p.Error)
		}))
}
