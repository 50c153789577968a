package store

import (
	"context"
	"errors"

	"medya/internal/model"
)

type watchFeedRow struct {
	WatchID uint64 `ch:"watch_id"`
	Token   string `ch:"token"`
	Version int64  `ch:"version"`
}

func (s *Store) watchFeed(ctx context.Context, watchID uint64) (watchFeedRow, error) {
	row, err := one[watchFeedRow](ctx, s, "SELECT * FROM medya_data.watch_feeds FINAL WHERE watch_id = ?", watchID)
	if errors.Is(err, model.ErrNotFound) {
		return watchFeedRow{WatchID: watchID}, nil
	}
	return row, err
}

// WatchToken returns the secret in the address of a watch's Atom feed, or "" if it has none.
func (s *Store) WatchToken(ctx context.Context, watchID uint64) (string, error) {
	row, err := s.watchFeed(ctx, watchID)
	return row.Token, err
}

// ShareWatch gives a watch an Atom feed unless it has one, and returns its token.
func (s *Store) ShareWatch(ctx context.Context, watchID uint64) (string, error) {
	row, err := s.watchFeed(ctx, watchID)
	if err != nil || row.Token != "" {
		return row.Token, err
	}
	row.Token, row.Version = NewSecret(), nextVersion(row.Version)
	return row.Token, insert(ctx, s, "watch_feeds", row)
}

// UnshareWatch ends a watch's Atom feed. Its address never works again.
func (s *Store) UnshareWatch(ctx context.Context, watchID uint64) error {
	row, err := s.watchFeed(ctx, watchID)
	if err != nil || row.Token == "" {
		return err
	}
	row.Token, row.Version = "", nextVersion(row.Version)
	return insert(ctx, s, "watch_feeds", row)
}

// WatchByToken finds the watch whose Atom feed has a token, unless its customer is paused.
func (s *Store) WatchByToken(ctx context.Context, token string) (model.Watch, error) {
	return one[model.Watch](ctx, s, `SELECT * FROM medya_data.named_watches WHERE id IN (
		SELECT watch_id FROM medya_data.watch_feeds FINAL WHERE token = ? AND token != '')
		AND customer NOT IN (SELECT name FROM medya_data.customers FINAL WHERE paused)`, token)
}
