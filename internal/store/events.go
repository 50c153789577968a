package store

import (
	"context"
	"slices"

	"medya/internal/model"
)

// mergedEvent is the event as which a key counts after an analyst's merges.
func mergedEvent(key string) string {
	const merges = " FROM medya_data.event_edits FINAL WHERE merge)"
	return "transform(" + key + ", (SELECT groupArray(key)" + merges + ", (SELECT groupArray(event)" + merges + ")"
}

// Events returns a page of the events that a filter picks, the latest first, and whether more follow.
func (s *Store) Events(ctx context.Context, filter model.MentionFilter, offset, limit int) (events []model.Event, more bool, err error) {
	keys, more, err := s.latestStories(ctx, filter, "event_key", offset, limit)
	if err != nil {
		return nil, false, err
	}
	events, err = s.fillEvents(ctx, keys)
	return events, more, err
}

func (s *Store) fillEvents(ctx context.Context, keys []storyKeys) (events []model.Event, err error) {
	folded, err := s.fillStories(ctx, keys)
	for _, f := range folded {
		events = append(events, model.Event{ID: f.Copies[0].Event, WatchID: f.WatchID, Mentions: f.Mentions, Outlets: f.Outlets, LastSeen: f.LastSeen, Earliest: f.Copies})
	}
	return events, err
}

// EventsByKey returns those of the events of which a filter picks anything, each with up to most mentions,
// the one with most outlets first. The key of a merged event stands for the one that it went into.
func (s *Store) EventsByKey(ctx context.Context, filter model.MentionFilter, events []uint64, most int) ([]model.Event, error) {
	if len(events) == 0 {
		return nil, nil
	}
	c := mentionConditions(filter)
	c.add(true, "event_key IN (SELECT "+mergedEvent("arrayJoin(CAST(? AS Array(UInt64)))")+")", events)
	if filter.Since.IsZero() {
		days, err := s.daysOfEvents(ctx, filter.WatchID, events)
		if err != nil || len(days) == 0 {
			return nil, err
		}
		c.add(true, "toDate(first_seen) IN ?", days)
	}
	keys, err := all[storyKeys](forReport(ctx), s, selectFolded(c.where()+"GROUP BY watch_id, event_key", most)+" ORDER BY outlets DESC, last_seen", c.args...)
	if err != nil {
		return nil, err
	}
	return s.fillEvents(ctx, keys)
}

// daysOfEvents lists at least the days on which events have mentions. That takes a fraction of the time of a year of the view.
func (s *Store) daysOfEvents(ctx context.Context, watchID uint64, events []uint64) ([]string, error) {
	edits, err := all[eventEdit](ctx, s, "SELECT * FROM medya_data.event_edits FINAL")
	if err != nil {
		return nil, err
	}
	parts, moved := partsOf(events, edits)
	var c conditions
	c.add(watchID != 0, "watch_id = ?", watchID)
	if len(moved) == 0 {
		c.add(true, "bitXor(watch_id, if(event = 0, story, event)) IN ?", parts)
	} else {
		c.add(true, "(bitXor(watch_id, if(event = 0, story, event)) IN ? OR bitXor(watch_id, article) IN ?)", parts, moved)
	}
	return column[string](ctx, s, "SELECT DISTINCT toString(toDate(first_seen)) AS value FROM medya_data.matches"+c.where(), c.args...)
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

// EventOfMention returns the key of the event of a mention that a filter picks.
func (s *Store) EventOfMention(ctx context.Context, filter model.MentionFilter, mention uint64) (uint64, error) {
	c := mentionConditions(filter)
	c.add(true, "bitXor(watch_id, article) = ?", mention)
	row, err := one[eventEdit](forReport(ctx), s, "SELECT event_key AS key FROM medya_data.event_matches"+c.where()+"LIMIT 1", c.args...)
	return row.Key, err
}

type eventEdit struct {
	Merge   bool   `ch:"merge"`
	Key     uint64 `ch:"key"`
	Event   uint64 `ch:"event"`
	Version int64  `ch:"version"`
}

// MergeEvents makes events count as another, along with those that were merged into them. None may be merged already.
func (s *Store) MergeEvents(ctx context.Context, events []uint64, into uint64) error {
	edits, err := all[eventEdit](ctx, s, "SELECT * FROM medya_data.event_edits FINAL WHERE merge AND event IN ?", events)
	if err != nil {
		return err
	}
	for _, key := range events {
		edits = append(edits, eventEdit{Merge: true, Key: key})
	}
	for i := range edits {
		edits[i].Event, edits[i].Version = into, nextVersion(edits[i].Version)
	}
	return insert(ctx, s, "event_edits", edits...)
}

// MoveMention puts a mention into an event, whatever it was grouped with.
func (s *Store) MoveMention(ctx context.Context, mention, event uint64) error {
	former, err := value[int64](ctx, s, "SELECT max(version) AS value FROM medya_data.event_edits WHERE NOT merge AND key = ?", mention)
	if err != nil {
		return err
	}
	return insert(ctx, s, "event_edits", eventEdit{Key: mention, Event: event, Version: nextVersion(former)})
}
