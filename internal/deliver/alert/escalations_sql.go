package alert

import (
	"context"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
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
	News       time.Time `ch:"news"`
	HasConcern bool      `ch:"has_concern"`
	Stories    []uint64  `ch:"stories"`
}

// ofCustomers picks all that the customers of some alerts have had since a time.
func ofCustomers(ctx context.Context, conn *db.DB, alerts []Alert, since time.Time) (coverage.Query, error) {
	scope := caller.Scope{Limited: true}
	for _, a := range alerts {
		scope.CustomerIDs = append(scope.CustomerIDs, a.CustomerID)
	}
	scope.CustomerIDs = caller.WithoutRepeats(scope.CustomerIDs)
	return coverage.NewQuery(ctx, conn, coverage.Filter{Scope: scope, Since: since, Uploads: coverage.NoUploads})
}

// readGrowingEvents returns the outlets of the picked events that have gained a mention, a concern or a merge since a time.
// An article that was taken out of an event is no news.
func readGrowingEvents(ctx context.Context, conn *db.DB, q coverage.Query, since time.Time) ([]EventOutlet, error) {
	s := q.SQL()
	return db.All[EventOutlet](db.ForReport(ctx), conn, `
		SELECT watch_id, event_key, domain AS outlet, news, has_concern, stories
		FROM (`+s.Select("watch_id, "+s.EventKey()+` AS event_key, toString(outlet) AS domain,
				max(max(greatest(found_at, switched_at))) OVER (PARTITION BY event_key) AS grew,
				maxIf(found_at, alertable AND NOT (`+s.WasTakenOut()+")) AS news, groupUniqArray(story) AS stories, "+
		"toBool("+s.HasConcern()+") AS has_concern")+` AND event != 0
			GROUP BY watch_id, event_key, domain, has_concern
		)
		WHERE grew >= `+db.Moment(since)+" OR event_key IN "+db.Keys(q.ByEvent().MergedSince(since)))
}

// readEscalationsOf returns what has been decided for some alerts about at least some events.
func readEscalationsOf(ctx context.Context, conn *db.DB, alerts []Alert, events []uint64) ([]Escalation, error) {
	var senders, mixedIn []uint64
	for _, a := range alerts {
		senders, mixedIn = append(senders, uint64(a.ID)), append(mixedIn, a.WatchID^customer.Key(a.CustomerID))
	}
	// The lower half of a key is the same whichever release has stored it.
	lowerHalves := make([]uint64, len(events))
	for i, key := range events {
		lowerHalves[i] = uint64(uint32(key))
	}
	return db.All[Escalation](ctx, conn, `
		SELECT sender, type, outlets, events
		FROM medya_data.escalations
		WHERE type IN ('event', 'spread') AND sender IN `+db.Keys(senders)+`
			AND bitAnd(bitXor(events[1], `+db.Mapped("sender", senders, mixedIn, "toUInt64(0)")+"), 0xFFFFFFFF) IN "+db.Keys(lowerHalves))
}

// readShownByPeers returns those of the events' first articles that the alert's reader has had from another alert.
func readShownByPeers(ctx context.Context, conn *db.DB, alert Alert, events []coverage.Event) (map[uint64]bool, error) {
	if len(alert.peers) == 0 {
		return nil, nil
	}
	var peers, articles []uint64
	for _, id := range alert.peers {
		peers = append(peers, uint64(id))
	}
	for _, event := range events {
		articles = append(articles, event.First().Number)
	}
	return conn.KeySet(ctx, "SELECT article AS value FROM medya_data.deliveries WHERE sender IN "+db.Keys(peers)+" AND article IN "+db.Keys(articles))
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
func readPendingEscalations(ctx context.Context, conn *db.DB, alert Alert, cursor time.Time, limit int) ([]Escalation, error) {
	return db.All[Escalation](ctx, conn, pendingSince(cursor, alert)+`
		SELECT *
		FROM (`+pendingEscalations+`)
		ORDER BY at, type, outlets
		LIMIT ?`, limit)
}
