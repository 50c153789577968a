package source_test

import (
	"testing"
	"time"

	"medya/internal/db/dbtest"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

func TestAStatusThatWaitsIsSeenAtOnceAndOutlastsAFailedInsert(t *testing.T) {
	conn, ctx := dbtest.Open(t).DB, t.Context()
	u, err := address.Parse("https://gazete.example/rss")
	dbtest.Must(t, err)
	feed := source.NewFeed(u, address.Source(u), time.Now())
	dbtest.Must(t, source.AddFeeds(ctx, conn, feed))
	status := &source.FeedStatus{ID: feed.ID, State: string(model.Active), Title: "waiting"}
	poll := &source.Poll{FeedID: feed.ID, At: time.Now(), Outcome: source.Unchanged}

	dbtest.Must(t, conn.Exec(ctx, "ALTER TABLE medya_data.feed_status ADD CONSTRAINT refused CHECK 0"))
	dbtest.Must(t, source.SaveStatusSoon(conn, status, poll))
	if source.FlushStatuses(conn) == nil {
		t.Fatal("the insert should have failed")
	}
	if _, loaded, err := source.LoadFeed(conn, feed.ID); err != nil || loaded.Title != "waiting" {
		t.Errorf("loaded %+v, %v", loaded, err)
	}
	if source.SaveStatusSoon(conn, &source.FeedStatus{ID: feed.ID + 1}, nil) == nil {
		t.Error("statuses pile up although inserts fail")
	}

	dbtest.Must(t, conn.Exec(ctx, "ALTER TABLE medya_data.feed_status DROP CONSTRAINT refused"))
	dbtest.Must(t, source.FlushStatuses(conn))
	view, err := source.ReadFeedView(ctx, conn, feed.ID)
	dbtest.Must(t, err)
	polls, err := source.ReadPolls(ctx, conn, feed.ID, time.Now().Add(-time.Hour))
	dbtest.Must(t, err)
	if view.Name != "waiting" || len(polls) != 1 {
		t.Errorf("stored the title %q and %d polls", view.Name, len(polls))
	}
}
