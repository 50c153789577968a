package starter

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/source"
)

// feedsEdit is the call to the service that a command makes for the feeds that it is given.
type feedsEdit func(ctx context.Context, s *session, choice source.FeedChoice, reason string) ([]source.FeedState, error)

// editingFeeds makes a command that edits the feeds that it is given by address or by tag.
func editingFeeds(a *app, verb, short, example string, edit feedsEdit) *cobra.Command {
	var tag, reason string
	cmd := command(verb+" [URL...]", short, example, a.connected(func(ctx context.Context, s *session, args []string) error {
		return s.reportFeeds(edit(ctx, s, source.FeedChoice{URLs: args, Tag: tag}, reason))
	}))
	cmd.Flags().StringVar(&tag, "tag", "", "every feed with this `tag`")
	reasonFlag(cmd, &reason)
	return cmd
}

// reportFeeds prints the result of an edit.
func (s *session) reportFeeds(feeds []source.FeedState, err error) error {
	if err == nil && len(feeds) == 0 {
		s.note("There is no such feed, so nothing was changed.")
	}
	for _, f := range feeds {
		more := ""
		if !f.BoostUntil.IsZero() {
			more += "; boosted until " + s.clock(&f.BoostUntil)
		}
		if len(f.Tags) > 0 {
			more += "; tags: " + strings.Join(f.Tags, ", ")
		}
		err = errors.Join(err, s.report(f, "%s: %s, %s%s", f.URL, f.State, f.Reason, more))
	}
	return err
}

func feedPauseCommand(a *app) *cobra.Command {
	return editingFeeds(a, "pause", "Stop polling feeds until they are resumed", "medya feed pause "+exampleFeed,
		func(ctx context.Context, s *session, choice source.FeedChoice, reason string) ([]source.FeedState, error) {
			return s.service.Sources.PauseFeeds(ctx, choice, reason)
		})
}

func feedResumeCommand(a *app) *cobra.Command {
	var stopped bool
	cmd := editingFeeds(a, "resume", "Poll paused, stopped or disallowed feeds again, starting now",
		"medya feed resume "+exampleFeed+"\nmedya feed resume --stopped",
		func(ctx context.Context, s *session, choice source.FeedChoice, reason string) ([]source.FeedState, error) {
			choice.Stopped = stopped
			return s.service.Sources.ResumeFeeds(ctx, choice, reason)
		})
	cmd.Flags().BoolVar(&stopped, "stopped", false, "every stopped feed")
	return cmd
}

func feedBoostCommand(a *app) *cobra.Command {
	var typed string
	cmd := editingFeeds(a, "boost", "Poll feeds at the shortest interval for some hours",
		"medya feed boost --tag izmir --for 12h\nmedya feed boost "+exampleFeed+" --for 0",
		func(ctx context.Context, s *session, choice source.FeedChoice, reason string) ([]source.FeedState, error) {
			span, err := parseSpan(typed)
			if err != nil {
				return nil, err
			}
			return s.service.Sources.BoostFeeds(ctx, choice, span, reason)
		})
	cmd.Flags().StringVar(&typed, "for", "6h", "the boost's `duration`; 0 ends one")
	return cmd
}

func feedSetCommand(a *app) *cobra.Command {
	var to source.Feed
	var edit source.FeedEdit
	var cmd *cobra.Command
	cmd = editingFeeds(a, "set", "Override what a publisher labels wrongly, or set a feed's schedule, name and tags",
		"medya feed set "+exampleFeed+" --add-tag ulusal\nmedya feed set --tag izmir --add-tag ege\n"+
			"medya feed set "+exampleFeed+" --charset windows-1254\nmedya feed set "+exampleFeed+" --timezone Europe/Istanbul",
		func(ctx context.Context, s *session, choice source.FeedChoice, reason string) ([]source.FeedState, error) {
			edit.Name, edit.Schedule, edit.Tags = ifGiven(cmd, "name", to.Name), ifGiven(cmd, "schedule", to.Schedule), ifGiven(cmd, "tags", to.Tags)
			edit.Charset, edit.Timezone = ifGiven(cmd, "charset", to.Charset), ifGiven(cmd, "timezone", to.Timezone)
			return s.service.Sources.SetFeeds(ctx, choice, edit, reason)
		})
	scheduleFlag(cmd, &to.Schedule)
	cmd.Flags().StringVar(&to.Charset, "charset", "", "read the feed in this `charset`; empty follows the feed")
	cmd.Flags().StringVar(&to.Timezone, "timezone", "", "read its dates in this `zone`, whatever zone they state; empty follows the feed")
	cmd.Flags().StringVar(&to.Name, "name", "", "the feed's `name`")
	cmd.Flags().StringSliceVar(&to.Tags, "tags", nil, "the feed's `tags`, which replace its present ones")
	cmd.Flags().StringSliceVar(&edit.AddTags, "add-tag", nil, "a `tag` to add; may be repeated")
	cmd.Flags().StringSliceVar(&edit.RemoveTags, "remove-tag", nil, "a `tag` to remove; may be repeated")
	notFromEnvironment(cmd, "timezone", "schedule")
	exclusive(cmd, "tags", "add-tag")
	exclusive(cmd, "tags", "remove-tag")
	return cmd
}

func feedRemoveCommand(a *app) *cobra.Command {
	var reason string
	cmd := command("remove URL...", "Stop reading feeds, or discovering from home pages, and keep their mentions", "medya feed remove "+exampleFeed,
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			for _, typed := range args {
				err = errors.Join(err, s.removeFeed(ctx, typed, reason))
			}
			return err
		}))
	reasonFlag(cmd, &reason)
	cmd.Flags().BoolP("yes", "y", false, "accepted for scripts; removing a feed destroys no data, so nothing is asked")
	return cmd
}

func (s *session) removeFeed(ctx context.Context, typed, reason string) error {
	removal, err := s.service.Sources.RemoveFeed(ctx, typed, reason)
	if err != nil {
		return err
	}
	result := struct {
		URL     string `json:"url"`
		Removed bool   `json:"removed"`
	}{removal.URL, true}
	if removal.OnlyHomePage {
		return s.report(result, "No more feeds are discovered from %s. Those found so far stay.", removal.URL)
	}
	return s.report(result, "Removed %s. Its mentions are kept.", removal.URL)
}

func feedMoveCommand(a *app) *cobra.Command {
	var reason string
	cmd := command("move URL NEW-URL", "Read a feed at another address, keeping its items and history",
		"medya feed move gazete.example/rss gazete.example/feed --reason 'the owner wrote'",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			return s.reportFeeds(s.service.Sources.MoveFeed(ctx, args[0], args[1], reason))
		}))
	reasonFlag(cmd, &reason)
	return cmd
}
