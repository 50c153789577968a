package coverage

import (
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/customer"
	"medya/internal/db"
)

const (
	// eventReach is how long before its last article an event's others are looked for, unless an analyst has merged it.
	eventReach = 72 * time.Hour
	// MaxCopies bounds the articles that come with an event in a list.
	MaxCopies = 30
)

// EventQuery reads what a Query picks as events.
type EventQuery struct{ Query }

// ByEvent folds the query's articles into their events.
func (q Query) ByEvent() EventQuery { return EventQuery{q} }

// EventKeys is an event without its text.
type EventKeys struct {
	Key      uint64    `ch:"event_key"`
	Articles uint64    `ch:"articles"`
	Outlets  uint64    `ch:"outlets"`
	LastSeen time.Time `ch:"last_seen"`
	Watches  []uint64  `ch:"watches"`
	Reports  []uint64  `ch:"reports"`
	// Earliest are its first articles, and Days at least the days of those.
	Earliest []uint64 `ch:"earliest"`
	Days     []string `ch:"days"`
}

// selectEvents gives EventKeys. Sorting and counting an event's articles is left until the few events that are wanted are known.
func (s SQL) selectEvents(most int, afterGrouping string, conditions ...string) string {
	return fmt.Sprintf(`
		SELECT event_key, last_seen, toUInt64(arrayUniq(copies.3)) AS articles, toUInt64(arrayUniq(copies.4)) AS outlets, arrayDistinct(copies.5) AS watches,
			arrayDistinct(copies.6) AS reports, arraySlice(arrayDistinct(arraySort(copies).3), 1, %d) AS earliest,
			arrayMap(day -> toString(day), arrayDistinct(copies.7)) AS days
		FROM (%s GROUP BY event_key %s)`, most, s.Select(s.EventKey()+" AS event_key, max(first_seen) AS last_seen, max("+s.Moment()+`) AS latest,
			groupArray((`+s.Appeared()+", first_seen, article, cityHash64("+s.Outlet()+"), watch_id, story, toDate(dated))) AS copies", conditions...), afterGrouping)
}

// readingOrder puts first the events that an analyst should read first.
func (s SQL) readingOrder() string {
	return "min(4 * " + s.Role() + " + 2 * (NOT " + s.mayBeBad() + ") + (NOT in_headline)), uniqExact(outlet) DESC"
}

// Events returns a page of the picked events, the latest first unless the filter has OwnFirst, and whether more follow.
func (q EventQuery) Events(ctx context.Context, offset, limit int) (events []Event, more bool, err error) {
	if err := checkLimit(limit); err != nil {
		return nil, false, err
	}
	isCut, order := false, "latest DESC, event_key"
	if q.filter.OwnFirst {
		order = q.SQL().readingOrder() + ", " + order
	}
	keys, err := nearestFirst(q.Query, limit+1, func(since time.Time) ([]EventKeys, error) {
		isCut = !since.IsZero()
		page := fmt.Sprintf("HAVING latest >= %s ORDER BY %s LIMIT %d OFFSET %d", db.Moment(since), order, limit+1, offset)
		return db.All[EventKeys](db.ForReport(ctx), q.db, q.SQL().selectEvents(MaxCopies, page, "first_seen >= "+db.Moment(since.Add(-eventReach))))
	})
	more, keys = len(keys) > limit, keys[:min(len(keys), limit)]
	if err == nil && isCut {
		err = q.completeMerged(ctx, keys)
	}
	if err != nil {
		return nil, false, err
	}
	events, err = q.FillEvents(ctx, keys)
	return events, more, err
}

// completeMerged reads the events again that an analyst has merged, whose articles may be any time apart.
func (q EventQuery) completeMerged(ctx context.Context, keys []EventKeys) error {
	var merged []uint64
	for _, event := range keys {
		if slices.ContainsFunc(q.facts.corrections, func(c correction) bool { return c.Merge && c.Event == event.Key }) {
			merged = append(merged, event.Key)
		}
	}
	whole, err := q.readEventKeys(ctx, merged, MaxCopies)
	for _, event := range whole {
		keys[slices.IndexFunc(keys, func(listed EventKeys) bool { return listed.Key == event.Key })] = event
	}
	return err
}

