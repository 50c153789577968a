package match

import (
	"context"
	"time"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/match/event"
)

type outlineRow struct {
	Sequence  int64     `ch:"sequence"`
	Article   uint64    `ch:"article"`
	LinkKey   uint64    `ch:"link_key"`
	Event     uint64    `ch:"event"`
	OutletKey uint32    `ch:"outlet_key"`
	FirstSeen time.Time `ch:"first_seen"`
	At        time.Time `ch:"at"`
	Began     time.Time `ch:"began"`
	Words     []uint32  `ch:"words"`
}

// eachOutline visits the outlines after a sequence number, in order, and returns the number of the last.
// It leaves out those that are withdrawn, or were first seen before a time.
func eachOutline(ctx context.Context, conn *db.DB, after int64, seenSince time.Time, visit func(event.Outline)) (last int64, err error) {
	last = after
	err = db.Each(ctx, conn, func(r outlineRow) error {
		visit(event.Outline{ID: r.Article, Link: r.LinkKey, Event: r.Event, Outlet: r.OutletKey, FirstSeen: r.FirstSeen, At: r.At, Began: r.Began, Words: r.Words})
		last = r.Sequence
		return nil
	}, `
		SELECT *
		FROM medya_data.outlines FINAL
		WHERE sequence > ? AND first_seen >= fromUnixTimestamp64Milli(?) AND NOT (`+coverage.WithdrawnCondition+`)
		ORDER BY sequence`,
		after, seenSince.UnixMilli())
	return last, err
}

// SaveOutlines numbers outlines on from a sequence number, and returns the number of the last.
func SaveOutlines(ctx context.Context, conn *db.DB, after int64, outlines []event.Outline) (last int64, err error) {
	if len(outlines) == 0 {
		return after, nil
	}
	rows, first := make([]outlineRow, len(outlines)), db.NextVersion(after)
	for i, o := range outlines {
		rows[i] = outlineRow{first + int64(i), o.ID, o.Link, o.Event, o.Outlet, o.FirstSeen, o.At, o.Began, o.Words}
	}
	return rows[len(rows)-1].Sequence, db.Insert(ctx, conn, "outlines", rows...)
}

// readUngrouped returns the first of the articles stored since a time that have no outline, in their order of arrival.
func readUngrouped(ctx context.Context, conn *db.DB, storedSince time.Time, limit int) ([]coverage.Text, error) {
	const lately = " FROM medya_data.recent_text WHERE stored_at >= toDateTime($1)"
	const held = lately + " AND first_seen > (SELECT unmatched FROM medya_data.horizon) AND NOT (" + coverage.WithdrawnCondition + ")"
	const inOrder = " ORDER BY first_seen, published, article, version LIMIT 1 BY article LIMIT $2"
	// The articles are chosen first, so that an import's backlog is not sorted with all its text.
	return db.All[coverage.Text](ctx, conn, `
		SELECT article, link_key, outlet, title, summary, published, first_seen`+held+`
			AND article IN (
				SELECT article`+held+`
					AND article NOT IN (SELECT article FROM medya_data.outlines WHERE article IN (SELECT article`+lately+`))`+inOrder+`
			)`+inOrder, max(storedSince.Unix(), 0), limit)
}

// readUngroupedAmong does the same for some articles that are mentions.
func readUngroupedAmong(ctx context.Context, conn *db.DB, articles []uint64) ([]coverage.Text, error) {
	isAmong := "article IN " + db.Keys(articles)
	return db.All[coverage.Text](ctx, conn, `
		SELECT article, link_key, outlet, title, summary, published, first_seen
		FROM medya_data.kept_text
		WHERE `+isAmong+" AND article NOT IN (SELECT article FROM medya_data.outlines WHERE "+isAmong+`)
			AND first_seen > (SELECT unmatched FROM medya_data.horizon) AND NOT (`+coverage.WithdrawnCondition+`)
		ORDER BY first_seen, published, article, version
		LIMIT 1 BY article`)
}

// readWithdrawnSince returns the articles and link keys that were taken down or erased since a time, or a little before.
func readWithdrawnSince(ctx context.Context, conn *db.DB, since time.Time) (map[uint64]bool, error) {
	return conn.KeySet(ctx, "WITH fromUnixTimestamp64Milli(toInt64(?)) AS found_since SELECT article AS value FROM ("+coverage.LatelyWithdrawn+")",
		since.Add(-coverage.CursorOverlap).UnixMilli())
}

// readMatchesWithoutEvent returns some of the recent matches whose event is not decided.
// The view held_matches would merge a whole month before it tested the time.
func readMatchesWithoutEvent(ctx context.Context, conn *db.DB, limit int) ([]coverage.Match, error) {
	return db.All[coverage.Match](db.ForReport(ctx), conn, `
		SELECT *
		FROM medya_data.matches FINAL
		PREWHERE first_seen > least(now64() - $1, (SELECT unmatched FROM medya_data.horizon))
		WHERE event = 0 AND NOT ended AND watch_id IN (SELECT id FROM medya_data.live_watches) AND NOT (`+coverage.WithdrawnCondition+`)
		ORDER BY alertable DESC
		LIMIT $2`, int64(coverage.NewsAge.Seconds()), limit)
}

// readEventsOf returns the events of those of the articles that have an outline.
func readEventsOf(ctx context.Context, conn *db.DB, articles []uint64) (map[uint64]uint64, error) {
	events := map[uint64]uint64{}
	return events, db.Each(ctx, conn, func(r outlineRow) error { events[r.Article] = r.Event; return nil },
		"SELECT article, event FROM medya_data.outlines WHERE article IN ?", articles)
}

// ReadEventCursor returns a time since which text and mentions may not have been looked at for their events.
func ReadEventCursor(ctx context.Context, conn *db.DB) (time.Time, error) {
	until, err := db.Value[time.Time](ctx, conn, "SELECT until AS value FROM medya_data.event_cursor FINAL")
	if until.Before(coverage.CursorStart) {
		until = coverage.CursorStart
	}
	return until.Add(-coverage.CursorOverlap), err
}

// MoveEventCursor records that all before a time has been looked at. It spares ClickHouse a write in every round.
func MoveEventCursor(ctx context.Context, conn *db.DB, from, to time.Time) error {
	if to.Sub(from) < coverage.CursorOverlap+time.Minute {
		return nil
	}
	return SetEventCursor(ctx, conn, to)
}

// SetEventCursor says up to when items have been given their events.
func SetEventCursor(ctx context.Context, conn *db.DB, to time.Time) error {
	return db.Insert(ctx, conn, "event_cursor", struct {
		Until time.Time `ch:"until"`
	}{to})
}
