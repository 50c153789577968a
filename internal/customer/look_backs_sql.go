package customer

import (
	"context"

	"medya/internal/db"
	"medya/internal/model"
)

// ReadWatchesIn lists those watches of a scope that have not asked for another look back since.
func ReadWatchesIn(ctx context.Context, conn *db.DB, scope model.WatchScope) ([]Watch, error) {
	var c db.Conditions
	// Watches saved under schema 1 have only their version to be known by.
	c.Add(true, "if(look_back_asked = 0, version, look_back_asked) BETWEEN ? AND ?", scope.From, scope.To)
	c.Add(scope.ID != 0, "id = ?", scope.ID)
	return db.AllAs[watchRow](ctx, conn, "SELECT * FROM medya_data.named_watches"+c.Where(), c.Args...)
}

// RecordLookBack notes that a pass is over for the watches.
func RecordLookBack(ctx context.Context, conn *db.DB, watches []Watch, pass uint8) error {
	type row struct {
		WatchID uint64 `ch:"watch_id"`
		Asked   int64  `ch:"asked"`
		Passes  uint8  `ch:"passes"`
	}
	var rows []row
	for _, w := range watches {
		rows = append(rows, row{w.ID, w.LookBackAsked, pass})
	}
	return db.Insert(ctx, conn, "look_backs", rows...)
}

// OwedLookBack is a look back that was asked for and is not over.
type OwedLookBack struct {
	Asked   int64 `ch:"look_back_asked"`
	Rematch bool  `ch:"any_rematch"`
	Passes  uint8 `ch:"done"`
}

// ReadOwedLookBacks lists them, oldest first.
func ReadOwedLookBacks(ctx context.Context, conn *db.DB) ([]OwedLookBack, error) {
	return db.All[OwedLookBack](ctx, conn, `
		SELECT look_back_asked, any(rematch) AS any_rematch, min(passes) AS done
		FROM medya_data.live_watches AS w
		LEFT JOIN (SELECT watch_id, asked, passes FROM medya_data.look_backs FINAL) AS l ON l.watch_id = w.id
			AND l.asked = w.look_back_asked
		WHERE look_back_asked > 0
		GROUP BY look_back_asked
		HAVING done < ?
		ORDER BY look_back_asked`, model.StragglersPass)
}

// ReadMentionedArticles returns the articles that any of the watches mentions.
func ReadMentionedArticles(ctx context.Context, conn *db.DB, watchIDs []uint64) (map[uint64]bool, error) {
	return conn.KeysAmong(ctx, "SELECT DISTINCT article AS value FROM medya_data.held_matches WHERE watch_id IN ?", watchIDs)
}
