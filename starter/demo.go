package starter

import (
	"context"
	"net/url"
	"time"

	"github.com/spf13/pflag"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/simulator"
	"medya/internal/temporal"
	"medya/worker"
)

// quickenForDemo makes the real rules run at a pace that can be watched.
func quickenForDemo(settings *worker.Settings, flags *pflag.FlagSet) {
	settings.Fetch.AllowPrivate = true
	for flag, quick := range map[string]string{"min-interval": "10s", "max-interval": "1m", "server-gap": "100ms"} {
		if !flags.Changed(flag) {
			_ = flags.Set(flag, quick) // these are valid durations
		}
	}
}

func (s *session) runDemo(ctx context.Context) error {
	outlets, err := simulator.StartDemo(ctx)
	if err != nil {
		return err
	}
	var watches []model.Watch
	for _, w := range simulator.DemoWatches {
		watches = append(watches, model.Watch{Customer: w.Customer, Name: w.Name, Query: w.Query})
	}
	if _, err := s.book().Save(ctx, watches, false); err != nil {
		return err
	}
	var feeds []model.Feed
	for _, outlet := range outlets {
		u, err := url.Parse(outlet.URL)
		if err != nil {
			return err
		}
		f := model.NewFeed(u, address.Source(u), time.Now())
		f.Name, f.Tags = outlet.Name, outlet.Tags
		feeds = append(feeds, f)
	}
	if err := s.store.AddFeeds(ctx, feeds...); err != nil {
		return err
	}
	if err := s.temporal.Wake(ctx, temporal.RosterWorkflow); err != nil {
		return err
	}
	if err := s.announce(); err != nil {
		return err
	}
	s.note("The demo reads %d invented outlets, one failing and one slow. Mentions follow; Ctrl-C stops.", len(outlets))
	return s.follow(ctx, model.MentionFilter{})
}
