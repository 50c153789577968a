package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"

	"medya/internal/model"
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
func (e LogEntry) MentionID() string { return model.MentionID(e.WatchID, e.Article) }

// LogEntries returns the entries after a place that a filter picks. An arrival is left out if a later entry undoes it.
func (s *Store) LogEntries(ctx context.Context, filter model.MentionFilter, after uint64, limit int) ([]LogEntry, error) {
	titles := mentionConditions(model.MentionFilter{Search: filter.Search}) // the log has none
	filter.Search = ""
	// A reader may hold a mention that no longer fits its filter, as one that has slid out of a period does.
	c, picked := mentionConditions(model.MentionFilter{Scope: filter.Scope, Customer: filter.Customer, WatchID: filter.WatchID}), mentionConditions(filter)
	c.add(true, "(gone OR "+strings.TrimPrefix(picked.where(), " WHERE ")+")", picked.args...)
	c.add(len(titles.args) > 0, "(gone OR article IN (SELECT article FROM medya_data.matches"+titles.where()+"))", titles.args...)
	c.add(true, "place > ? AND "+isHeld, after)
	c.add(true, "(gone OR place > transform(bitXor(watch_id, article), departures.1, departures.2, toUInt64(0)))")
	return all[LogEntry](ctx, s, `WITH (
			SELECT (groupArray(mention), groupArray(last_place)) FROM (
				SELECT bitXor(watch_id, article) AS mention, max(place) AS last_place FROM medya_data.mention_log WHERE place > ? AND gone GROUP BY mention)
		) AS departures
		SELECT place, gone, watch_id, article, first_seen FROM medya_data.mention_log`+c.where()+"ORDER BY place LIMIT "+strconv.Itoa(limit),
		append([]any{after}, c.args...)...)
}

// MentionsOfEntries returns, by ID, those of the entries' mentions that are in the views now.
func (s *Store) MentionsOfEntries(ctx context.Context, entries []LogEntry) (map[string]model.Mention, error) {
	byID, days := map[string]model.Mention{}, map[string]bool{}
	var watches, articles []uint64
	for _, e := range entries {
		watches, articles = append(watches, e.WatchID), append(articles, e.Article)
		days[e.FirstSeen.UTC().Format(time.DateOnly)] = true
	}
	if len(entries) == 0 {
		return byID, nil
	}
	const matches = "SELECT * FROM medya_data.event_matches WHERE watch_id IN ? AND article IN ?"
	keep := func(m model.Mention) error { byID[m.ID] = m; return nil }
	err := s.visitMentions(forReport(ctx), keep, selectMentions(matches+" AND toDate(first_seen) IN ?"), watches, articles, slices.Collect(maps.Keys(days)))
	if err == nil && slices.ContainsFunc(entries, func(e LogEntry) bool { return byID[e.MentionID()].ID == "" }) {
		// One that was taken down and has come back may be stored under another day.
		err = s.visitMentions(forReport(ctx), keep, selectMentions(matches), watches, articles)
	}
	return byID, err
}

// CatchUpLog enters all that was stored, removed or brought back before the call. missing names the articles
// of entries whose mentions a reader could not find.
func (s *Store) CatchUpLog(ctx context.Context, missing []uint64) error {
	if err := s.server.logging.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.server.logging.Release(1)
	const lastFound = "assumeNotNull((SELECT max(found_at) FROM medya_data.mention_log))"
	overlap, farBack := cursorOverlap, time.Since(s.server.loggedFarBack) > cursorOverlap
	if farBack { // for a worker that was frozen, or whose clock is far behind
		overlap = NewsAge
	}
	if err := s.logArrivals(ctx, fmt.Sprintf("greatest(%s, toDateTime64(%d, 3, 'UTC')) - %[2]d", lastFound, int(overlap.Seconds()))); err != nil {
		return err
	}
	if farBack {
		s.server.loggedFarBack, s.server.loggedRevision = time.Now(), 0
	}
	revision, err := value[uint64](ctx, s, `SELECT assumeNotNull(cityHash64(
		(SELECT sum(version) FROM medya_data.hidden), (SELECT sum(key) FROM medya_data.withdrawn),
		(SELECT sum(version) FROM medya_data.watches WHERE removed), (SELECT sum(version) FROM medya_data.matches WHERE revised))) AS value`)
	if err != nil || revision == s.server.loggedRevision && len(missing) == 0 {
		return err
	}
	if err := s.logDepartures(ctx, missing); err != nil {
		return err
	}
	s.server.loggedRevision = revision
	return nil
}

