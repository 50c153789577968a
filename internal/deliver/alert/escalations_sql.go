package alert

import (
	"context"
	"time"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/match/spike"
	"medya/internal/model"
)

// EscalationReach is how far back an event's outlets are counted, which only a merge can make it outlast.
const EscalationReach = 7 * 24 * time.Hour

// EventOutlet is an outlet that carries an event.
type EventOutlet struct {
	WatchID uint64 `ch:"watch_id"`
	Event   uint64 `ch:"event_key"`
	// Outlet is before any merge.
	Outlet string `ch:"outlet"`
	// News is when its latest mention that may fire an alert was found, or the epoch.
	News time.Time `ch:"news"`
}

// readGrowingEvents returns the outlets of the watches' events that have gained a mention, or a merge, since a time.
// A mention that was taken out of an event is no news.
func readGrowingEvents(ctx context.Context, conn *db.DB, watchIDs []uint64, since time.Time) ([]EventOutlet, error) {
	if len(watchIDs) == 0 {
		return nil, nil
	}
	return db.All[EventOutlet](ctx, conn, `
		SELECT watch_id, event_key, outlet, news
		FROM (
			SELECT watch_id, event_key, toString(outlet) AS outlet, max(max(found_at)) OVER (PARTITION BY watch_id, event_key) AS grew,
				maxIf(found_at, alertable AND bitXor(watch_id, article) NOT IN (SELECT key FROM medya_data.event_edits WHERE NOT merge)) AS news
			FROM medya_data.event_matches
			WHERE watch_id IN $1 AND event != 0 AND first_seen > now64() - $3
			GROUP BY watch_id, event_key, outlet
		)
		WHERE grew >= fromUnixTimestamp64Milli($2)
			OR event_key IN (SELECT event FROM medya_data.event_edits WHERE merge AND version >= $2 * 1000)`,
		watchIDs, since.UnixMilli(), int64(EscalationReach.Seconds()))
}

// readEscalationsOf returns what has been decided about some events, each under the key that it has now.
func readEscalationsOf(ctx context.Context, conn *db.DB, events []uint64) ([]Escalation, error) {
	if len(events) == 0 {
		return nil, nil
	}
	return db.All[Escalation](ctx, conn, `
		SELECT sender, type, outlets, [merged] AS events
		FROM (SELECT *, `+coverage.MergedEvent("events[1]")+` AS merged FROM medya_data.escalations WHERE type != 'spike')
		WHERE merged IN ?`, events)
}

// saveEscalations stores what alerts are to tell.
func saveEscalations(ctx context.Context, conn *db.DB, escalations []Escalation) error {
	return db.Insert(ctx, conn, "escalations", escalations...)
}

type senderTime struct {
	Sender model.SenderID `ch:"sender"`
	At     time.Time      `ch:"at"`
}

func readTimesBySender(ctx context.Context, conn *db.DB, sql string, args ...any) (map[model.SenderID]time.Time, error) {
	times := map[model.SenderID]time.Time{}
	return times, db.Each(ctx, conn, func(r senderTime) error { times[r.Sender] = r.At; return nil }, sql, args...)
}

// readLastSpikes returns when each alert last had a spike.
func readLastSpikes(ctx context.Context, conn *db.DB) (map[model.SenderID]time.Time, error) {
	return readTimesBySender(ctx, conn, "SELECT sender, max(e.at) AS at FROM medya_data.escalations AS e WHERE type = 'spike' GROUP BY sender")
}

// readHistoryBegins returns since when the watch of each alert for spikes is known to have been counted: from its
// first mention or the adding of the alert, but not before there was a feed.
func readHistoryBegins(ctx context.Context, conn *db.DB) (map[model.SenderID]time.Time, error) {
	return readTimesBySender(ctx, conn, `
		WITH spiking AS (SELECT * FROM `+sendingAlerts+` WHERE spike != '')
		SELECT id AS sender,
			toDateTime64(assumeNotNull(greatest(if(first > 0, least(first, added_at), added_at), (SELECT matched FROM medya_data.horizon),
				(SELECT if(count() = 0, now64(), min(added_at)) FROM medya_data.feed_settings))),
				3, 'UTC') AS at
		FROM spiking
		LEFT JOIN (
			SELECT watch_id AS watch_key, min(first_seen) AS first
			FROM medya_data.matches
			WHERE watch_id IN (SELECT watch_id FROM spiking) AND first_seen > now64() - ?
			GROUP BY watch_id
		) AS m ON watch_key = watch_id`,
		int64(spike.MostHistory.Seconds()))
}

