package store

import (
	"context"

	"medya/internal/model"
)

// WatchesIn lists those watches of a scope that have not asked for another look back since.
func (s *Store) WatchesIn(ctx context.Context, scope model.WatchScope) ([]model.Watch, error) {
	var c conditions
	// Watches saved under schema 1 have only their version to be known by.
	c.add(true, "if(look_back_asked = 0, version, look_back_asked) BETWEEN ? AND ?", scope.From, scope.To)
	c.add(scope.ID != 0, "id = ?", scope.ID)
	return all[model.Watch](ctx, s, "SELECT * FROM medya_data.named_watches"+c.where(), c.args...)
}

// RecordLookBack notes that a pass is over for the watches.
func (s *Store) RecordLookBack(ctx context.Context, watches []model.Watch, pass uint8) error {
	type row struct {
		WatchID uint64 `ch:"watch_id"`
		Asked   int64  `ch:"asked"`
		Passes  uint8  `ch:"passes"`
	}
	var rows []row
	for _, w := range watches {
		rows = append(rows, row{w.ID, w.LookBackAsked, pass})
	}
	return insert(ctx, s, "look_backs", rows...)
}

// OwedLookBack is a look back that was asked for and is not over.
type OwedLookBack struct {
	Asked   int64 `ch:"look_back_asked"`
	Rematch bool  `ch:"any_rematch"`
	Passes  uint8 `ch:"done"`
}

// OwedLookBacks lists them, oldest first.
func (s *Store) OwedLookBacks(ctx context.Context) ([]OwedLookBack, error) {
	return all[OwedLookBack](ctx, s, `SELECT look_back_asked, any(rematch) AS any_rematch, min(passes) AS done FROM medya_data.live_watches AS w
		LEFT JOIN (SELECT watch_id, asked, passes FROM medya_data.look_backs FINAL) AS l ON l.watch_id = w.id AND l.asked = w.look_back_asked
		WHERE look_back_asked > 0 GROUP BY look_back_asked HAVING done < ? ORDER BY look_back_asked`, model.StragglersPass)
}

// MentionedArticles returns the articles that any of the watches mentions.
func (s *Store) MentionedArticles(ctx context.Context, watchIDs []uint64) (map[uint64]bool, error) {
	return s.among(ctx, "SELECT DISTINCT article AS value FROM medya_data.held_matches WHERE watch_id IN ?", watchIDs)
}
