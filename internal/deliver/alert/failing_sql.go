package alert

import (
	"context"

	"medya/internal/db"
	"medya/internal/words"
)

const (
	activeAlerts  = "SELECT id FROM " + sendingAlerts + " WHERE NOT held"
	activeDigests = `
		SELECT id
		FROM medya_data.digests FINAL
		WHERE NOT removed AND NOT paused AND customer NOT IN (SELECT name FROM medya_data.customers FINAL WHERE paused)`
	// An alert that has nothing left to send tries no more, so its last error stays.
	failingSenders = "medya_data.sender_status FINAL WHERE failures > 0 AND (sender IN (" + activeDigests +
		") OR owed_since > 0 AND sender IN (" + activeAlerts + "))"
)

// ReadMailServerFault is what our own mail server or account has failed with, unless any mail has gone since that began.
func ReadMailServerFault(ctx context.Context, conn *db.DB) (words.Message, error) {
	return db.Value[words.Message](ctx, conn, `
		SELECT error AS value
		FROM `+failingSenders+`
			AND mail_server_fault
			AND failing_since >= (
				SELECT max(last_sent)
				FROM medya_data.sender_status
				WHERE sender IN (SELECT id FROM medya_data.alerts FINAL WHERE channel = 'email' UNION ALL SELECT id FROM medya_data.digests)
			)
		ORDER BY version DESC
		LIMIT 1`)
}

// CountFailingSenders counts the alerts and digests that fail, or have a receiver that is switched off for refusing.
func CountFailingSenders(ctx context.Context, conn *db.DB) (int, error) {
	return conn.Count(ctx, `(
		SELECT sender
		FROM `+failingSenders+`
		UNION DISTINCT
		SELECT sender
		FROM medya_data.switched_off FINAL
		WHERE why = 'refused'
			AND (sender IN (`+activeAlerts+`)
				OR (sender, lower(email)) IN (SELECT id, lower(arrayJoin(emails)) FROM medya_data.digests FINAL WHERE id IN (`+activeDigests+`))))`)
}