// readHourlyCounts returns the hours of a spike.History for each of the watches, of one kind of outlet or of all.
func readHourlyCounts(ctx context.Context, conn *db.DB, watchIDs []uint64, kind string, now time.Time) (map[uint64]map[int64]spike.Count, error) {
	type row struct {
		WatchID  uint64 `ch:"watch_id"`
		Hour     int64  `ch:"hour"`
		Mentions uint64 `ch:"mentions"`
		Stories  uint64 `ch:"stories"`
	}
	c := coverage.MentionConditions(coverage.MentionFilter{Kind: kind, Since: now.Add(-spike.MostHistory - 3*time.Hour)})
	c.Add(true, "watch_id IN ? AND ifNull(published, first_seen) >= first_seen - ?", watchIDs, int64(spike.StaleAfter.Seconds()))
	counts := map[uint64]map[int64]spike.Count{}
	for _, id := range watchIDs {
		counts[id] = map[int64]spike.Count{}
	}
	return counts, db.Each(db.ForReport(ctx), conn, func(r row) error {
		counts[r.WatchID][r.Hour] = spike.Count{Mentions: int(r.Mentions), Stories: int(r.Stories)}
		return nil
	}, `
		SELECT watch_id, toInt64(toStartOfHour(first_seen)) AS hour, count() AS mentions, uniqExact(story) AS stories
		FROM medya_data.live_matches
		`+c.Where()+`
		GROUP BY watch_id, hour`, c.Args...)
}

// Arrival is a mention of the last spike.Span.
type Arrival struct {
	spike.Arrival
	Event uint64
	// Outlet is before any merge.
	Outlet string
}

// readArrivals returns, by watch, the latest mentions of those of the watches that have enough for a spike.
func readArrivals(ctx context.Context, conn *db.DB, watchIDs []uint64, now time.Time) (map[uint64][]Arrival, error) {
	type row struct {
		coverage.Match
		Key       uint64    `ch:"event_key"`
		FeedAdded time.Time `ch:"feed_added"`
		FeedRead  time.Time `ch:"feed_read"`
	}
	arrivals := map[uint64][]Arrival{}
	if len(watchIDs) == 0 {
		return arrivals, nil
	}
	// The poll that brought an item began a little before the item was first seen, and five minutes step over it.
	return arrivals, db.Each(ctx, conn, func(r row) error {
		a := spike.Arrival{Story: r.Story, FirstSeen: r.FirstSeen, IsNews: r.Alertable, FeedAdded: r.FeedAdded, FeedRead: r.FeedRead}
		if r.Published != nil {
			a.Published = *r.Published
		}
		arrivals[r.WatchID] = append(arrivals[r.WatchID], Arrival{a, r.Key, r.Outlet})
		return nil
	}, `
		SELECT watch_id, story, event_key, outlet, first_seen, published, alertable, feed_added,
			arrayMax(arrayFilter(at -> at < first_seen - INTERVAL 5 MINUTE, reads)) AS feed_read
		FROM (
			SELECT *, count() OVER (PARTITION BY watch_id) AS peers
			FROM medya_data.event_matches
			WHERE watch_id IN $1 AND event != 0 AND first_seen >= fromUnixTimestamp64Milli($2)
		) AS m
		LEFT JOIN (SELECT id, min(added_at) AS feed_added FROM medya_data.feed_settings GROUP BY id) AS f ON f.id = m.feed_id
		LEFT JOIN (
			SELECT feed_id AS polled, groupArray(at) AS reads
			FROM medya_data.polls
			WHERE outcome != 'failed' AND at >= fromUnixTimestamp64Milli($2) - INTERVAL 2 HOUR
			GROUP BY feed_id
		) AS p ON polled = m.feed_id
		WHERE peers >= $3`, watchIDs, now.Add(-spike.Span).UnixMilli(), spike.LeastMentions)
}

// pendingEscalations gives what the alerts in `chosen` have not delivered.
const pendingEscalations = `
	SELECT *
	FROM medya_data.escalations FINAL
	WHERE sender IN chosen_ids
		AND at >= found_since
		AND at > seen_since
		AND (sender, key) NOT IN (
			SELECT sender, key
			FROM medya_data.deliveries
			WHERE sender IN chosen_ids AND NOT retraction AND at > seen_since - INTERVAL 1 DAY
		)`

// readPendingEscalations returns up to limit of those that an alert has to send from a cursor on, oldest first.
// Their events have the keys that they have now.
func readPendingEscalations(ctx context.Context, conn *db.DB, alert Alert, cursor time.Time, limit int) ([]Escalation, error) {
	return db.All[Escalation](ctx, conn, pendingSince(cursor, alert)+`
		SELECT * REPLACE arrayDistinct(arrayMap(one -> `+coverage.MergedEvent("one")+`, events)) AS events
		FROM (`+pendingEscalations+`)
		ORDER BY at, type, outlets
		LIMIT ?`, limit)
}
