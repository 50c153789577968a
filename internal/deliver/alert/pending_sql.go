package alert

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/model"
	"medya/internal/source"
	"medya/schema"
)

// Cursor says that what was found before Until has been sent.
type Cursor struct {
	Until   time.Time `ch:"until"`
	Version int64     `ch:"version"`
}

// readCursor returns the shared cursor.
func readCursor(ctx context.Context, conn *db.DB) (Cursor, error) {
	cursor, err := db.One[Cursor](ctx, conn, "SELECT * FROM medya_data.alert_cursor FINAL")
	if errors.Is(err, model.ErrNotFound) {
		return Cursor{Until: coverage.CursorStart}, nil
	}
	return cursor, err
}

// moveCursor moves the cursor on from where it was read. It loses to a rewind made meanwhile.
func moveCursor(ctx context.Context, conn *db.DB, from Cursor, to time.Time) error {
	return db.Insert(ctx, conn, "alert_cursor", Cursor{to, from.Version + 1})
}

// RewindCursor makes the alerts look at everything again, as they must after a restore.
func RewindCursor(ctx context.Context, conn *db.DB) error {
	cursor, err := readCursor(ctx, conn)
	if err != nil {
		return err
	}
	return db.Insert(ctx, conn, "alert_cursor", Cursor{coverage.CursorStart, cursor.Version + 2})
}

// Pending is something that an alert has yet to send: a mention, a retraction or a message to the operator.
type Pending struct {
	deliver.Delivery
	coverage.Mention
	Outlets uint64 `ch:"outlets"`
	Message string `ch:"message"`
}

// pendingSince begins a query about what has come since a cursor. It names the alerts that are asked about.
func pendingSince(cursor time.Time, alerts string) string {
	since := cursor.Add(-coverage.CursorOverlap)
	seenSince := max(since.Add(-coverage.NewsAge).UnixMilli(), time.Now().Add(-customer.OwedFor).UnixMilli())
	return fmt.Sprintf(`
		WITH fromUnixTimestamp64Milli(toInt64(%d)) AS found_since, fromUnixTimestamp64Milli(toInt64(%d)) AS seen_since, chosen AS (%s) `,
		since.UnixMilli(), seenSince, alerts)
}

// needed says which of the queries below could find anything. Each costs ClickHouse more to plan than to run.
type needed struct {
	Retractions bool `ch:"retractions"`
	Troubles    bool `ch:"troubles"`
	Escalations bool `ch:"escalations"`
}

func readNeededSince(ctx context.Context, conn *db.DB, cursor time.Time) (needed, error) {
	return db.One[needed](ctx, conn, pendingSince(cursor, "SELECT 1")+`
		SELECT toBool(countIf(need = 1) > 0) AS retractions, toBool(countIf(need = 2) > 0) AS troubles,
			toBool(countIf(need = 3) > 0) AS escalations
		FROM (
			SELECT 1 AS need
			FROM (`+coverage.LatelyWithdrawn+`)
			UNION ALL
			SELECT 2
			FROM medya_data.alerts FINAL
			WHERE watch_id = 0 AND NOT removed
			UNION ALL
			SELECT 3
			FROM medya_data.escalations
			WHERE at >= found_since
		)`)
}

