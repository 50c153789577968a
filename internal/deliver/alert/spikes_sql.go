package alert

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/match/spike"
	"medya/internal/model"
)

// readHistoryBegins returns since when the watches of each alert for spikes are known to have been counted: from their
// first mention or the adding of the alert, but not before there was a feed.
func readHistoryBegins(ctx context.Context, conn *db.DB, alerts []Alert) (map[model.SenderID]time.Time, error) {
	alerts = slices.DeleteFunc(slices.Clone(alerts), func(a Alert) bool { return a.Spike == "" })
	pairs, watchIDs := covered(alerts)
	firsts, firstsErr := readTimesBySender(ctx, conn, `
		SELECT covering AS sender, min(first) AS at
		FROM (
			SELECT watch_id, min(first_seen) AS first
			FROM medya_data.matches
			WHERE import_id = 0 AND watch_id IN `+db.Keys(watchIDs)+" AND first_seen > "+db.Moment(time.Now().Add(-spike.MostHistory))+`
			GROUP BY watch_id
		) AS m
		JOIN `+pairs+` AS pairs ON covered = watch_id
		GROUP BY covering`)
	earliest, err := db.Value[time.Time](ctx, conn, `
		SELECT toDateTime64(assumeNotNull(greatest((SELECT matched FROM medya_data.horizon), if(count() = 0, now64(), min(added_at)))), 3, 'UTC') AS value
		FROM medya_data.feed_settings`)
	begins := map[model.SenderID]time.Time{}
	for _, a := range alerts {
		first := slices.MinFunc([]time.Time{cmp.Or(firsts[a.ID], a.AddedAt), a.AddedAt}, time.Time.Compare)
		begins[a.ID] = slices.MaxFunc([]time.Time{first, earliest}, time.Time.Compare)
	}
	return begins, cmp.Or(firstsErr, err)
}

// readHourlyCounts returns the hours of a spike.History for each of some alerts, which count the same kind of outlet.
func readHourlyCounts(ctx context.Context, conn *db.DB, alerts []Alert, now time.Time) (map[model.SenderID]map[int64]spike.Count, error) {
	type row struct {
		Sender   model.SenderID `ch:"covering"`
		Hour     int64          `ch:"hour"`
		Mentions uint64         `ch:"mentions"`
		Stories  uint64         `ch:"stories"`
	}
	pairs, watchIDs := covered(alerts)
	since := now.Add(-spike.MostHistory - 3*time.Hour)
	q, err := coverage.NewQuery(ctx, conn, coverage.Filter{WatchIDs: watchIDs, Kind: alerts[0].Kind, Since: since, Uploads: coverage.NoUploads})
	if err != nil {
		return nil, err
	}
	counts := map[model.SenderID]map[int64]spike.Count{}
	for _, a := range alerts {
		counts[a.ID] = map[int64]spike.Count{}
	}
	return counts, db.Each(db.ForReport(ctx), conn, func(r row) error {
		counts[r.Sender][r.Hour] = spike.Count{Mentions: int(r.Mentions), Stories: int(r.Stories)}
		return nil
	}, `
		SELECT covering, toInt64(toStartOfHour(first_seen)) AS hour, uniqExact(article) AS mentions, uniqExact(story) AS stories
		FROM (`+q.SQL().Select("watch_id, article, story, first_seen")+` AND ifNull(published, first_seen) >= first_seen - ?) AS m
		JOIN `+pairs+` AS pairs ON covered = watch_id
		GROUP BY covering, hour`, int64(spike.StaleAfter.Seconds()))
}

// Arrival is a mention of the last spike.Span.
type Arrival struct {
	spike.Arrival
	Article, Event uint64
	// Outlet is before any merge.
	Outlet string
}

// readArrivals returns, by watch, the latest mentions of some alerts' watches.
func readArrivals(ctx context.Context, conn *db.DB, alerts []Alert, now time.Time) (map[uint64][]Arrival, error) {
	type row struct {
		coverage.Match
		Key       uint64    `ch:"event_key"`
		FeedAdded time.Time `ch:"feed_added"`
		FeedRead  time.Time `ch:"feed_read"`
	}
	_, watchIDs := covered(alerts)
	since := now.Add(-spike.Span)
	q, err := coverage.NewQuery(ctx, conn, coverage.Filter{WatchIDs: watchIDs, Since: since, Uploads: coverage.NoUploads})
	if err != nil {
		return nil, err
	}
	s, arrivals := q.SQL(), map[uint64][]Arrival{}
	// The poll that brought an item began a little before the item was first seen, and five minutes step over it.
	return arrivals, db.Each(db.ForReport(ctx), conn, func(r row) error {
		a := spike.Arrival{Story: r.Story, FirstSeen: r.FirstSeen, IsNews: r.Alertable, FeedAdded: r.FeedAdded, FeedRead: r.FeedRead}
		if r.Published != nil {
			a.Published = *r.Published
		}
		arrivals[r.WatchID] = append(arrivals[r.WatchID], Arrival{a, r.Article, r.Key, r.Outlet})
		return nil
	}, `
		SELECT watch_id, article, story, event_key, outlet, first_seen, published, alertable, feed_added,
			arrayMax(arrayFilter(at -> at < first_seen - INTERVAL 5 MINUTE, reads)) AS feed_read
		FROM (`+s.Select("watch_id, article, story, feed_id, outlet, first_seen, published, alertable, "+s.EventKey()+` AS event_key,
			count() OVER (PARTITION BY `+s.CustomerKey()+") AS of_customer")+` AND event != 0
		) AS m
		LEFT JOIN (SELECT id, min(added_at) AS feed_added FROM medya_data.feed_settings GROUP BY id) AS f ON f.id = m.feed_id
		LEFT JOIN (
			SELECT feed_id AS polled, groupArray(at) AS reads
			FROM medya_data.polls
			WHERE outcome != 'failed' AND at >= `+db.Moment(since)+` - INTERVAL 2 HOUR
			GROUP BY feed_id
		) AS p ON polled = m.feed_id
		WHERE of_customer >= ?`, spike.LeastMentions)
}
