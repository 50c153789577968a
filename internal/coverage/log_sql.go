package coverage

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"medya/internal/db"
)

// Workers store mentions in no particular order, so no column of theirs can serve as a cursor. The log gives each
// a place once it is stored, and gives it another whenever it leaves the views or comes back. It is brought up to date
// by its readers, so it costs nothing where the API is not used.

// logStep is as many entries as go into one part, which appears whole or not at all.
const logStep = 500_000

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

// readLogEntries returns the entries after a place that a filter picks. An arrival is left out if a later entry undoes it.
func readLogEntries(ctx context.Context, conn *db.DB, filter MentionFilter, after uint64, limit int) ([]LogEntry, error) {
	titles := MentionConditions(MentionFilter{Search: filter.Search}) // the log has none
	filter.Search = ""
	// A reader may hold a mention that no longer fits its filter, as one that has slid out of a period does.
	c, picked := MentionConditions(MentionFilter{Scope: filter.Scope, Customer: filter.Customer, WatchID: filter.WatchID}), MentionConditions(filter)
	c.Add(true, "(gone OR "+strings.TrimPrefix(picked.Where(), " WHERE ")+")", picked.Args...)
	c.Add(len(titles.Args) > 0, "(gone OR article IN (SELECT article FROM medya_data.matches"+titles.Where()+"))", titles.Args...)
	c.Add(true, "place > ? AND "+isHeld, after)
	c.Add(true, "(gone OR place > transform(bitXor(watch_id, article), departures.1, departures.2, toUInt64(0)))")
	return db.All[LogEntry](ctx, conn, `
		WITH (
			SELECT (groupArray(mention), groupArray(last_place))
			FROM (
				SELECT bitXor(watch_id, article) AS mention, max(place) AS last_place
				FROM medya_data.mention_log
				WHERE place > ? AND gone
				GROUP BY mention
			)
		) AS departures
		SELECT place, gone, watch_id, article, first_seen
		FROM medya_data.mention_log
		`+c.Where()+`
		ORDER BY place
		LIMIT `+strconv.Itoa(limit),
		append([]any{after}, c.Args...)...)
}

// readMentionsOfEntries returns, by ID, those of the entries' mentions that are in the views now.
func readMentionsOfEntries(ctx context.Context, conn *db.DB, entries []LogEntry) (map[string]Mention, error) {
	byID, days := map[string]Mention{}, map[string]bool{}
	var watches, articles []uint64
	for _, e := range entries {
		watches, articles = append(watches, e.WatchID), append(articles, e.Article)
		days[e.FirstSeen.UTC().Format(time.DateOnly)] = true
	}
	if len(entries) == 0 {
		return byID, nil
	}
	const matches = "SELECT * FROM medya_data.event_matches WHERE watch_id IN ? AND article IN ?"
	keep := func(m Mention) error { byID[m.ID] = m; return nil }
	err := visitMentions(db.ForReport(ctx), conn, keep, selectMentions(matches+" AND toDate(first_seen) IN ?"), watches, articles, slices.Collect(maps.Keys(days)))
	if err == nil && slices.ContainsFunc(entries, func(e LogEntry) bool { return byID[e.MentionID()].ID == "" }) {
		// One that was taken down and has come back may be stored under another day.
		err = visitMentions(db.ForReport(ctx), conn, keep, selectMentions(matches), watches, articles)
	}
	return byID, err
}

// logProgress is what a process knows of how far it has brought the log.
type logProgress struct {
	// writing guards the rest.
	writing *semaphore.Weighted
	// revision is a sum of what could remove a mention when the log last looked, and farBack is when it last looked far back.
	revision uint64
	farBack  time.Time
}

func newLogProgress() *logProgress { return &logProgress{writing: semaphore.NewWeighted(1)} }

