package store

import (
	"testing"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
)

func TestAStatusThatWaitsIsSeenAtOnceAndOutlastsAFailedInsert(t *testing.T) {
	s, ctx := readyStore(t), t.Context()
	u, err := address.Parse("https://gazete.example/rss")
	must(t, err)
	feed := model.NewFeed(u, address.Source(u), time.Now())
	must(t, s.AddFeeds(ctx, feed))
	status := &model.FeedStatus{ID: feed.ID, State: string(model.Active), Title: "waiting"}
	poll := &model.Poll{FeedID: feed.ID, At: time.Now(), Outcome: model.Unchanged}

	must(t, s.conn.Exec(ctx, "ALTER TABLE medya_data.feed_status ADD CONSTRAINT refused CHECK 0"))
	must(t, s.SaveStatusSoon(status, poll))
	if s.FlushStatuses() == nil {
		t.Fatal("the insert should have failed")
	}
	if _, loaded, err := s.LoadFeed(feed.ID); err != nil || loaded.Title != "waiting" {
		t.Errorf("loaded %+v, %v", loaded, err)
	}
	if s.SaveStatusSoon(&model.FeedStatus{ID: feed.ID + 1}, nil) == nil {
		t.Error("statuses pile up although inserts fail")
	}

	must(t, s.conn.Exec(ctx, "ALTER TABLE medya_data.feed_status DROP CONSTRAINT refused"))
	must(t, s.FlushStatuses())
	view, err := s.FeedView(ctx, feed.ID)
	must(t, err)
	polls, err := s.Polls(ctx, feed.ID, time.Now().Add(-time.Hour))
	must(t, err)
	if view.Name != "waiting" || len(polls) != 1 {
		t.Errorf("stored the title %q and %d polls", view.Name, len(polls))
	}
}
