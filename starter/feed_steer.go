package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/temporal"
	"medya/worker"
)

// fewFeeds is the most feeds whose workflows a command waits for. More are only signalled.
const fewFeeds = 10

// steer changes the feeds' settings, records that, and tells their workflows.
func (s *session) steer(ctx context.Context, feeds []model.Feed, change model.Change, edit func(*model.Feed)) error {
	var changes []model.Change
	for i := range feeds {
		edit(&feeds[i])
		change.Subject = feeds[i].URL
		changes = append(changes, change)
	}
	if len(feeds) == 0 {
		s.note("There is no such feed, so nothing was changed.")
		return nil
	}
	if err := errors.Join(s.store.SaveFeeds(ctx, feeds...), s.store.RecordChanges(ctx, changes...)); err != nil {
		return err
	}
	if err := s.tell(ctx, feeds); err != nil {
		return err
	}
	if feeds[0].Removed {
		for _, f := range feeds {
			if err := s.report(removal{f.URL, true}, "Removed %s. Its mentions are kept.", f.URL); err != nil {
				return err
			}
		}
		return nil
	}
	return s.reportFeeds(ctx, feeds)
}

func (s *session) reportFeeds(ctx context.Context, feeds []model.Feed) error {
	var ids []uint64
	for _, f := range feeds {
		ids = append(ids, f.ID)
	}
	views, err := s.store.FeedViews(ctx, model.FeedFilter{IDs: ids})
	for _, view := range views {
		err = errors.Join(err, s.report(view, "%s: %s, %s", view.URL, view.State, view.Reason))
	}
	return err
}

type removal struct {
	URL     string `json:"url"`
	Removed bool   `json:"removed"`
}

func (s *session) tell(ctx context.Context, feeds []model.Feed) error {
	bar := s.progress(len(feeds), "Telling the feeds' workflows")
	for _, f := range feeds {
		var err error
		if len(feeds) <= fewFeeds {
			err = s.await(ctx, "Waiting for the feed's workflow", func(ctx context.Context) error {
				_, err := s.temporal.AskFeed(ctx, f.Workflow(), false)
				return err
			})
		}
		if len(feeds) > fewFeeds || errors.Is(err, errNoWorker) {
			err = s.temporal.SignalFeed(ctx, f.Workflow(), temporal.SignalRefresh)
		}
		if err != nil {
			return fmt.Errorf("the change is saved, but the workflow of %s has not taken it up: %w", f.URL, err)
		}
		_ = bar.Add(1)
	}
	return nil
}

// pickFeeds finds the feeds at the addresses, or else those that the filter picks.
func (s *session) pickFeeds(ctx context.Context, addresses []string, filter model.FeedFilter) ([]model.Feed, error) {
	if filtered := filter.Tag != "" || filter.State != ""; filtered == (len(addresses) > 0) {
		return nil, errors.New("name the feeds either by their addresses or with a flag; --help has examples")
	} else if filtered {
		return s.store.Feeds(ctx, filter)
	}
	var feeds []model.Feed
	for _, typed := range addresses {
		f, err := s.findFeed(ctx, typed)
		if err != nil {
			return nil, err
		}
		feeds = append(feeds, f)
	}
	return feeds, nil
}

// steering makes a command that edits the feeds that it is given by address or by tag.
func (a *app) steering(verb, short, example string, filter *model.FeedFilter, prepare func() (edit func(*model.Feed), detail string, err error)) *cobra.Command {
	change := model.Change{Action: "feed " + verb}
	cmd := command(verb+" [URL...]", short, example, a.connected(func(ctx context.Context, s *session, args []string) error {
		edit, detail, err := prepare()
		if err != nil {
			return err
		}
		feeds, err := s.pickFeeds(ctx, args, *filter)
		if err != nil {
			return err
		}
		change.Detail = detail
		return s.steer(ctx, feeds, change, edit)
	}))
	cmd.Flags().StringVar(&filter.Tag, "tag", "", "every feed with this `tag`")
	reasonFlag(cmd, &change.Reason)
	return cmd
}

func (a *app) feedPauseCommand() *cobra.Command {
	return a.steering("pause", "Stop polling feeds until they are resumed", "medya feed pause "+exampleFeed, new(model.FeedFilter),
		func() (func(*model.Feed), string, error) { return func(f *model.Feed) { f.Paused = true }, "", nil })
}

func (a *app) feedResumeCommand() *cobra.Command {
	var filter model.FeedFilter
	var stopped bool
	cmd := a.steering("resume", "Poll paused, stopped or disallowed feeds again, starting now", "medya feed resume "+exampleFeed+"\nmedya feed resume --stopped", &filter,
		func() (func(*model.Feed), string, error) {
			if stopped {
				filter.State = string(model.Stopped)
			}
			return func(f *model.Feed) { f.Paused, f.ResumedAt = false, time.Now() }, "", nil
		})
	cmd.Flags().BoolVar(&stopped, "stopped", false, "every stopped feed")
	return cmd
}

func (a *app) feedBoostCommand() *cobra.Command {
	var typed string
	cmd := a.steering("boost", "Poll feeds at the shortest interval for some hours", "medya feed boost --tag izmir --for 12h\nmedya feed boost "+exampleFeed+" --for 0",
		new(model.FeedFilter), func() (func(*model.Feed), string, error) {
			span, err := parseSpan(typed)
			if span > 7*24*time.Hour {
				err = errors.New("a boost lasts at most 7d")
			}
			return func(f *model.Feed) { f.BoostUntil = time.Now().Add(span) }, typed, err
		})
	cmd.Flags().StringVar(&typed, "for", "6h", "the boost's `duration`; 0 ends one")
	return cmd
}

