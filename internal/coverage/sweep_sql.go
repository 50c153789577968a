package coverage

import (
	"context"
	"fmt"
	"time"

	"medya/internal/db"
	"medya/internal/settings"
)

// ReadOldestUnmatched is the age of the oldest text on disk that no watch holds, or 0 if there is none.
// It reads the tables and not the views, which hide what is overdue.
func ReadOldestUnmatched(ctx context.Context, conn *db.DB) (time.Duration, error) {
	// Copies in kept_text are left to the sweep: telling which are unmatched again takes a year of matches.
	ages, err := db.Column[int64](db.ForReport(ctx), conn, `
		SELECT toInt64(ifNull(dateDiff('millisecond', minOrNull(first_seen), now64()), 0)) AS value
		FROM medya_data.recent_text
		WHERE article NOT IN (
			SELECT article
			FROM medya_data.matches FINAL
			PREWHERE first_seen >= (SELECT if(count() = 0, now64(), min(first_seen)) FROM medya_data.recent_text)
			WHERE NOT ended AND watch_id NOT IN (SELECT id FROM medya_data.watches FINAL WHERE removed)
		)`)
	if err != nil {
		return 0, err
	}
	return time.Duration(ages[0]) * time.Millisecond, nil
}

const (
	WithdrawnCondition = "article IN (SELECT key FROM medya_data.withdrawn) OR link_key IN (SELECT key FROM medya_data.withdrawn)"
	// A row's text is stored before its mention, so a copy that has just been made may have none yet.
	isUnmatchedAgain = `first_seen <= (SELECT unmatched FROM medya_data.horizon) AND stored_at < now() - %d
		AND article NOT IN (SELECT article FROM medya_data.held_matches)`
	// Deleting only rows that have a successor cannot bring an old version back.
	isSuperseded = `(%[2]s, version) IN (
		SELECT %[2]s, arrayJoin(arrayPopBack(arraySort(groupUniqArray(version)))) FROM medya_data.%[1]s
		WHERE article IN (SELECT article FROM medya_data.%[1]s WHERE revised) GROUP BY %[2]s)`
	isOfRemovedDossier = "dossier NOT IN (SELECT id FROM medya_data.dossiers FINAL WHERE NOT removed)"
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
func Sweep(ctx context.Context, conn *db.DB, r settings.Retention) error {
	overdue := func(horizon string) string {
		return fmt.Sprintf("first_seen < (SELECT %s FROM medya_data.horizon) - %d", horizon, int(r.Margin().Seconds())/3)
	}
	superseded := func(table, key string) string { return fmt.Sprintf(isSuperseded, table, key) }
	const or = " OR "
	if err := keepWithdrawals(ctx, conn); err != nil {
		return fmt.Errorf("sweep: %w", err)
	}
	for _, job := range []struct{ table, when, what string }{
		{table: "recent_text", what: WithdrawnCondition + or + overdue("unmatched") + or + superseded("recent_text", "feed_id, item_key")},
		{table: "outlines", what: WithdrawnCondition + or + overdue("unmatched")},
		{table: "matches", what: WithdrawnCondition + or + overdue("matched") + or + superseded("matches", "watch_id, article") +
			" OR watch_id IN (SELECT id FROM medya_data.watches FINAL WHERE removed)"},
		{table: "kept_text", what: WithdrawnCondition + or + overdue("matched") + or + superseded("kept_text", "feed_id, item_key") +
			or + fmt.Sprintf(isUnmatchedAgain, max(int(r.Margin().Seconds())/6, 5))},
		{table: "decisions", what: WithdrawnCondition + or + overdue("matched")},
		{table: "published_articles", what: WithdrawnCondition + or + overdue("matched") +
			" OR report IN (SELECT id FROM medya_data.published_reports WHERE removed)"},
		{table: "revisions", what: GoneRevision},
		{table: "dossier_articles", what: isOfRemovedDossier},
		{table: "dossier_notes", what: isOfRemovedDossier},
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
		if n, err := conn.Count(ctx, "medya_data."+job.table+" WHERE "+job.when); err != nil {
			return fmt.Errorf("sweep %s: %w", job.table, err)
		} else if n == 0 {
			continue
		}
		if err := conn.DeleteWhere(ctx, job.table, job.what); err != nil {
			return err
		}
	}
	return nil
}
