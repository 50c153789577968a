package system

import (
	"context"

	"medya/internal/db"
	"medya/internal/source"
)

// readTotals counts what is held.
func readTotals(ctx context.Context, conn *db.DB) (Totals, error) {
	return db.OneAs[totalsRow](ctx, conn, `
		SELECT sumMap(map(state, toUInt64(1))) AS by_state, count() AS feeds, countIf(`+source.UnreadCondition+`) AS unread,
			assumeNotNull((SELECT count() FROM medya_data.live_watches)) AS watches,
			assumeNotNull((SELECT count() FROM medya_data.live_text)) AS items,
			assumeNotNull((SELECT count() FROM medya_data.live_matches)) AS mentions,
			assumeNotNull((SELECT count() FROM medya_data.polls WHERE at > now() - INTERVAL 1 DAY)) AS polls
		FROM medya_data.feeds`)
}

type totalsRow struct {
	Feeds        map[string]uint64 `ch:"by_state"`
	FeedCount    uint64            `ch:"feeds"`
	Unread       uint64            `ch:"unread"`
	Watches      uint64            `ch:"watches"`
	Items        uint64            `ch:"items"`
	Mentions     uint64            `ch:"mentions"`
	PollsLastDay uint64            `ch:"polls"`
}

func (row totalsRow) Convert() Totals { return Totals(row) }
