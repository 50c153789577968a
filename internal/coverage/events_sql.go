package coverage

import (
	"context"
	"slices"

	"medya/internal/db"
)

// MergedEvent is the key that an event has after an analyst's merges.
func MergedEvent(key string) string {
	const merges = " FROM medya_data.event_edits FINAL WHERE merge)"
	return "transform(" + key + ", (SELECT groupArray(key)" + merges + ", (SELECT groupArray(event)" + merges + ")"
}

// readEvents returns a page of the events that a filter picks, the latest first, and whether more follow.
func readEvents(ctx context.Context, conn *db.DB, filter MentionFilter, offset, limit int) (events []Event, more bool, err error) {
	keys, more, err := readLatestStories(ctx, conn, filter, "event_key", offset, limit)
	if err != nil {
		return nil, false, err
	}
	events, err = FillEvents(ctx, conn, keys)
	return events, more, err
}

// FillEvents reads the text of events whose keys are known.
func FillEvents(ctx context.Context, conn *db.DB, keys []StoryKeys) (events []Event, err error) {
	folded, err := fillStories(ctx, conn, keys)
	for _, f := range folded {
		events = append(events, Event{ID: f.Copies[0].Event, WatchID: f.WatchID, Mentions: f.Mentions, Outlets: f.Outlets, LastSeen: f.LastSeen, Earliest: f.Copies})
	}
	return events, err
}

// ReadEventsByKey returns those of the events of which a filter picks anything, each with up to most mentions,
// the one with most outlets first. The key of a merged event stands for the one that it went into.
func ReadEventsByKey(ctx context.Context, conn *db.DB, filter MentionFilter, events []uint64, most int) ([]Event, error) {
	if len(events) == 0 {
		return nil, nil
	}
	c := MentionConditions(filter)
	c.Add(true, "event_key IN (SELECT "+MergedEvent("arrayJoin(CAST(? AS Array(UInt64)))")+")", events)
	if filter.Since.IsZero() {
		days, err := readDaysOfEvents(ctx, conn, filter.WatchID, events)
		if err != nil || len(days) == 0 {
			return nil, err
		}
		c.Add(true, "toDate(first_seen) IN ?", days)
	}
	keys, err := db.All[StoryKeys](db.ForReport(ctx), conn,
		selectFolded(c.Where()+"GROUP BY watch_id, event_key", most)+" ORDER BY outlets DESC, last_seen", c.Args...)
	if err != nil {
		return nil, err
	}
	return FillEvents(ctx, conn, keys)
}

// readDaysOfEvents lists at least the days on which events have mentions. That takes a fraction of the time of a year of the view.
func readDaysOfEvents(ctx context.Context, conn *db.DB, watchID uint64, events []uint64) ([]string, error) {
	edits, err := db.All[eventEdit](ctx, conn, "SELECT * FROM medya_data.event_edits FINAL")
	if err != nil {
		return nil, err
	}
	parts, moved := partsOf(events, edits)
	var c db.Conditions
	c.Add(watchID != 0, "watch_id = ?", watchID)
	if len(moved) == 0 {
		c.Add(true, "bitXor(watch_id, if(event = 0, story, event)) IN ?", parts)
	} else {
		c.Add(true, "(bitXor(watch_id, if(event = 0, story, event)) IN ? OR bitXor(watch_id, article) IN ?)", parts, moved)
	}
	return db.Column[string](ctx, conn, "SELECT DISTINCT toString(toDate(first_seen)) AS value FROM medya_data.matches"+c.Where(), c.Args...)
}

// partsOf lists the keys that count as one of the events after an analyst's merges, and the mentions that were moved into those.
func partsOf(events []uint64, edits []eventEdit) (parts, moved []uint64) {
	parts = slices.Clone(events)
	for _, edit := range edits {
		if edit.Merge && slices.Contains(events, edit.Key) {
			parts = append(parts, edit.Event)
		}
	}
	for _, edit := range edits {
		if edit.Merge && slices.Contains(parts, edit.Event) {
			parts = append(parts, edit.Key)
		}
	}
	for _, edit := range edits {
		if !edit.Merge && slices.Contains(parts, edit.Event) {
			moved = append(moved, edit.Key)
		}
	}
	return parts, moved
}

// readEventOfMention returns the key of the event of a mention that a filter picks.
func readEventOfMention(ctx context.Context, conn *db.DB, filter MentionFilter, mention uint64) (uint64, error) {
	c := MentionConditions(filter)
	c.Add(true, "bitXor(watch_id, article) = ?", mention)
	row, err := db.One[eventEdit](db.ForReport(ctx), conn, "SELECT event_key AS key FROM medya_data.event_matches"+c.Where()+"LIMIT 1", c.Args...)
	return row.Key, err
}

type eventEdit struct {
	Merge   bool   `ch:"merge"`
	Key     uint64 `ch:"key"`
	Event   uint64 `ch:"event"`
	Version int64  `ch:"version"`
}

// MergeEvents makes events count as another, along with those that were merged into them. None may be merged already.
func MergeEvents(ctx context.Context, conn *db.DB, events []uint64, into uint64) error {
	edits, err := db.All[eventEdit](ctx, conn, "SELECT * FROM medya_data.event_edits FINAL WHERE merge AND event IN ?", events)
	if err != nil {
		return err
	}
	for _, key := range events {
		edits = append(edits, eventEdit{Merge: true, Key: key})
	}
	for i := range edits {
		edits[i].Event, edits[i].Version = into, db.NextVersion(edits[i].Version)
	}
	return db.Insert(ctx, conn, "event_edits", edits...)
}

// MoveMention puts a mention into an event, whatever it was grouped with.
func MoveMention(ctx context.Context, conn *db.DB, mention, event uint64) error {
	former, err := db.Value[int64](ctx, conn, "SELECT max(version) AS value FROM medya_data.event_edits WHERE NOT merge AND key = ?", mention)
	if err != nil {
		return err
	}
	return db.Insert(ctx, conn, "event_edits", eventEdit{Key: mention, Event: event, Version: db.NextVersion(former)})
}