// catchUpLog enters all that was stored, removed or brought back before the call. missing names the articles
// of entries whose mentions a reader could not find.
func catchUpLog(ctx context.Context, conn *db.DB, missing []uint64) error {
	progress := db.Shared(conn, newLogProgress)
	if err := progress.writing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer progress.writing.Release(1)
	const lastFound = "assumeNotNull((SELECT max(found_at) FROM medya_data.mention_log))"
	overlap, farBack := CursorOverlap, time.Since(progress.farBack) > CursorOverlap
	if farBack { // for a worker that was frozen, or whose clock is far behind
		overlap = NewsAge
	}
	if err := logArrivals(ctx, conn, fmt.Sprintf("greatest(%s, toDateTime64(%d, 3, 'UTC')) - %[2]d", lastFound, int(overlap.Seconds()))); err != nil {
		return err
	}
	if farBack {
		progress.farBack, progress.revision = time.Now(), 0
	}
	revision, err := db.Value[uint64](ctx, conn, `
		SELECT assumeNotNull(cityHash64((SELECT sum(version) FROM medya_data.hidden), (SELECT sum(key) FROM medya_data.withdrawn),
			(SELECT sum(version) FROM medya_data.watches WHERE removed), (SELECT sum(version) FROM medya_data.matches WHERE revised))) AS value`)
	if err != nil || revision == progress.revision && len(missing) == 0 {
		return err
	}
	if err := logDepartures(ctx, conn, missing); err != nil {
		return err
	}
	progress.revision = revision
	return nil
}

// logArrivals enters the mentions that were found since a time and have no entry.
func logArrivals(ctx context.Context, conn *db.DB, since string) error {
	// Only what the recent entries lack is looked for in the whole log. A clock that is ahead must not move the log's time on.
	return appendToLog(ctx, conn, `
		WITH `+since+` AS since,
			unlogged AS (
				SELECT `+logColumns+`, found_at
				FROM medya_data.matches
				WHERE found_at >= since
					AND `+isHeld+`
					AND bitXor(watch_id, article) NOT IN (SELECT bitXor(watch_id, article) FROM medya_data.mention_log WHERE found_at >= since)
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

// logDepartures enters every mention whose last entry says otherwise than the views: it has gone, or is back.
func logDepartures(ctx context.Context, conn *db.DB, missing []uint64) error {
	return appendToLog(ctx, conn, `
		WITH doubtful AS (
			SELECT watch_id, article
			FROM medya_data.mention_log
			WHERE gone
				OR has(CAST(? AS Array(UInt64)), article)
				OR `+WithdrawnCondition+`
				OR watch_id IN (SELECT id FROM medya_data.watches FINAL WHERE removed)
				OR bitXor(watch_id, article) IN (
					SELECT bitXor(watch_id, article)
					FROM medya_data.hidden FINAL
					WHERE hidden
					UNION ALL
					SELECT bitXor(watch_id, article)
					FROM medya_data.matches
					WHERE ended
				)
		)
		SELECT NOT was_gone AS gone, `+logColumns+`, found_at
		FROM (
			SELECT gone AS was_gone, `+logColumns+`, found_at
			FROM medya_data.mention_log
			WHERE (watch_id, article) IN doubtful AND `+isHeld+`
			ORDER BY place DESC
			LIMIT 1 BY watch_id, article
		)
		WHERE was_gone = ((watch_id, article) IN (SELECT watch_id, article FROM medya_data.live_matches WHERE (watch_id, article) IN doubtful))`, missing)
}

// appendToLog gives places to the rows of a query, until it has none left. The server refuses a query whose ID is
// that of a running one, so no two overlap even if a process dies, and no entry can appear behind a reader.
func appendToLog(ctx context.Context, conn *db.DB, rows string, args ...any) error {
	insert := `
		INSERT INTO medya_data.mention_log (place, gone, ` + logColumns + `, found_at)
		SELECT ` + nextPlace + ` + row_number() OVER (ORDER BY found_at, first_seen, watch_id, article), *
		FROM (SELECT * FROM (` + rows + `) LIMIT ` + strconv.Itoa(logStep) + `)`
	for {
		if written, err := conn.WithPool(db.MentionLog).InsertAlone(ctx, "medya-mention-log", insert, args...); err != nil || written < logStep {
			return err
		}
	}
}

// LogRestored enters what a restore has brought in behind the log's time, if the log is in use.
func LogRestored(ctx context.Context, conn *db.DB) error {
	if n, err := conn.Count(ctx, "medya_data.mention_log"); err != nil || n == 0 {
		return err
	}
	return logArrivals(ctx, conn, "toDateTime64(0, 3, 'UTC')")
}
