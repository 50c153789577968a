package alert

import (
	"context"
	"errors"
	"fmt"
	"slices"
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

// pendingSince begins a query about what some alerts have to send since a cursor. Their IDs are written into it,
// because ClickHouse would plan `chosen` anew wherever it is read.
func pendingSince(cursor time.Time, alerts ...Alert) string {
	since := cursor.Add(-coverage.CursorOverlap)
	seenSince := max(since.Add(-coverage.NewsAge).UnixMilli(), time.Now().Add(-customer.OwedFor).UnixMilli())
	var ids, watches, webhooks, operators []uint64
	for _, a := range alerts {
		ids, watches = append(ids, uint64(a.ID)), append(watches, a.WatchID)
		if a.Traits().ForPrograms {
			webhooks = append(webhooks, uint64(a.ID))
		}
		if a.WatchID == 0 {
			operators = append(operators, uint64(a.ID))
		}
	}
	return fmt.Sprintf(`
		WITH fromUnixTimestamp64Milli(toInt64(%d)) AS found_since, fromUnixTimestamp64Milli(toInt64(%d)) AS seen_since,
			%s AS chosen_ids, %s AS chosen_watches, %s AS chosen_webhooks, %s AS chosen_operators,
			chosen AS (SELECT * FROM %s WHERE id IN chosen_ids) `,
		since.UnixMilli(), seenSince, db.Keys(ids), db.Keys(watches), db.Keys(webhooks), db.Keys(operators), sendingAlerts)
}

// needed says which of the queries below could find anything. Each costs ClickHouse more to plan than to run.
type needed struct {
	Retractions bool `ch:"retractions"`
	Escalations bool `ch:"escalations"`
}

func readNeededSince(ctx context.Context, conn *db.DB, cursor time.Time) (needed, error) {
	return db.One[needed](ctx, conn, pendingSince(cursor)+`
		SELECT toBool(countIf(need = 1) > 0) AS retractions, toBool(countIf(need = 2) > 0) AS escalations
		FROM (
			SELECT 1 AS need FROM (`+coverage.LatelyWithdrawn+`)
			UNION ALL
			SELECT 2 FROM medya_data.escalations WHERE at >= found_since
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
			WHERE alertable AND found_at >= found_since AND first_seen > seen_since AND watch_id IN chosen_watches
		) AS m
		JOIN chosen AS a ON a.watch_id = m.watch_id
		WHERE a.per NOT IN ('event', 'none')
			AND (a.kind = '' OR (toString(a.kind), toString(m.outlet)) IN (` + outletKinds + `))
			AND ` + wasListening("m.found_at") + `
			AND (sender, key) NOT IN (
				SELECT sender, key
				FROM medya_data.deliveries
				WHERE sender IN chosen_ids AND NOT retraction AND at > seen_since - INTERVAL 3 DAY
			)`
	outletKinds = `
		SELECT toString(o.kind), d.domain
		FROM (SELECT domain, if(merged_into = '', domain, merged_into) AS target FROM medya_data.outlets FINAL) AS d
		JOIN (SELECT domain, kind FROM medya_data.outlets FINAL) AS o ON o.domain = d.target`
	pendingRetractions = `
		SELECT DISTINCT sender, key, article
		FROM medya_data.deliveries
		WHERE sender IN chosen_webhooks
			AND NOT retraction
			AND article IN (` + coverage.LatelyWithdrawn + `)
			AND (sender, key) NOT IN (SELECT sender, key FROM medya_data.deliveries WHERE sender IN chosen_ids AND retraction)`
	pendingTroubles = `
		SELECT a.id AS sender, t.key AS key, message
		FROM (SELECT * FROM chosen WHERE watch_id = 0) AS a
		CROSS JOIN (
			SELECT cityHash64(feed_id, last_poll) AS key, assumeNotNull(last_poll) AS since, toUInt64(0) AS about, 'The feed ' || url
				|| ' was stopped: ' || ` + schema.InEnglish("error") + ` AS message
			FROM medya_data.feeds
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
			AND (sender, key) NOT IN (SELECT sender, key FROM medya_data.deliveries WHERE sender IN chosen_operators)`
)

// work is what an alert on the shared cursor has to send.
type work struct {
	Sender    model.SenderID `ch:"sender"`
	Oldest    time.Time      `ch:"oldest"`
	Escalated bool           `ch:"escalated"`
}

// readWork returns a row for each of the alerts that has something to send from the cursor on.
func readWork(ctx context.Context, conn *db.DB, alerts []Alert, cursor time.Time) ([]work, error) {
	if len(alerts) == 0 {
		return nil, nil
	}
	need, err := readNeededSince(ctx, conn, cursor)
	if err != nil {
		return nil, err
	}
	pending := "SELECT sender, found_at AS since, false AS escalates FROM (" + pendingMentions + ")"
	if need.Retractions {
		pending += " UNION ALL SELECT sender, found_since, false FROM (" + pendingRetractions + ")"
	}
	if need.Escalations {
		pending += " UNION ALL SELECT sender, at, toBool(type != 'event') FROM (" + pendingEscalations + ")"
	}
	if slices.ContainsFunc(alerts, func(a Alert) bool { return a.WatchID == 0 }) {
		pending += " UNION ALL SELECT sender, now64(), false FROM (" + pendingTroubles + ")"
	}
	return db.All[work](ctx, conn, pendingSince(cursor, alerts...)+`
		SELECT sender, min(since) AS oldest, max(escalates) AS escalated
		FROM (`+pending+`)
		GROUP BY sender
		ORDER BY oldest, sender`)
}

// readPending returns up to limit things that an alert has to send from a cursor on, oldest first.
func readPending(ctx context.Context, conn *db.DB, alert Alert, cursor time.Time, need needed, limit int) ([]Pending, error) {
	with, upTo := pendingSince(cursor, alert), " LIMIT "+strconv.Itoa(limit)
	if alert.WatchID == 0 {
		return db.All[Pending](ctx, conn, with+pendingTroubles+" ORDER BY since"+upTo)
	}
	labels, err := source.ReadOutletLabels(ctx, conn)
	var retractions []Pending
	if err == nil && need.Retractions {
		retractions, err = db.All[Pending](ctx, conn, with+`
			SELECT sender, key, article, true AS retraction, `+coverage.MentionIDColumn+` AS id
			FROM (SELECT *, toUInt64($1) AS watch_id FROM (`+pendingRetractions+`))`+upTo, alert.WatchID)
	}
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
			WHERE watch_id = $1 AND first_seen > seen_since - INTERVAL 2 DAY
			GROUP BY story
		) AS o ON story_key = p.story
		ORDER BY first_seen, published
		LIMIT 1 BY key`+upTo, alert.WatchID)
	for i, m := range mentions {
		mentions[i].OutletName = labels.Of(m.Outlet)
	}
	return append(mentions, retractions...), err
}
