package alert

import (
	"cmp"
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
	Day     string `ch:"day"`
	Message string `ch:"message"`
}

// seenSince is when the oldest item that alerts may still have to send from a cursor on was first seen.
func seenSince(cursor time.Time) time.Time {
	return time.UnixMilli(max(cursor.Add(-coverage.CursorOverlap-coverage.NewsAge).UnixMilli(), time.Now().Add(-customer.OwedFor).UnixMilli()))
}

// pendingSince begins a query about what some alerts have to send since a cursor. Their IDs are written into it,
// because ClickHouse would plan `chosen` anew wherever it is read.
func pendingSince(cursor time.Time, alerts ...Alert) string {
	var ids, webhooks, operators []uint64
	for _, a := range alerts {
		ids = append(ids, uint64(a.ID))
		if a.Traits().ForPrograms {
			webhooks = append(webhooks, uint64(a.ID))
		}
		if a.IsOfSystem() {
			operators = append(operators, uint64(a.ID))
		}
	}
	return fmt.Sprintf(`
		WITH %s AS found_since, %s AS seen_since, %s AS chosen_ids, %s AS chosen_webhooks, %s AS chosen_operators,
			chosen AS (SELECT * FROM %s WHERE id IN chosen_ids) `,
		db.Moment(cursor.Add(-coverage.CursorOverlap)), db.Moment(seenSince(cursor)), db.Keys(ids), db.Keys(webhooks), db.Keys(operators), sendingAlerts)
}

// covered gives a row with `covering` and `covered` for each alert and each of its watches, and lists those.
func covered(alerts []Alert) (sql string, watchIDs []uint64) {
	var senders []uint64
	watchIDs = []uint64{}
	for _, a := range alerts {
		for _, w := range a.watches {
			senders, watchIDs = append(senders, uint64(a.ID)), append(watchIDs, w.ID)
		}
	}
	return "(SELECT covering, covered FROM system.one ARRAY JOIN " + db.Keys(senders) + " AS covering, " + db.Keys(watchIDs) + " AS covered)", watchIDs
}

// hasConcern is a column that costs nothing unless an alert asks for it.
func hasConcern(q coverage.Query, alerts []Alert) string {
	if slices.ContainsFunc(alerts, func(a Alert) bool { return a.Concerns || slices.Contains(a.LetThrough, Concerns) }) {
		return "toBool(" + q.SQL().HasConcern() + ") AS has_concern"
	}
	return "false AS has_concern"
}

