package coverage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/source"
)

// Workers store mentions in no particular order, so no column of theirs can serve as a cursor. The log gives each
// a place once it is stored, and gives it another whenever it leaves the views or comes back. Workers bring it up to date
// every minute, and its readers enter the rest.

// logStep is as many entries as go into one part, which appears whole or not at all.
const logStep = 250_000

const (
	logColumns = "watch_id, article, link_key, feed_id, source, outlet, first_seen"
	// Places start from the clock so that they still rise after an older backup is restored.
	nextPlace = "greatest(assumeNotNull((SELECT max(place) FROM medya_data.mention_log)), toUInt64(toUnixTimestamp64Micro(now64(6))))"
	isHeld    = "first_seen > (SELECT matched FROM medya_data.horizon)"
)

// LogEntry says that a mention came, or went.
type LogEntry struct {
	Place     uint64    `ch:"place"`
	Gone      bool      `ch:"gone"`
	WatchID   uint64    `ch:"watch_id"`
	Article   uint64    `ch:"article"`
	FirstSeen time.Time `ch:"first_seen"`
}

// MentionID is that of the mention.
func (e LogEntry) MentionID() string { return MentionID(e.WatchID, e.Article) }

func readLogEnd(ctx context.Context, conn *db.DB) (uint64, error) {
	return db.Value[uint64](ctx, conn, "SELECT max(place) AS value FROM medya_data.mention_log")
}

// readLogEntries returns the picked entries between two places. An arrival is left out if a later entry undoes it.
func (q Query) readLogEntries(ctx context.Context, after, end uint64, limit int) ([]LogEntry, error) {
	watchIDs := customer.IDsOf(q.watches)
	for _, w := range q.facts.directory.Removed { // the log still speaks of their mentions
		if q.filter.picks(w) {
			watchIDs = append(watchIDs, w.ID)
		}
	}
	// A reader may hold a mention that no longer fits its filter, as one that has slid out of a period does.
	conditions := q.SQL().conditions()
	return db.All[LogEntry](ctx, q.db, fmt.Sprintf(`
		WITH (
			SELECT (groupArray(mention), groupArray(last_place))
			FROM (
				SELECT bitXor(watch_id, article) AS mention, max(place) AS last_place
				FROM medya_data.mention_log
				WHERE place > %[1]d AND gone = true AND watch_id IN %[3]s
				GROUP BY mention
			)
		) AS departures
		SELECT place, gone, watch_id, article, first_seen
		FROM medya_data.mention_log
		WHERE place > %[1]d AND place <= %[2]d AND watch_id IN %[3]s AND %[4]s
			AND (gone OR place > transform(bitXor(watch_id, article), departures.1, departures.2, toUInt64(0)) AND %[5]s)
		ORDER BY place
		LIMIT %[6]d`, after, end, db.Keys(watchIDs), conditions[0], allOf(conditions), limit))
}

// readMentionsOfEntries returns, by ID, those of the entries' mentions that are in the views now.
func (q Query) readMentionsOfEntries(ctx context.Context, entries []LogEntry) (map[string]Mention, error) {
	byID, since, until := map[string]Mention{}, time.Now(), time.Time{}
	var watchIDs, articles []uint64
	for _, e := range entries {
		watchIDs, articles, since = append(watchIDs, e.WatchID), append(articles, e.Article), earlier(since, e.FirstSeen)
		if e.FirstSeen.After(until) {
			until = e.FirstSeen
		}
	}
	q = q.ofWatches(watchIDs).unfiltered()
	// One that was taken down and has come back may have been first seen at another time.
	for _, among := range []Query{q.During(since, until.Add(time.Millisecond)), q} {
		mentions, err := among.readMentions(ctx, articles)
		for _, m := range mentions {
			byID[m.ID] = m
		}
		if err != nil || holdsForAll(entries, func(e LogEntry) bool { return byID[e.MentionID()].ID != "" }) {
			return byID, err
		}
	}
	return byID, nil
}

// logProgress is what a process knows of how far it has brought the log.
type logProgress struct {
	// writing guards the rest.
	writing *semaphore.Weighted
	// looked is what it found when it last looked, and farBack is when it last looked far back.
	looked  logProbe
	farBack time.Time
	// newest is when the log's latest mention was found.
	newest time.Time
}

func newLogProgress() *logProgress { return &logProgress{writing: semaphore.NewWeighted(1)} }

// logProbe has sums that change when a mention comes, and when anything changes that could take one away or bring it back.
type logProbe struct {
	At         time.Time `ch:"at"`
	Arrivals   uint64    `ch:"arrivals"`
	Departures uint64    `ch:"departures"`
}

