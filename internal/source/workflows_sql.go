package source

import (
	"context"
	"time"

	"medya/internal/db"
	"medya/internal/model"
)

// ReadFeedWorkflows lists the workflows that should be running: one for every feed that is not removed.
func ReadFeedWorkflows(ctx context.Context, conn *db.DB) ([]model.FeedWorkflow, error) {
	return queryWorkflows(ctx, conn, "SELECT id, workflow_id, source FROM medya_data.feed_settings FINAL WHERE NOT removed ORDER BY id")
}

// ReadUntoldFeeds lists feeds whose settings were changed more than grace ago without their workflows hearing of it.
func ReadUntoldFeeds(ctx context.Context, conn *db.DB, grace time.Duration, limit int) ([]model.FeedWorkflow, error) {
	return queryWorkflows(ctx, conn, `
		SELECT f.id AS id, workflow_id, source
		FROM medya_data.feed_settings AS f FINAL
		JOIN (SELECT id, settings_version FROM medya_data.feed_status FINAL WHERE settings_version > 0) AS s ON s.id = f.id
		WHERE f.version > settings_version AND fromUnixTimestamp64Micro(f.version) < now() - ?
		LIMIT ?`, int(grace.Seconds()), limit)
}

// EachSleeperNotUnder visits the feeds whose next poll is still to come and was planned under other flags, the
// last due first. Each comes with the address of its server, which is empty while there is one lane.
func EachSleeperNotUnder(ctx context.Context, conn *db.DB, planFlags string, visit func(f model.FeedWorkflow, server string)) error {
	type row struct {
		FeedID     uint64 `ch:"id"`
		WorkflowID string `ch:"workflow_id"`
		Source     string `ch:"source"`
		Server     string `ch:"server"`
	}
	return db.Each(ctx, conn, func(r row) error {
		visit(model.FeedWorkflow{FeedID: r.FeedID, WorkflowID: r.WorkflowID, Source: r.Source}, r.Server)
		return nil
	}, `
		SELECT f.id AS id, workflow_id, source, server
		FROM medya_data.feed_settings AS f FINAL
		JOIN (
			SELECT id, next_poll, JSONExtractString(memory, 'server', 'address') AS server
			FROM medya_data.feed_status FINAL
			WHERE next_poll > now() AND JSONExtractString(memory, 'plan_flags') != ?
		) AS s ON s.id = f.id
		WHERE NOT removed
		ORDER BY next_poll DESC`, planFlags)
}

// ReadOverdueFeeds lists feeds whose poll or resumption is later than grace, and those still blocked or idle for
// a reason that has gone. schedule is that of feeds that name none.
func ReadOverdueFeeds(ctx context.Context, conn *db.DB, grace time.Duration, schedule string, limit int) ([]model.FeedWorkflow, error) {
	return queryWorkflows(ctx, conn, `
		SELECT f.feed_id AS id, workflow_id, source
		FROM medya_data.feeds AS f
		JOIN (SELECT id AS feed_id, resumed_at, schedule FROM medya_data.feed_settings FINAL) AS a ON a.feed_id = f.feed_id
		JOIN (SELECT id AS feed_id, max(version) AS written FROM medya_data.feed_status GROUP BY id) AS b ON b.feed_id = f.feed_id
		WHERE next_poll < now() - $1
			OR resumed_at < now() - $1
			AND toUnixTimestamp64Micro(resumed_at) > written
			OR state = 'blocked'
			AND NOT arrayExists(d -> endsWith('.' || source, d) OR endsWith('.' || domain(url), d), (SELECT domains FROM medya_data.blocked))
			OR state = 'idle'
			AND (if(schedule = '', $2, schedule) != 'audience'
				OR f.feed_id IN (
					SELECT feed_id
					FROM medya_data.follows FINAL
					WHERE following AND customer IN (SELECT name FROM medya_data.customers FINAL WHERE active AND NOT removed)
				))
		ORDER BY next_poll
		LIMIT $3`, int(grace.Seconds()), schedule, limit)
}

func queryWorkflows(ctx context.Context, conn *db.DB, sql string, args ...any) (workflows []model.FeedWorkflow, err error) {
	type row struct {
		FeedID     uint64 `ch:"id"`
		WorkflowID string `ch:"workflow_id"`
		Source     string `ch:"source"`
	}
	err = db.Each(ctx, conn, func(r row) error {
		workflows = append(workflows, model.FeedWorkflow(r))
		return nil
	}, sql, args...)
	return workflows, err
}
