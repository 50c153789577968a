package store

import (
	"context"
	"time"

	"medya/internal/match/event"
	"medya/internal/model"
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

// EachOutline visits the outlines after a sequence number, in order, and returns the number of the last.
// It leaves out those that are withdrawn, or were first seen before a time.
func (s *Store) EachOutline(ctx context.Context, after int64, seenSince time.Time, visit func(event.Outline)) (last int64, err error) {
	last = after
	err = each(ctx, s, func(r outlineRow) error {
		visit(event.Outline{ID: r.Article, Link: r.LinkKey, Event: r.Event, Outlet: r.OutletKey, FirstSeen: r.FirstSeen, At: r.At, Began: r.Began, Words: r.Words})
		last = r.Sequence
		return nil
	}, "SELECT * FROM medya_data.outlines FINAL WHERE sequence > ? AND first_seen >= fromUnixTimestamp64Milli(?) AND NOT ("+isWithdrawn+") ORDER BY sequence",
		after, seenSince.UnixMilli())
	return last, err
}

// SaveOutlines numbers outlines on from a sequence number, and returns the number of the last.
func (s *Store) SaveOutlines(ctx context.Context, after int64, outlines []event.Outline) (last int64, err error) {
	if len(outlines) == 0 {
		return after, nil
	}
	rows, first := make([]outlineRow, len(outlines)), nextVersion(after)
	for i, o := range outlines {
		rows[i] = outlineRow{first + int64(i), o.ID, o.Link, o.Event, o.Outlet, o.FirstSeen, o.At, o.Began, o.Words}
	}
	return rows[len(rows)-1].Sequence, insert(ctx, s, "outlines", rows...)
}

// Ungrouped returns the first of the articles stored since a time that have no outline, in their order of arrival.
func (s *Store) Ungrouped(ctx context.Context, storedSince time.Time, limit int) ([]model.Text, error) {
	const lately = " FROM medya_data.recent_text WHERE stored_at >= toDateTime($1)"
	const held = lately + " AND first_seen > (SELECT unmatched FROM medya_data.horizon) AND NOT (" + isWithdrawn + ")"
	const inOrder = " ORDER BY first_seen, published, article, version LIMIT 1 BY article LIMIT $2"
	// The articles are chosen first, so that an import's backlog is not sorted with all its text.
	return all[model.Text](ctx, s, "SELECT article, link_key, outlet, title, summary, published, first_seen"+held+
		" AND article IN (SELECT article"+held+" AND article NOT IN (SELECT article FROM medya_data.outlines WHERE article IN (SELECT article"+lately+"))"+
		inOrder+")"+inOrder, max(storedSince.Unix(), 0), limit)
}

// WithdrawnSince returns the articles and link keys that were taken down or erased since a time, or a little before.
func (s *Store) WithdrawnSince(ctx context.Context, since time.Time) (map[uint64]bool, error) {
	return s.keySet(ctx, pendingSince(since, "SELECT 1")+"SELECT article AS value FROM ("+latelyWithdrawn+")")
}

// MatchesWithoutEvent returns some of the recent matches whose event is not decided.
func (s *Store) MatchesWithoutEvent(ctx context.Context, limit int) ([]Match, error) {
	return all[Match](ctx, s, `SELECT * FROM medya_data.held_matches
		WHERE event = 0 AND first_seen > least(now64() - $1, (SELECT unmatched FROM medya_data.horizon)) LIMIT $2`, int64(NewsAge.Seconds()), limit)
}

// EventsOf returns the events of those of the articles that have an outline.
func (s *Store) EventsOf(ctx context.Context, articles []uint64) (map[uint64]uint64, error) {
	events := map[uint64]uint64{}
	return events, each(ctx, s, func(r outlineRow) error { events[r.Article] = r.Event; return nil },
		"SELECT article, event FROM medya_data.outlines WHERE article IN ?", articles)
}

// EventCursor returns a time since which text and mentions may not have been looked at for their events.
func (s *Store) EventCursor(ctx context.Context) (time.Time, error) {
	until, err := value[time.Time](ctx, s, "SELECT until AS value FROM medya_data.event_cursor FINAL")
	if until.Before(cursorStart) {
		until = cursorStart
	}
	return until.Add(-cursorOverlap), err
}

// MoveEventCursor records that all before a time has been looked at. It spares ClickHouse a write in every round.
func (s *Store) MoveEventCursor(ctx context.Context, from, to time.Time) error {
	if to.Sub(from) < cursorOverlap+time.Minute {
		return nil
	}
	return s.setEventCursor(ctx, to)
}

func (s *Store) setEventCursor(ctx context.Context, to time.Time) error {
	return insert(ctx, s, "event_cursor", struct {
		Until time.Time `ch:"until"`
	}{to})
}
