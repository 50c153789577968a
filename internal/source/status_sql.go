package source

import (
	"context"
	"errors"
	"time"

	"medya/internal/db"
	"medya/internal/db/batch"
	"medya/internal/model"
)

// batches lets the polls of a process share their reads and writes.
type batches struct {
	loads     *batch.Batcher[*feedLoad]
	statuses  *batch.Batcher[statusWrite]
	unwritten unwritten
}

func batchesOf(conn *db.DB) *batches {
	return db.Shared(conn, func() *batches {
		crawling := conn.WithPool(db.Crawling)
		load := func(ctx context.Context, loads []*feedLoad) error { return loadFeeds(ctx, crawling, loads) }
		write := func(ctx context.Context, writes []statusWrite) error { return writeStatuses(ctx, crawling, writes) }
		b := &batches{loads: batch.New(200*time.Millisecond, load), statuses: batch.New(300*time.Millisecond, write)}
		b.loads.HitsAll, b.statuses.HitsAll = db.IsOutage, db.IsOutage
		return b
	})
}

type feedLoad struct {
	feed   Feed
	status FeedStatus
	found  bool
}

// LoadFeed returns a feed's settings and status. The status is zero until one is saved.
func LoadFeed(conn *db.DB, id uint64) (Feed, FeedStatus, error) {
	load := &feedLoad{feed: Feed{ID: id}}
	waiting := batchesOf(conn).unwritten.statusOf(id) // asked first, or it could be inserted between the two
	err := batchesOf(conn).loads.Do(load)
	if waiting != nil && waiting.Version > load.status.Version {
		load.status = *waiting
	}
	if err == nil && !load.found {
		err = model.ErrNotFound
	}
	return load.feed, load.status, err
}

func loadFeeds(ctx context.Context, conn *db.DB, loads []*feedLoad) error {
	var ids []uint64
	byID := map[uint64][]*feedLoad{}
	for _, load := range loads {
		ids, byID[load.feed.ID] = append(ids, load.feed.ID), append(byID[load.feed.ID], load)
	}
	feeds, err := ReadFeedsByID(ctx, conn, ids)
	if err != nil {
		return err
	}
	for _, feed := range feeds {
		for _, load := range byID[feed.ID] {
			load.feed, load.found = feed, true
		}
	}
	return db.Each(ctx, conn, func(status FeedStatus) error {
		status.NextPoll = db.TimeOrZero(status.NextPoll)
		for _, load := range byID[status.ID] {
			load.status = status
		}
		return nil
	}, "SELECT * FROM medya_data.feed_status FINAL WHERE id IN ?", ids)
}

type statusWrite struct {
	status *FeedStatus
	poll   *Poll
}

// SaveStatus stores a status, with the poll that led to it if there was one. It sets the status's version.
func SaveStatus(conn *db.DB, status *FeedStatus, poll *Poll) error {
	status.Version = db.NextVersion(status.Version)
	return batchesOf(conn).statuses.Do(statusWrite{status, poll})
}

// SavePush stores a WebSub delivery among the polls.
func SavePush(conn *db.DB, push Poll) error {
	return batchesOf(conn).statuses.Do(statusWrite{poll: &push})
}

func writeStatuses(ctx context.Context, conn *db.DB, writes []statusWrite) error {
	var statuses []FeedStatus
	var polls []Poll
	var names []OutletName
	for _, write := range writes {
		if write.status != nil {
			statuses = append(statuses, *write.status)
			if name := write.status.NewOutletName; name != nil {
				names = append(names, *name)
			}
		}
		if write.poll != nil {
			polls = append(polls, *write.poll)
		}
	}
	if err := errors.Join(db.InsertAs(ctx, conn, "polls", newPollRow, polls...), SaveOutletNames(ctx, conn, names...)); err != nil {
		return err
	}
	return db.Insert(ctx, conn, "feed_status", statuses...)
}

// ReadPolls lists a feed's polls since a time, the latest first.
func ReadPolls(ctx context.Context, conn *db.DB, feedID uint64, since time.Time) ([]Poll, error) {
	return db.AllAs[pollRow](ctx, conn, `
		SELECT *
		FROM medya_data.polls FINAL
		WHERE feed_id = ? AND at >= fromUnixTimestamp64Milli(?)
		ORDER BY at DESC
		LIMIT 5000`, feedID, since.UnixMilli())
}
