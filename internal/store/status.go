package store

import (
	"context"
	"time"
)

// FeedStatus is what a feed's workflow writes.
type FeedStatus struct {
	ID              uint64    `ch:"id"`
	State           string    `ch:"state"`
	Title           string    `ch:"title"`
	IntervalSeconds uint32    `ch:"interval_seconds"`
	Reason          string    `ch:"reason"`
	Failures        uint32    `ch:"failures"`
	Error           string    `ch:"error"`
	Warnings        []string  `ch:"warnings"`
	NextPoll        time.Time `ch:"next_poll"`
	LastPoll        time.Time `ch:"last_poll"`
	LastItem        time.Time `ch:"last_item"`
	ItemsADay       float64   `ch:"items_a_day"`
	Memory          string    `ch:"memory"`
	// SettingsVersion is that of the Feed by which the workflow acted.
	SettingsVersion int64 `ch:"settings_version"`
	Version         int64 `ch:"version"`
}

// The outcomes of a poll.
const (
	Changed   = "changed"
	Unchanged = "unchanged"
	Failed    = "failed"
	// Pushed is a WebSub delivery.
	Pushed = "pushed"
)

// Poll is one attempt to read a feed.
type Poll struct {
	FeedID      uint64    `ch:"feed_id" json:"-"`
	At          time.Time `ch:"at" json:"at"`
	Outcome     string    `ch:"outcome" json:"outcome"`
	Status      uint16    `ch:"status" json:"status"`
	Bytes       uint32    `ch:"bytes" json:"bytes"`
	DurationMS  uint32    `ch:"duration_ms" json:"duration_ms"`
	LateMS      uint32    `ch:"late_ms" json:"late_ms"`
	New         uint32    `ch:"new" json:"new"`
	Updated     uint32    `ch:"updated" json:"updated"`
	Removed     uint32    `ch:"removed" json:"removed"`
	PossibleGap bool      `ch:"possible_gap" json:"possible_gap"`
	Error       string    `ch:"error" json:"error,omitempty"`
}

type feedLoad struct {
	feed   Feed
	status FeedStatus
	found  bool
}

// LoadFeed returns a feed's settings and status. The status is zero until one is saved.
func (s *Store) LoadFeed(id uint64) (Feed, FeedStatus, error) {
	load := &feedLoad{feed: Feed{ID: id}}
	err := s.loads.Do(load)
	if err == nil && !load.found {
		err = ErrNotFound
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
	return each(ctx, s, func(status FeedStatus) error {
		status.NextPoll = orZero(status.NextPoll)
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
func (s *Store) SaveStatus(status *FeedStatus, poll *Poll) error {
	status.Version = nextVersion(status.Version)
	return s.statuses.Do(statusWrite{status, poll})
}

// SavePush stores a WebSub delivery among the polls.
func (s *Store) SavePush(push Poll) error { return s.statuses.Do(statusWrite{poll: &push}) }

func (s *Store) writeStatuses(ctx context.Context, writes []statusWrite) error {
	var statuses []FeedStatus
	var polls []Poll
	for _, write := range writes {
		if write.status != nil {
			statuses = append(statuses, *write.status)
		}
		if write.poll != nil {
			polls = append(polls, *write.poll)
		}
	}
	if err := insert(ctx, s, "polls", polls...); err != nil {
		return err
	}
	return insert(ctx, s, "feed_status", statuses...)
}

// Polls lists a feed's polls since a time, the latest first.
func (s *Store) Polls(ctx context.Context, feedID uint64, since time.Time) ([]Poll, error) {
	return all[Poll](ctx, s, `SELECT * FROM medya_data.polls FINAL WHERE feed_id = ? AND at >= fromUnixTimestamp64Milli(?)
		ORDER BY at DESC LIMIT 5000`, feedID, since.UnixMilli())
}

// Totals counts what is held.
type Totals struct {
	Feeds        map[string]uint64 `ch:"by_state" json:"feeds_by_state"`
	FeedCount    uint64            `ch:"feeds" json:"feeds"`
	Watches      uint64            `ch:"watches" json:"watches"`
	Items        uint64            `ch:"items" json:"items"`
	Mentions     uint64            `ch:"mentions" json:"mentions"`
	PollsLastDay uint64            `ch:"polls" json:"polls_last_day"`
}

// Totals counts what is held.
func (s *Store) Totals(ctx context.Context) (Totals, error) {
	return one[Totals](ctx, s, `SELECT sumMap(map(state, toUInt64(1))) AS by_state, count() AS feeds,
		assumeNotNull((SELECT count() FROM medya_data.live_watches)) AS watches,
		assumeNotNull((SELECT count() FROM medya_data.live_text)) AS items,
		assumeNotNull((SELECT count() FROM medya_data.live_matches)) AS mentions,
		assumeNotNull((SELECT count() FROM medya_data.polls WHERE at > now() - INTERVAL 1 DAY)) AS polls
		FROM medya.feeds`)
}