func (a *app) feedSetCommand() *cobra.Command {
	var to model.Feed
	var cmd *cobra.Command
	cmd = a.steering("set", "Override what a publisher labels wrongly, or set a feed's schedule, name and tags",
		"medya feed set "+exampleFeed+" --charset windows-1254\nmedya feed set "+exampleFeed+" --timezone Europe/Istanbul\nmedya feed set "+exampleFeed+" --charset ''",
		new(model.FeedFilter), func() (func(*model.Feed), string, error) { return settingsEdit(to, cmd.Flags().Changed) })
	scheduleFlag(cmd, &to.Schedule)
	cmd.Flags().StringVar(&to.Charset, "charset", "", "read the feed in this `charset`; empty follows the feed")
	cmd.Flags().StringVar(&to.Timezone, "timezone", "", "read its dates in this `zone`, whatever zone they state; empty follows the feed")
	cmd.Flags().StringVar(&to.Name, "name", "", "the outlet's `name`")
	cmd.Flags().StringSliceVar(&to.Tags, "tags", nil, "the feed's `tags`, which replace its present ones")
	for _, name := range []string{"timezone", "schedule"} {
		cmd.Flags().Lookup(name).Annotations = map[string][]string{commandLineOnly: {"true"}}
	}
	return cmd
}

func settingsEdit(to model.Feed, given func(flag string) bool) (edit func(*model.Feed), detail string, err error) {
	if to.Charset != "" && feed.CharsetName(to.Charset) == feed.UnknownCharset {
		return nil, "", fmt.Errorf("%q is not a charset such as utf-8 or windows-1254", to.Charset)
	}
	if _, err := worker.Zone(to.Timezone); err != nil && to.Timezone != "" {
		return nil, "", err
	}
	var edits []func(*model.Feed)
	add := func(flag string, value any, edit func(*model.Feed)) {
		if given(flag) {
			edits, detail = append(edits, edit), fmt.Sprintf("%s--%s %q ", detail, flag, value)
		}
	}
	add("schedule", to.Schedule, func(f *model.Feed) { f.Schedule = to.Schedule })
	add("charset", to.Charset, func(f *model.Feed) { f.Charset = to.Charset })
	add("timezone", to.Timezone, func(f *model.Feed) { f.Timezone = to.Timezone })
	add("name", to.Name, func(f *model.Feed) { f.Name = to.Name })
	add("tags", to.Tags, func(f *model.Feed) { f.Tags = model.Tags(to.Tags) })
	if edits == nil {
		return nil, "", errors.New("there is nothing to set: give --name, --tags, --schedule, --charset or --timezone (--tag only picks feeds)")
	}
	return func(f *model.Feed) {
		for _, edit := range edits {
			edit(f)
		}
	}, detail, nil
}

func (a *app) feedRemoveCommand() *cobra.Command {
	change := model.Change{Action: "feed remove"}
	cmd := command("remove URL...", "Stop reading feeds, or discovering from home pages, and keep their mentions", "medya feed remove "+exampleFeed,
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			for _, typed := range args {
				err = errors.Join(err, s.remove(ctx, typed, change))
			}
			return err
		}))
	reasonFlag(cmd, &change.Reason)
	cmd.Flags().BoolP("yes", "y", false, "accepted for scripts; removing a feed destroys no data, so nothing is asked")
	return cmd
}

func (s *session) remove(ctx context.Context, typed string, change model.Change) error {
	u, err := address.Parse(typed)
	if err != nil {
		return err
	}
	wasHomePage, err := s.store.RemoveHomePage(ctx, u.String())
	if err != nil {
		return err
	}
	f, err := s.findFeed(ctx, typed)
	if wasHomePage && errors.Is(err, model.ErrNotFound) {
		change.Subject = u.String()
		return cmp.Or(s.store.RecordChanges(ctx, change), s.report(removal{u.String(), true}, "No more feeds are discovered from %s. Those found so far stay.", u))
	} else if err != nil {
		return err
	}
	return s.steer(ctx, []model.Feed{f}, change, func(f *model.Feed) { f.Removed = true })
}

func (a *app) feedMoveCommand() *cobra.Command {
	change := model.Change{Action: "feed move"}
	cmd := command("move URL NEW-URL", "Read a feed at another address, keeping its items and history",
		"medya feed move gazete.example/rss gazete.example/feed --reason 'the owner wrote'",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			f, err := s.findFeed(ctx, args[0])
			if err != nil {
				return err
			}
			target, err := address.Parse(args[1])
			if err != nil {
				return err
			}
			if other, err := s.store.FeedByURL(ctx, target.String()); err == nil && other.ID != f.ID {
				return fmt.Errorf("%s is already read as a feed of its own: remove one of the two", target)
			} else if err != nil && !errors.Is(err, model.ErrNotFound) {
				return err
			}
			if former, err := url.Parse(f.URL); err == nil && address.Source(former) == f.Source {
				f.Source = address.Source(target)
			}
			change.Detail, f.URL = "from "+f.URL, target.String()
			if err := s.store.MoveFeeds(ctx, f); err != nil {
				return err
			}
			return s.steer(ctx, []model.Feed{f}, change, func(f *model.Feed) { f.ResumedAt = time.Now() })
		}))
	reasonFlag(cmd, &change.Reason)
	return cmd
}