// Each query gives what the alerts in `chosen` have not delivered.
var (
	// A story may have been sent for a copy that came up to three days before.
	pendingMentions = `
		SELECT a.id AS sender, if(a.per_story, m.story, m.article) AS key, m.*
		FROM (
			SELECT *
			FROM medya_data.live_matches
			WHERE alertable AND found_at >= found_since AND first_seen > seen_since AND watch_id IN (SELECT watch_id FROM chosen)
		) AS m
		JOIN chosen AS a ON a.watch_id = m.watch_id
		WHERE a.per NOT IN ('event', 'none')
			AND (a.kind = '' OR (toString(a.kind), toString(m.outlet)) IN (` + outletKinds + `))
			AND ` + wasListening("m.found_at") + `
			AND (sender, key) NOT IN (
				SELECT sender, key
				FROM medya_data.deliveries
				WHERE sender IN (SELECT id FROM chosen) AND NOT retraction AND at > seen_since - INTERVAL 3 DAY
			)`
	outletKinds = `
		SELECT toString(o.kind), d.domain
		FROM (SELECT domain, if(merged_into = '', domain, merged_into) AS target FROM medya_data.outlets FINAL) AS d
		JOIN (SELECT domain, kind FROM medya_data.outlets FINAL) AS o ON o.domain = d.target`
	pendingRetractions = `
		SELECT DISTINCT sender, key, article
		FROM medya_data.deliveries
		WHERE sender IN (SELECT id FROM chosen WHERE channel = 'webhook')
			AND NOT retraction
			AND article IN (` + coverage.LatelyWithdrawn + `)
			AND (sender, key) NOT IN (SELECT sender, key FROM medya_data.deliveries WHERE sender IN (SELECT id FROM chosen) AND retraction)`
	pendingTroubles = `
		SELECT a.id AS sender, t.key AS key, message
		FROM (SELECT * FROM chosen WHERE watch_id = 0) AS a
		CROSS JOIN (
			SELECT cityHash64(feed_id, last_poll) AS key, assumeNotNull(last_poll) AS since, toUInt64(0) AS about, 'The feed ' || url
				|| ' was stopped: ' || error AS message
			FROM medya.feeds
			WHERE state = 'stopped'
			UNION ALL
			SELECT cityHash64(sender, failing_since), failing_since, sender, 'The alert or digest ' || leftPad(lower(hex(sender)), 12, '0')
				|| ' keeps failing: ' || ` + schema.InEnglish("error") + `
			FROM medya_data.sender_status FINAL
			WHERE failures >= 3
			UNION ALL
			SELECT cityHash64(sender, email, at), at, sender, if(email = '', 'The alert ', 'The recipient ' || email || ' of the digest ')
				|| leftPad(lower(hex(sender)), 12, '0') || ' is switched off: ' || ` + schema.InEnglish("cause") + `
				|| '. Once that is mended, "medya ' || if(email = '', 'alert', 'digest') || ' resume" sends what it has missed.'
			FROM medya_data.switched_off FINAL
			WHERE why = 'refused'
			UNION ALL
			SELECT cityHash64(worker, kind, since), since, 0, 'Since ' || toString(toDateTime(since, 'UTC')) || ' UTC: '
				|| ` + schema.InEnglish("w.message") + `
			FROM medya_data.troubles AS w FINAL
			WHERE checked_at >= since + INTERVAL 10 SECOND
		) AS t
		WHERE ` + wasListening("since") + `
			AND since > now() - INTERVAL 14 DAY
			AND about != a.id
			AND (sender, key) NOT IN (SELECT sender, key FROM medya_data.deliveries WHERE sender IN (SELECT id FROM chosen WHERE watch_id = 0))`
)

// Busy is an alert that has something to send.
type Busy struct {
	ID      model.SenderID `ch:"id"`
	WatchID uint64         `ch:"watch_id"`
	// Host is that of the receiver. It is empty for mail.
	Host string `ch:"host"`
	// Urgent is set for a webhook that works. Other alerts wait by design.
	Urgent bool `ch:"urgent"`
	// Escalated is set if a spread or a spike is among what it has to send.
	Escalated bool `ch:"escalated"`
	// Oldest is how far the shared cursor may move for this alert's sake.
	Oldest time.Time `ch:"oldest"`
}

