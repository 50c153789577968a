package store

import (
	"context"
	"errors"
	"time"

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

// Corrections says, by their IDs, when the publishers last changed those of a watch's mentions that were first seen since a time.
func (s *Store) Corrections(ctx context.Context, watchID uint64, since time.Time) (map[string]time.Time, error) {
	type row struct {
		ID      string `ch:"id"`
		Version int64  `ch:"version"`
	}
	corrected := map[string]time.Time{}
	c := mentionConditions(model.MentionFilter{WatchID: watchID, Since: since})
	c.add(true, "revised")
	// A match's version is the time at which its text was read.
	err := each(ctx, s, func(r row) error { corrected[r.ID] = time.UnixMicro(r.Version).UTC(); return nil },
		"SELECT "+mentionID+" AS id, version FROM medya_data.matches FINAL"+c.where(), c.args...)
	return corrected, err
}

// SavePublicAddress notes where a worker's public listener is reached, or with "" that it has none.
func (s *Store) SavePublicAddress(ctx context.Context, worker, url string) error {
	return insert(ctx, s, "public_addresses", struct {
		Worker  string `ch:"worker"`
		URL     string `ch:"url"`
		Version int64  `ch:"version"`
	}{worker, url, nextVersion(0)})
}

// PublicAddress is that of the public listener which started last, or "" if there is none.
func (s *Store) PublicAddress(ctx context.Context) (string, error) {
	return value[string](ctx, s, "SELECT argMax(url, version) AS value FROM medya_data.public_addresses FINAL WHERE url != ''")
}