// EventsByKey returns those of the events of which anything is picked, each with up to most articles, the one with most
// outlets first. The key of a merged event stands for the one that it went into.
func (q EventQuery) EventsByKey(ctx context.Context, events []uint64, most int) ([]Event, error) {
	keys, err := q.readEventKeys(ctx, events, most)
	if err != nil {
		return nil, err
	}
	return q.FillEvents(ctx, keys)
}

func (q EventQuery) readEventKeys(ctx context.Context, events []uint64, most int) ([]EventKeys, error) {
	q, keys, conditions, err := q.locateEvents(ctx, events)
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	return db.All[EventKeys](db.ForReport(ctx), q.db,
		q.SQL().selectEvents(most, "HAVING event_key IN "+db.Keys(keys), conditions...)+" ORDER BY outlets DESC, last_seen")
}

// locateEvents narrows a query to the customers of some events. It gives the keys that they have now, and a condition that
// leads to their rows: finding those reads two columns, and takes a fraction of the time that reading a year's rows would.
func (q EventQuery) locateEvents(ctx context.Context, events []uint64) (narrowed EventQuery, keys []uint64, conditions []string, err error) {
	q.Query = q.ofCustomers(func(owner uint64) bool {
		return slices.ContainsFunc(events, func(key uint64) bool { return isEventOf(owner, key) })
	})
	if len(q.watches) == 0 {
		return q, nil, nil, nil
	}
	for _, key := range events {
		keys = append(keys, q.MergedEvent(key))
	}
	s := q.SQL()
	type row struct {
		Days    []string `ch:"days"`
		Stories []uint64 `ch:"stories"`
	}
	found, err := db.One[row](ctx, q.db, `
		SELECT groupUniqArray(`+Day+`) AS days, groupUniqArray(story) AS stories
		FROM medya_data.matches
		WHERE `+s.isPicked()+" AND first_seen >= "+db.Moment(q.filter.Since)+" AND "+s.isInEvents(keys))
	if len(found.Days) == 0 {
		keys = nil
	}
	return q, keys, []string{onDays(found.Days), "story IN " + db.Keys(found.Stories)}, err
}

// isInEvents also holds for a mention that was shown under its story, before it was given its event.
func (s SQL) isInEvents(keys []uint64) string {
	return "(" + s.EventKey() + " IN " + db.Keys(keys) + " OR " + s.eventKeyFrom("story") + " IN " + db.Keys(keys) + ")"
}

// MergedEvent gives the key that an event has after an analyst's merges.
func (q EventQuery) MergedEvent(key uint64) uint64 {
	for _, c := range q.facts.corrections {
		if c.Merge && c.Key == key {
			return c.Event
		}
	}
	return key
}

// FillEvents reads the text of events whose keys are known.
func (q EventQuery) FillEvents(ctx context.Context, keys []EventKeys) (events []Event, err error) {
	var watchIDs, articles []uint64
	var days []string
	for _, key := range keys {
		watchIDs, articles, days = append(watchIDs, key.Watches[0]), append(articles, key.Earliest...), append(days, key.Days...)
	}
	byKey, err := q.ofWatches(watchIDs).readArticles(ctx, articles, days...)
	for _, key := range keys {
		event := Event{ID: FormatKey(key.Key), Articles: int(key.Articles), Outlets: int(key.Outlets), LastSeen: key.LastSeen, Reports: key.Reports}
		for _, number := range key.Earliest {
			if article, found := byKey[q.facts.customerOf(key.Watches[0])^number]; found { // it may have been taken down meanwhile
				event.Earliest, key.Watches = append(event.Earliest, article), append(key.Watches, customer.IDsOf(article.Labels)...)
			}
		}
		slices.SortFunc(key.Watches, func(a, b uint64) int { return q.places[a] - q.places[b] })
		for _, id := range slices.Compact(key.Watches) {
			event.Labels = append(event.Labels, q.facts.directory.Watch(id))
		}
		if len(event.Earliest) > 0 {
			events = append(events, event)
		}
	}
	return events, err
}