// readBusyAlerts lists the alerts that have something to send from the cursor on, and those with a cursor of their own.
// One that is switched off or paused keeps its cursor, and waits, but a paused webhook is still sent retractions.
func readBusyAlerts(ctx context.Context, conn *db.DB, cursor Cursor) ([]Busy, error) {
	const behind = "SELECT sender FROM medya_data.sender_status FINAL WHERE owed_since > 0"
	need, err := readNeededSince(ctx, conn, cursor.Until)
	if err != nil {
		return nil, err
	}
	work := "SELECT sender, found_at AS since, 1 AS working FROM (" + pendingMentions + ") UNION ALL SELECT sender, now64(), 0 FROM (" + behind + ")"
	if need.Retractions {
		work += " UNION ALL SELECT sender, found_since, 1 FROM (" + pendingRetractions + ")"
	}
	if need.Escalations {
		work += " UNION ALL SELECT sender, at, if(type = 'event', 1, 2) FROM (" + pendingEscalations + ")"
	}
	if need.Troubles {
		work += " UNION ALL SELECT sender, now64(), 1 FROM (" + pendingTroubles + ")"
	}
	return db.All[Busy](ctx, conn, pendingSince(cursor.Until, "SELECT * FROM "+sendingAlerts+" WHERE id NOT IN ("+behind+")")+`
		SELECT id, watch_id, if(channel = 'email', '', domain(target)) AS host, toBool(channel = 'webhook' AND works) AS urgent, escalated,
			oldest
		FROM `+sendingAlerts+` AS a
		JOIN (
			SELECT sender, min(since) AS oldest, min(working) > 0 AS works, toBool(max(working) = 2) AS escalated
			FROM (`+work+`)
			GROUP BY sender
		) AS b ON b.sender = a.id
		WHERE id NOT IN (SELECT sender FROM medya_data.switched_off FINAL WHERE why != '') AND (works OR channel = 'webhook' OR NOT held)
		ORDER BY works DESC, oldest, id`)
}

// hasAlerts reports whether there is any alert.
func hasAlerts(ctx context.Context, conn *db.DB) (bool, error) {
	n, err := conn.Count(ctx, liveAlerts)
	return n > 0, err
}

// readPending returns up to limit things that an alert has to send from a cursor on, oldest first.
func readPending(ctx context.Context, conn *db.DB, alert Alert, cursor time.Time, limit int) ([]Pending, error) {
	with, upTo := pendingSince(cursor, "SELECT * FROM "+sendingAlerts+" WHERE id = $1"), " LIMIT "+strconv.Itoa(limit)
	if alert.WatchID == 0 {
		return db.All[Pending](ctx, conn, with+pendingTroubles+" ORDER BY since"+upTo, uint64(alert.ID))
	}
	need, err := readNeededSince(ctx, conn, cursor)
	var retractions []Pending
	if err == nil && need.Retractions {
		retractions, err = db.All[Pending](ctx, conn, with+`
			SELECT sender, key, article, true AS retraction, `+coverage.MentionIDColumn+` AS id
			FROM (SELECT *, toUInt64($2) AS watch_id FROM (`+pendingRetractions+`))`+upTo, uint64(alert.ID), alert.WatchID)
	}
	if err != nil {
		return nil, err
	}
	labels, err := source.ReadOutletLabels(ctx, conn)
	if err != nil {
		return nil, err
	}
	mentions, err := db.All[Pending](ctx, conn, with+`
		SELECT sender, key, article, `+coverage.MentionIDColumn+` AS id, source, title, link, published, first_seen, words,
			lower(hex(reinterpretAsFixedString(bitXor(watch_id, p.story)))) AS story, outlets, merged_outlet AS outlet
		FROM `+coverage.WithOutlet(pendingMentions)+` AS p
		LEFT JOIN (
			SELECT story AS story_key, uniqExact(`+source.MergedOutlet+`) AS outlets
			FROM medya_data.live_matches
			WHERE watch_id = $2 AND first_seen > seen_since - INTERVAL 2 DAY
			GROUP BY story
		) AS o ON story_key = p.story
		ORDER BY first_seen, published
		LIMIT 1 BY key`+upTo, uint64(alert.ID), alert.WatchID)
	for i, m := range mentions {
		mentions[i].OutletName = labels.Of(m.Outlet)
	}
	return append(mentions, retractions...), err
}
