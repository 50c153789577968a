package source_test

import (
	"errors"
	"testing"
	"time"

	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

func sources(feeds []model.FeedWorkflow) (names []string) {
	for _, f := range feeds {
		names = append(names, f.Source)
	}
	return names
}

func TestAFeedIsUntoldUntilItsStatusHasCaughtUp(t *testing.T) {
	db := dbtest.Open(t)
	hourAgo := time.Now().Add(-time.Hour).UnixMicro()
	for source, versions := range map[string]struct{ edited, seen int64 }{
		"untold":      {hourAgo, hourAgo - 1},
		"told":        {hourAgo, hourAgo},
		"just-edited": {time.Now().UnixMicro(), hourAgo},
		"schema-1":    {hourAgo, 0},
	} {
		id := address.Hash(source)
		db.Exec("INSERT INTO medya_data.feed_settings (id, source, version) VALUES (?, ?, ?)", id, source, versions.edited)
		db.Exec("INSERT INTO medya_data.feed_status (id, settings_version) VALUES (?, ?)", id, versions.seen)
	}
	untold, err := source.ReadUntoldFeeds(t.Context(), db.DB, 10*time.Minute, 10)
	dbtest.Must(t, err)
	dbtest.Same(t, "untold feeds", sources(untold), "untold")
}

func TestAFeedIsOverdueOnlyIfItShouldHaveActed(t *testing.T) {
	db := dbtest.Open(t)
	ctx, now := t.Context(), time.Now()
	hourAgo := now.Add(-time.Hour)
	var feeds []source.Feed
	for source, c := range map[string]struct {
		feed     source.Feed
		state    model.FeedState
		nextPoll time.Time
	}{
		"late":          {state: model.Backoff, nextPoll: hourAgo},
		"within-grace":  {state: model.Active, nextPoll: now.Add(-time.Minute)},
		"paused":        {feed: source.Feed{Paused: true}, state: model.Active, nextPoll: hourAgo},
		"removed":       {feed: source.Feed{Removed: true}, state: model.Active, nextPoll: hourAgo},
		"stopped":       {feed: source.Feed{ResumedAt: now.Add(-3 * time.Hour)}, state: model.Stopped},
		"resumed":       {feed: source.Feed{ResumedAt: hourAgo}, state: model.Stopped},
		"blocked":       {state: model.Blocked},
		"unblocked":     {state: model.Blocked},
		"unfollowed":    {feed: source.Feed{Schedule: "audience"}, state: model.Idle},
		"followed":      {feed: source.Feed{Schedule: "audience"}, state: model.Idle},
		"idle-but-news": {state: model.Idle},
	} {
		c.feed.ID, c.feed.Source, c.feed.URL = address.Hash(source), source, "https://"+source+"/rss"
		feeds = append(feeds, c.feed)
		db.Exec("INSERT INTO medya_data.feed_status (id, state, next_poll, version) VALUES (?, ?, ?, ?)",
			c.feed.ID, string(c.state), time.Unix(max(c.nextPoll.Unix(), 0), 0).UTC(), now.Add(-2*time.Hour).UnixMicro())
	}
	dbtest.Must(t, errors.Join(
		source.AddFeeds(ctx, db.DB, feeds...),
		source.SaveSiteRule(ctx, db.DB, source.SiteRule{Domain: "blocked", Blocked: true}),
		customer.SaveCustomers(ctx, db.DB, customer.Customer{Name: "active", Active: true}, customer.Customer{Name: "away"}),
		customer.SaveFollows(ctx, db.DB,
			customer.Follow{CustomerID: "active", FeedID: address.Hash("followed"), Following: true},
			customer.Follow{CustomerID: "away", FeedID: address.Hash("unfollowed"), Following: true}),
	))
	overdue, err := source.ReadOverdueFeeds(ctx, db.DB, 10*time.Minute, "news", 100)
	dbtest.Must(t, err)
	dbtest.Same(t, "overdue feeds", sources(overdue), "late", "resumed", "unblocked", "followed", "idle-but-news")
}