// pendingMentions gives what some alerts, which are `chosen`, have not delivered. People are not told again of what any of their alerts has shown.
// A story may have been sent for a copy that came up to three days before. A concern that an edit has brought is due from that edit.
func pendingMentions(ctx context.Context, conn *db.DB, cursor time.Time, alerts ...Alert) (string, error) {
	pairs, watchIDs := covered(alerts)
	q, err := coverage.NewQuery(ctx, conn, coverage.Filter{WatchIDs: watchIDs, Since: seenSince(cursor)})
	if err != nil {
		return "", err
	}
	var senders, readers []uint64
	for _, a := range alerts {
		for _, id := range append([]model.SenderID{a.ID}, a.peers...) {
			senders, readers = append(senders, uint64(id)), append(readers, a.reader())
		}
	}
	delivered := `(
		SELECT ` + db.Mapped("sender", senders, readers, "toUInt64(0)") + `, arrayJoin(if(sender IN chosen_webhooks, [key], [key, article]))
		FROM medya_data.deliveries
		WHERE sender IN ` + db.Keys(senders) + " AND NOT retraction AND at > seen_since - INTERVAL 3 DAY)"
	reader := db.Mapped("a.id", senders, readers, "toUInt64(0)")
	return `
		SELECT a.id AS sender, if(a.per_story, m.story, m.article) AS key, if(a.concerns, greatest(m.found_at, m.switched_at), m.found_at) AS due_at, m.*
		FROM (
			` + q.SQL().Select("watch_id, article, story, outlet, first_seen, published, found_at, switched_at, "+coverage.Day+" AS day, "+hasConcern(q, alerts)) + `
				AND alertable AND (found_at >= found_since OR switched_at >= found_since)
		) AS m
		JOIN ` + pairs + ` AS pairs ON covered = m.watch_id
		JOIN (SELECT id, per, per_story, kind, concerns, added_at, pauses, customer_pauses FROM chosen) AS a ON a.id = covering
		WHERE a.per NOT IN ('event', 'none')
			AND due_at >= found_since
			AND (m.has_concern OR NOT a.concerns)
			AND (a.kind = '' OR (toString(a.kind), toString(m.outlet)) IN (` + outletKinds + `))
			AND ` + wasListening("due_at") + `
			AND (` + reader + ", if(a.per_story, m.story, m.article)) NOT IN " + delivered + `
			AND (` + reader + ", m.article) NOT IN " + delivered, nil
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
	outletKinds = `
		SELECT toString(o.kind), d.domain
		FROM (SELECT domain, if(merged_into = '', domain, merged_into) AS target FROM medya_data.outlets FINAL) AS d
		JOIN (SELECT domain, kind FROM medya_data.outlets FINAL) AS o ON o.domain = d.target`
	pendingRetractions = `
		SELECT DISTINCT sender, key, article, watch_id
		FROM medya_data.deliveries
		WHERE sender IN chosen_webhooks
			AND NOT retraction
			AND article IN (` + coverage.LatelyWithdrawn + `)
			AND (sender, key) NOT IN (SELECT sender, key FROM medya_data.deliveries WHERE sender IN chosen_ids AND retraction)`
	pendingTroubles = `
		SELECT a.id AS sender, t.key AS key, message
		FROM (SELECT * FROM chosen WHERE id IN chosen_operators) AS a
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
	// HasConcern is also set for an event, of which that is not known here.
	HasConcern bool `ch:"any_concern"`
}

// readWork returns a row for each of the alerts that has something to send from the cursor on.
func readWork(ctx context.Context, conn *db.DB, alerts []Alert, cursor time.Time) ([]work, error) {
	if len(alerts) == 0 {
		return nil, nil
	}
	need, needErr := readNeededSince(ctx, conn, cursor)
	mentions, mentionsErr := pendingMentions(ctx, conn, cursor, alerts...)
	if err := cmp.Or(needErr, mentionsErr); err != nil {
		return nil, err
	}
	pending := "SELECT sender, due_at AS since, false AS escalates, has_concern FROM (" + mentions + ")"
	if need.Retractions {
		pending += " UNION ALL SELECT sender, found_since, false, false FROM (" + pendingRetractions + ")"
	}
	if need.Escalations {
		pending += " UNION ALL SELECT sender, at, toBool(type != 'event'), true FROM (" + pendingEscalations + ")"
	}
	if slices.ContainsFunc(alerts, Alert.IsOfSystem) {
		pending += " UNION ALL SELECT sender, now64(), false, false FROM (" + pendingTroubles + ")"
	}
	return db.All[work](ctx, conn, pendingSince(cursor, alerts...)+`
		SELECT sender, min(since) AS oldest, max(escalates) AS escalated, max(has_concern) AS any_concern
		FROM (`+pending+`)
		GROUP BY sender
		ORDER BY oldest, sender`)
}

// readPending returns up to limit things that an alert has to send from a cursor on, oldest first.
func readPending(ctx context.Context, conn *db.DB, alert Alert, cursor time.Time, need needed, limit int) ([]Pending, error) {
	with, upTo := pendingSince(cursor, alert), " LIMIT "+strconv.Itoa(limit)
	if alert.IsOfSystem() {
		return db.All[Pending](ctx, conn, with+pendingTroubles+" ORDER BY since"+upTo)
	}
	unsent, err := pendingMentions(ctx, conn, cursor, alert)
	var retractions []Pending
	if err == nil && need.Retractions {
		retractions, err = db.All[Pending](ctx, conn, with+"SELECT *, true AS retraction FROM ("+pendingRetractions+")"+upTo)
	}
	if err != nil {
		return nil, err
	}
	mentions, err := db.All[Pending](ctx, conn, with+`
		SELECT sender, key, article, watch_id, day
		FROM (`+unsent+`)
		ORDER BY first_seen, published
		LIMIT 1 BY key`+upTo)
	return append(mentions, retractions...), err
}

// readOutletsOfReports counts the outlets that have copies of each of some articles, in all of the alert's customer's watches.
func readOutletsOfReports(ctx context.Context, conn *db.DB, alert Alert, articles []coverage.Article) (map[uint64]int, error) {
	var reports []uint64
	filter := alert.customersFilter()
	filter.Since = time.Now()
	for _, a := range articles {
		reports, filter.Since = append(reports, a.Report), slices.MinFunc([]time.Time{filter.Since, a.FirstSeen.Add(-2 * coverage.NewsAge)}, time.Time.Compare)
	}
	q, err := coverage.NewQuery(ctx, conn, filter)
	if err != nil {
		return nil, err
	}
	type row struct {
		Report  uint64 `ch:"story"`
		Outlets uint64 `ch:"outlets"`
	}
	outlets := map[uint64]int{}
	return outlets, db.Each(db.ForReport(ctx), conn, func(r row) error { outlets[r.Report] = int(r.Outlets); return nil },
		q.SQL().Select("story, uniqExact("+q.SQL().Outlet()+") AS outlets", "story IN "+db.Keys(reports))+" GROUP BY story")
}