func readLogProbe(ctx context.Context, conn *db.DB, foundSince, switchedSince time.Time) (logProbe, error) {
	return db.One[logProbe](ctx, conn, `
		SELECT now64(3, 'UTC') AS at, sumIf(key, kind = 0) AS arrivals, sumIf(key, kind = 1) AS departures
		FROM (
			SELECT toUInt8(switched_at > 0) AS kind, cityHash64(watch_id, article, found_at, ended) AS key
			FROM medya_data.matches
			WHERE found_at >= `+db.Moment(foundSince)+" OR switched_at >= "+db.Moment(switchedSince)+`
			UNION ALL
			SELECT 1, intHash64(version) FROM merge('medya_data', '^(hidden|watches)$')
			UNION ALL
			SELECT 1, article FROM `+withdrawnKeys+`
		)`)
}

// catchUpLog enters all that was stored, removed or brought back before the call. missing names the articles of entries whose
// mentions a reader could not find. Every farBackEvery it also looks for the work of a worker that was frozen, or whose clock is far behind.
func catchUpLog(ctx context.Context, conn *db.DB, missing []uint64, farBackEvery time.Duration) error {
	progress := db.Shared(conn, newLogProgress)
	if err := progress.writing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer progress.writing.Release(1)
	last, farBack := progress.looked, time.Since(progress.farBack) > farBackEvery
	changedSince := cmp.Or(last.At, time.Now()).Add(-CursorOverlap).Truncate(time.Minute)
	if last.At.IsZero() {
		if err := progress.readNewest(ctx, conn); err != nil {
			return err
		}
	}
	foundSince := progress.newest.Add(-CursorOverlap).Truncate(time.Minute)
	probe, err := readLogProbe(ctx, conn, foundSince, changedSince)
	if err != nil {
		return err
	} else if farBack {
		foundSince, changedSince = foundSince.Add(-NewsAge), changedSince.Add(-NewsAge)
	}
	if last.At.IsZero() { // it knows nothing of what has changed, or since when
		changedSince = time.Time{}
	}
	if farBack || probe.Arrivals != last.Arrivals || probe.Departures != last.Departures {
		err = cmp.Or(logArrivals(ctx, conn, foundSince), progress.readNewest(ctx, conn))
	}
	if err == nil && (farBack || probe.Departures != last.Departures || len(missing) > 0) {
		err = logDepartures(ctx, conn, changedSince, missing)
	}
	if err != nil {
		return err
	} else if farBack {
		progress.farBack = time.Now()
	}
	progress.looked = probe
	return nil
}

func (p *logProgress) readNewest(ctx context.Context, conn *db.DB) error {
	newest, err := db.Value[time.Time](ctx, conn, "SELECT max(found_at) AS value FROM medya_data.mention_log WHERE found_at >= "+db.Moment(p.newest))
	if newest.After(p.newest) {
		p.newest = newest
	}
	return err
}

// logArrivals enters the mentions that were found since a time and have no entry.
func logArrivals(ctx context.Context, conn *db.DB, since time.Time) error {
	var borders []time.Time
	if time.Since(since) > time.Hour { // a long time is taken in steps, each of which reads only its own hours
		var err error
		borders, err = db.Column[time.Time](ctx, conn, `
			SELECT min(hour) AS value
			FROM (
				SELECT toStartOfHour(found_at) AS hour, intDiv(sum(count()) OVER (ORDER BY hour), ?) AS step
				FROM medya_data.matches
				WHERE found_at >= `+db.Moment(since)+`
				GROUP BY hour
			)
			WHERE step > 0
			GROUP BY step
			ORDER BY value`, logStep*9/10)
		if err != nil {
			return err
		}
	}
	for _, until := range append(borders, time.Date(LastYear, 1, 1, 0, 0, 0, 0, time.UTC)) {
		if err := logArrivalsDuring(ctx, conn, "found_at >= "+db.Moment(since)+" AND found_at < "+db.Moment(until)); err != nil {
			return err
		}
		since = until
	}
	return nil
}

func logArrivalsDuring(ctx context.Context, conn *db.DB, wasFound string) error {
	// Only what the recent entries lack is looked for in the whole log. A clock that is ahead must not move the log's time on.
	return appendToLog(ctx, conn, `
		WITH unlogged AS (
				SELECT `+logColumns+`, found_at
				FROM medya_data.matches
				WHERE `+wasFound+`
					AND `+isHeld+`
					AND bitXor(watch_id, article) NOT IN (SELECT bitXor(watch_id, article) FROM medya_data.mention_log WHERE `+wasFound+`)
			)
		SELECT false AS gone, `+logColumns+`, least(u.found_at, now64()) AS found_at
		FROM unlogged AS u
		WHERE bitXor(watch_id, article) NOT IN (
			SELECT bitXor(watch_id, article)
			FROM medya_data.mention_log
			WHERE article IN (SELECT article FROM unlogged)
		)
		ORDER BY u.found_at
		LIMIT 1 BY watch_id, article`)
}

