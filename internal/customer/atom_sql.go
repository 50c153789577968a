package customer

import (
	"context"
	"errors"

	"medya/internal/db"
	"medya/internal/model"
)

type watchFeedRow struct {
	WatchID uint64 `ch:"watch_id"`
	Token   string `ch:"token"`
	Version int64  `ch:"version"`
}

func readWatchFeed(ctx context.Context, conn *db.DB, watchID uint64) (watchFeedRow, error) {
	row, err := db.One[watchFeedRow](ctx, conn, "SELECT * FROM medya_data.watch_feeds FINAL WHERE watch_id = ?", watchID)
	if errors.Is(err, model.ErrNotFound) {
		return watchFeedRow{WatchID: watchID}, nil
	}
	return row, err
}

// ReadWatchToken returns the secret in the address of a watch's Atom feed, or "" if it has none.
func ReadWatchToken(ctx context.Context, conn *db.DB, watchID uint64) (string, error) {
	row, err := readWatchFeed(ctx, conn, watchID)
	return row.Token, err
}

// ShareWatch gives a watch an Atom feed unless it has one, and returns its token.
func ShareWatch(ctx context.Context, conn *db.DB, watchID uint64) (string, error) {
	row, err := readWatchFeed(ctx, conn, watchID)
	if err != nil || row.Token != "" {
		return row.Token, err
	}
	row.Token, row.Version = db.NewSecret(), db.NextVersion(row.Version)
	return row.Token, db.Insert(ctx, conn, "watch_feeds", row)
}

// UnshareWatch ends a watch's Atom feed. Its address never works again.
func UnshareWatch(ctx context.Context, conn *db.DB, watchID uint64) error {
	row, err := readWatchFeed(ctx, conn, watchID)
	if err != nil || row.Token == "" {
		return err
	}
	row.Token, row.Version = "", db.NextVersion(row.Version)
	return db.Insert(ctx, conn, "watch_feeds", row)
}

// ReadWatchByToken finds the watch whose Atom feed has a token, unless it is internal or its customer is paused.
func ReadWatchByToken(ctx context.Context, conn *db.DB, token string) (Watch, error) {
	return db.OneAs[watchRow](ctx, conn, `
		SELECT *
		FROM medya_data.named_watches
		WHERE id IN (SELECT watch_id FROM medya_data.watch_feeds FINAL WHERE token = ? AND token != '')
			AND NOT internal
			AND customer NOT IN (SELECT name FROM medya_data.customers FINAL WHERE paused)`, token)
}
