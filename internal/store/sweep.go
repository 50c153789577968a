package store

import (
	"context"
	"fmt"

	"medya/internal/model"

	"github.com/ClickHouse/clickhouse-go/v2"
)

const (
	isWithdrawn = "article IN (SELECT key FROM medya_data.withdrawn) OR link_key IN (SELECT key FROM medya_data.withdrawn)"
	// A row's text is stored before its mention, so a copy that has just been made may have none yet.
	isUnmatchedAgain = `first_seen <= (SELECT unmatched FROM medya_data.horizon) AND stored_at < now() - %d
		AND article NOT IN (SELECT article FROM medya_data.held_matches)`
	// Deleting only rows that have a successor cannot bring an old version back.
	isSuperseded = `(%[2]s, version) IN (
		SELECT %[2]s, arrayJoin(arrayPopBack(arraySort(groupUniqArray(version)))) FROM medya_data.%[1]s
		WHERE article IN (SELECT article FROM medya_data.%[1]s WHERE revised) GROUP BY %[2]s)`
	// Who had an erased article may have to be shown long after.
	isSentLongAgo = `at < (SELECT matched FROM medya_data.horizon) - INTERVAL %d DAY
		AND article NOT IN (SELECT key FROM medya_data.erasures) AND link_key NOT IN (SELECT key FROM medya_data.erasures)`
	// Records outlive their items' text and listing by 30 days. The extra day makes this a daily job.
	isForgettable = `(feed_id, item_key) IN (
		SELECT feed_id, item_key FROM medya_data.seen FINAL
		WHERE (unlisted > 0 AND unlisted < now() - INTERVAL %[1]d DAY
		    OR feed_id IN (SELECT id FROM medya_data.feed_settings FINAL
		                   WHERE removed AND fromUnixTimestamp64Micro(version) < now() - INTERVAL %[1]d DAY))
		  AND first_seen < (SELECT unmatched FROM medya_data.horizon)
		  AND article NOT IN (SELECT article FROM medya_data.kept_text))`
)

// Sweep deletes from the disk what the views already hide and no TTL has removed: withdrawn, superseded
// and no longer matched text, overdue text, and records that are no longer needed.
func (s *Store) Sweep(ctx context.Context, r model.Retention) error {
	overdue := func(horizon string) string {
		return fmt.Sprintf("first_seen < (SELECT %s FROM medya_data.horizon) - %d", horizon, int(r.Margin().Seconds())/3)
	}
	superseded := func(table, key string) string { return fmt.Sprintf(isSuperseded, table, key) }
	const or = " OR "
	for _, job := range []struct{ table, when, what string }{
		{table: "recent_text", what: isWithdrawn + or + overdue("unmatched") + or + superseded("recent_text", "feed_id, item_key")},
		{table: "outlines", what: isWithdrawn + or + overdue("unmatched")},
		{table: "matches", what: isWithdrawn + or + overdue("matched") + or + superseded("matches", "watch_id, article") +
			" OR watch_id IN (SELECT id FROM medya_data.watches FINAL WHERE removed)"},
		{table: "kept_text", what: isWithdrawn + or + overdue("matched") + or + superseded("kept_text", "feed_id, item_key") +
			or + fmt.Sprintf(isUnmatchedAgain, max(int(r.Margin().Seconds())/6, 5))},
		{table: "triage", what: isWithdrawn + " OR watch_id IN (SELECT id FROM medya_data.watches FINAL WHERE removed)"},
		{table: "standing_erasures", what: "NOT lifted AND id IN (SELECT id FROM medya_data.standing_erasures WHERE lifted)"},
		{table: "sent_articles", when: fmt.Sprintf(isSentLongAgo, 1), what: fmt.Sprintf(isSentLongAgo, 0)},
		{table: "seen", when: fmt.Sprintf(isForgettable, 31), what: fmt.Sprintf(isForgettable, 30)},
		{table: "takedowns", what: `(feed_id, item_key) NOT IN (SELECT feed_id, item_key FROM medya_data.seen
			WHERE (feed_id, item_key) IN (SELECT feed_id, item_key FROM medya_data.takedowns))
			AND fromUnixTimestamp64Micro(version) < now() - INTERVAL 30 DAY`},
	} {
		if job.when == "" {
			job.when = job.what
		}
		if n, err := s.count(ctx, "medya_data."+job.table+" WHERE "+job.when); err != nil {
			return fmt.Errorf("sweep %s: %w", job.table, err)
		} else if n == 0 {
			continue
		}
		if err := s.deleteWhere(ctx, job.table, job.what); err != nil {
			return err
		}
	}
	return nil
}

// deleteWhere rewrites the table's parts. A plain DELETE would only mask the rows and leave their bytes.
func (s *Store) deleteWhere(ctx context.Context, table, condition string, args ...any) error {
	ctx = clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{"allow_nondeterministic_mutations": 1, "mutations_sync": 1}))
	if err := s.exec(ctx, "ALTER TABLE medya_data."+table+" DELETE WHERE "+condition, args...); err != nil {
		return fmt.Errorf("delete from %s: %w", table, err)
	}
	return nil
}