// logArrivals enters the mentions that were found since a time and have no entry.
func (s *Store) logArrivals(ctx context.Context, since string) error {
	// Only what the recent entries lack is looked for in the whole log. A clock that is ahead must not move the log's time on.
	return s.appendToLog(ctx, `WITH `+since+` AS since, unlogged AS (
			SELECT `+logColumns+`, found_at FROM medya_data.matches WHERE found_at >= since AND `+isHeld+`
			AND bitXor(watch_id, article) NOT IN (SELECT bitXor(watch_id, article) FROM medya_data.mention_log WHERE found_at >= since))
		SELECT false AS gone, `+logColumns+`, least(u.found_at, now64()) AS found_at FROM unlogged AS u
		WHERE bitXor(watch_id, article) NOT IN (SELECT bitXor(watch_id, article) FROM medya_data.mention_log WHERE article IN (SELECT article FROM unlogged))
		ORDER BY u.found_at LIMIT 1 BY watch_id, article`)
}

// logDepartures enters every mention whose last entry says otherwise than the views: it has gone, or is back.
func (s *Store) logDepartures(ctx context.Context, missing []uint64) error {
	return s.appendToLog(ctx, `WITH doubtful AS (
			SELECT watch_id, article FROM medya_data.mention_log WHERE gone OR has(CAST(? AS Array(UInt64)), article) OR `+isWithdrawn+`
			OR watch_id IN (SELECT id FROM medya_data.watches FINAL WHERE removed)
			OR bitXor(watch_id, article) IN (SELECT bitXor(watch_id, article) FROM medya_data.hidden FINAL WHERE hidden
			                                 UNION ALL SELECT bitXor(watch_id, article) FROM medya_data.matches WHERE ended))
		SELECT NOT was_gone AS gone, `+logColumns+`, found_at FROM (
			SELECT gone AS was_gone, `+logColumns+`, found_at FROM medya_data.mention_log
			WHERE (watch_id, article) IN doubtful AND `+isHeld+` ORDER BY place DESC LIMIT 1 BY watch_id, article)
		WHERE was_gone = ((watch_id, article) IN (SELECT watch_id, article FROM medya_data.live_matches WHERE (watch_id, article) IN doubtful))`, missing)
}

// appendToLog gives places to the rows of a query, until it has none left. The server refuses a query whose ID is
// that of a running one, so no two overlap even if a process dies, and no entry can appear behind a reader.
func (s *Store) appendToLog(ctx context.Context, rows string, args ...any) error {
	insert := "INSERT INTO medya_data.mention_log (place, gone, " + logColumns + ", found_at) " +
		"SELECT " + nextPlace + " + row_number() OVER (ORDER BY found_at, first_seen, watch_id, article), * " +
		"FROM (SELECT * FROM (" + rows + ") LIMIT " + strconv.Itoa(logStep) + ")"
	for {
		var written uint64
		err := s.For(logging).exec(clickhouse.Context(ctx, clickhouse.WithQueryID("medya-mention-log"),
			clickhouse.WithSettings(clickhouse.Settings{"max_insert_threads": 1, "max_bytes_before_external_sort": logging.memory / 4}),
			clickhouse.WithProgress(func(p *clickhouse.Progress) { written += p.WroteRows })), insert, args...)
		if hasCode(err, codeSameQueryID) {
			err = waitALittle(ctx)
		} else if written < logStep {
			return err
		}
		if err != nil {
			return err
		}
	}
}

// logRestored enters what a restore has brought in behind the log's time, if the log is in use.
func (s *Store) logRestored(ctx context.Context) error {
	if n, err := s.count(ctx, "medya_data.mention_log"); err != nil || n == 0 {
		return err
	}
	return s.logArrivals(ctx, "toDateTime64(0, 3, 'UTC')")
}