// logDepartures looks at the mentions that anything has happened to since a time, and enters those whose last entry says
// otherwise than the views: they have gone, or are back.
func logDepartures(ctx context.Context, conn *db.DB, since time.Time, missing []uint64) error {
	micro := strconv.FormatInt(max(since.UnixMicro(), 0), 10)
	keys, keysErr := db.Column[uint64](ctx, conn, `
		SELECT article AS value FROM medya_data.hidden WHERE version >= `+micro+`
		UNION ALL
		SELECT article FROM medya_data.takedowns WHERE greatest(toUnixTimestamp64Micro(at), version) >= `+micro+`
		UNION ALL
		SELECT key FROM medya_data.erasures WHERE at >= `+db.Moment(since)+`
		UNION ALL
		SELECT article FROM medya_data.matches WHERE switched_at >= `+db.Moment(since)+" AND (ended OR switched_at > 0)")
	removed, removedErr := db.Column[uint64](ctx, conn, "SELECT id AS value FROM medya_data.watches FINAL WHERE removed AND version >= "+micro)
	if err := cmp.Or(keysErr, removedErr); err != nil {
		return err
	}
	// Each condition has a query of its own, so that it can use its index.
	var doubts []string
	for some := range slices.Chunk(keys, logStep) {
		doubts = append(doubts, "article IN "+db.Keys(some), "link_key IN "+db.Keys(some))
	}
	if len(removed) > 0 {
		doubts = append(doubts, "watch_id IN "+db.Keys(removed)+" GROUP BY watch_id, article HAVING NOT argMax(gone, place)")
	}
	for _, doubt := range doubts {
		articles, err := db.Column[uint64](ctx, conn.WithPool(db.MentionLog), "SELECT DISTINCT article AS value FROM medya_data.mention_log WHERE "+doubt)
		if err != nil {
			return err
		}
		missing = append(missing, articles...)
	}
	for articles := range slices.Chunk(missing, logStep) {
		err := appendToLog(ctx, conn, `
			WITH `+db.Keys(articles)+` AS doubtful
			SELECT NOT was_gone AS gone, `+logColumns+`, found_at
			FROM (
				SELECT gone AS was_gone, `+logColumns+`, found_at
				FROM medya_data.mention_log
				WHERE article IN doubtful AND `+isHeld+`
				ORDER BY place DESC
				LIMIT 1 BY watch_id, article
			)
			WHERE was_gone = ((watch_id, article) IN (SELECT watch_id, article FROM medya_data.live_matches WHERE article IN doubtful))`)
		if err != nil {
			return err
		}
	}
	return nil
}

// appendToLog gives places to the rows of a query, until it has none left. The server refuses a query whose ID is
// that of a running one, so no two overlap even if a process dies, and no entry can appear behind a reader.
func appendToLog(ctx context.Context, conn *db.DB, rows string) error {
	insert := `
		INSERT INTO medya_data.mention_log (place, gone, ` + logColumns + `, found_at)
		SELECT ` + nextPlace + ` + row_number() OVER (ORDER BY found_at, first_seen, watch_id, article), *
		FROM (SELECT * FROM (` + rows + `) LIMIT ` + strconv.Itoa(logStep) + `)`
	for {
		if written, err := conn.WithPool(db.MentionLog).InsertAlone(ctx, "medya-mention-log", insert); err != nil || written < logStep {
			return err
		}
	}
}

// LogRestored enters what a restore has brought in behind the log's time.
func LogRestored(ctx context.Context, conn *db.DB) error {
	if err := logArrivals(ctx, conn, time.Time{}); err != nil {
		return err
	}
	return logDepartures(ctx, conn, time.Time{}, nil)
}

// KeepUp does in advance what a request would otherwise wait for: the log of mentions, the tallies, and the names of watches and outlets.
func KeepUp(ctx context.Context, conn *db.DB) error {
	_, factsErr := readFacts(ctx, conn)
	_, namesErr := source.ReadOutletLabels(ctx, conn)
	return cmp.Or(factsErr, namesErr, catchUpLog(ctx, conn, nil, CursorOverlap), Tally(ctx, conn, TalliedFrom))
}
