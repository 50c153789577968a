package store

import (
	"context"

	"medya/internal/model"
)

// SaveTroubles stores troubles as they stand now.
func (s *Store) SaveTroubles(ctx context.Context, troubles ...model.Trouble) error {
	return insert(ctx, s, "troubles", troubles...)
}

// Troubles lists those of two kinds that only a worker can see, if it has confirmed them within the last minute.
func (s *Store) Troubles(ctx context.Context) ([]model.Trouble, error) {
	return all[model.Trouble](ctx, s, `SELECT * FROM medya_data.troubles FINAL
		WHERE kind IN (?, ?) AND NOT ended AND checked_at > now() - INTERVAL 1 MINUTE ORDER BY since`, string(model.NetworkDown), string(model.Overloaded))
}

// Disk is the room on ClickHouse's disk, in bytes.
type Disk struct {
	Free  uint64 `ch:"free"`
	Total uint64 `ch:"total"`
}

// Disk asks the server for the room on its disk.
func (s *Store) Disk(ctx context.Context) (Disk, error) {
	return one[Disk](ctx, s, "SELECT filesystemAvailable() AS free, filesystemCapacity() AS total")
}

const (
	activeAlerts  = "SELECT id FROM " + sendingAlerts + " WHERE NOT held"
	activeDigests = "SELECT id FROM medya_data.digests FINAL WHERE NOT removed AND NOT paused AND customer NOT IN (SELECT name FROM medya_data.customers FINAL WHERE paused)"
	// An alert that has nothing left to send tries no more, so its last error stays.
	failingSenders = "medya_data.sender_status FINAL WHERE failures > 0 AND (sender IN (" + activeDigests + ") OR owed_since > 0 AND sender IN (" + activeAlerts + "))"
)

// MailServerFault is what our own mail server or account has failed with, unless any mail has gone since that began.
func (s *Store) MailServerFault(ctx context.Context) (string, error) {
	return value[string](ctx, s, "SELECT error AS value FROM "+failingSenders+` AND mail_server_fault AND failing_since >= (
		SELECT max(last_sent) FROM medya_data.sender_status
		WHERE sender IN (SELECT id FROM medya_data.alerts FINAL WHERE channel = 'email' UNION ALL SELECT id FROM medya_data.digests))
		ORDER BY version DESC LIMIT 1`)
}

// CountFailingSenders counts the alerts and digests that fail, or have a receiver that is switched off for refusing.
func (s *Store) CountFailingSenders(ctx context.Context) (int, error) {
	return s.count(ctx, "(SELECT sender FROM "+failingSenders+` UNION DISTINCT SELECT sender FROM medya_data.switched_off FINAL WHERE why = 'refused' AND (
		sender IN (`+activeAlerts+`) OR (sender, lower(email)) IN (SELECT id, lower(arrayJoin(emails)) FROM medya_data.digests FINAL WHERE id IN (`+activeDigests+`))))`)
}
