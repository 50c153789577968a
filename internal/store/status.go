package store

import (
	"context"
	"errors"
	"time"

	"medya/internal/model"
)

type feedLoad struct {
	feed   model.Feed
	status model.FeedStatus
	found  bool
}

// LoadFeed returns a feed's settings and status. The status is zero until one is saved.
func (s *Store) LoadFeed(id uint64) (model.Feed, model.FeedStatus, error) {
	load := &feedLoad{feed: model.Feed{ID: id}}
	waiting := s.unwritten.statusOf(id) // asked first, or it could be inserted between the two
	err := s.loads.Do(load)
	if waiting != nil && waiting.Version > load.status.Version {
		load.status = *waiting
	}
	if err == nil && !load.found {
		err = model.ErrNotFound
	}
	return load.feed, load.status, err
}

func (s *Store) loadFeeds(ctx context.Context, loads []*feedLoad) error {
	var ids []uint64
	byID := map[uint64][]*feedLoad{}
	for _, load := range loads {
		ids, byID[load.feed.ID] = append(ids, load.feed.ID), append(byID[load.feed.ID], load)
	}
	feeds, err := s.FeedsByID(ctx, ids)
	if err != nil {
		return err
	}
	for _, feed := range feeds {
		for _, load := range byID[feed.ID] {
			load.feed, load.found = feed, true
		}
	}
	return each(ctx, s, func(status model.FeedStatus) error {
		status.NextPoll = orZero(status.NextPoll)
		for _, load := range byID[status.ID] {
			load.status = status
		}
		return nil
	}, "SELECT * FROM medya_data.feed_status FINAL WHERE id IN ?", ids)
}

type statusWrite struct {
	status *model.FeedStatus
	poll   *model.Poll
}

// SaveStatus stores a status, with the poll that led to it if there was one. It sets the status's version.
func (s *Store) SaveStatus(status *model.FeedStatus, poll *model.Poll) error {
	status.Version = nextVersion(status.Version)
	return s.statuses.Do(statusWrite{status, poll})
}

// SavePush stores a WebSub delivery among the polls.
func (s *Store) SavePush(push model.Poll) error { return s.statuses.Do(statusWrite{poll: &push}) }

func (s *Store) writeStatuses(ctx context.Context, writes []statusWrite) error {
	var statuses []model.FeedStatus
	var polls []model.Poll
	var names []model.OutletName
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
	if err := errors.Join(insert(ctx, s, "polls", polls...), s.SaveOutletNames(ctx, names...)); err != nil {
		return err
	}
	return insert(ctx, s, "feed_status", statuses...)
}

// Polls lists a feed's polls since a time, the latest first.
func (s *Store) Polls(ctx context.Context, feedID uint64, since time.Time) ([]model.Poll, error) {
	return all[model.Poll](ctx, s, `SELECT * FROM medya_data.polls FINAL WHERE feed_id = ? AND at >= fromUnixTimestamp64Milli(?)
		ORDER BY at DESC LIMIT 5000`, feedID, since.UnixMilli())
}

// Totals counts what is held.
func (s *Store) Totals(ctx context.Context) (model.Totals, error) {
	return one[model.Totals](ctx, s, `SELECT sumMap(map(state, toUInt64(1))) AS by_state, count() AS feeds, countIf(`+isUnread+`) AS unread,
		assumeNotNull((SELECT count() FROM medya_data.live_watches)) AS watches,
		assumeNotNull((SELECT count() FROM medya_data.live_text)) AS items,
		assumeNotNull((SELECT count() FROM medya_data.live_matches)) AS mentions,
		assumeNotNull((SELECT count() FROM medya_data.polls WHERE at > now() - INTERVAL 1 DAY)) AS polls
		FROM medya.feeds`)
}
