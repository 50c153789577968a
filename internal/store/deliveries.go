package store

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"time"
)

// Delivery records that an alert or a digest has sent something.
type Delivery struct {
	Sender     SenderID  `ch:"sender"`
	Retraction bool      `ch:"retraction"`
	Key        uint64    `ch:"key"`
	Article    uint64    `ch:"article"`
	At         time.Time `ch:"at"`
}

// SaveDeliveries records deliveries as made now.
func (s *Store) SaveDeliveries(ctx context.Context, deliveries []Delivery) error {
	for i := range deliveries {
		deliveries[i].At = time.Now()
	}
	return insert(ctx, s, "deliveries", deliveries...)
}

// DeliveredSince returns the keys that a sender has delivered since a time.
func (s *Store) DeliveredSince(ctx context.Context, id SenderID, since time.Time) (map[uint64]bool, error) {
	return s.keySet(ctx, "SELECT key AS value FROM medya_data.deliveries WHERE sender = ? AND at >= toDateTime(?)", uint64(id), max(since.Unix(), 0))
}

// Key is the mention's ID as a number.
func (m Mention) Key() uint64 {
	key, _ := mentionKey(m.ID)
	return key
}

func mentionKey(id string) (key uint64, ok bool) {
	digits, err := hex.DecodeString(id)
	if err != nil || len(digits) != 8 {
		return 0, false
	}
	return binary.LittleEndian.Uint64(digits), true
}

// Pending is something that an alert has yet to send: a mention, a retraction or a message to the operator.
type Pending struct {
	Delivery
	Mention
	Outlets uint64 `ch:"outlets"`
	Message string `ch:"message"`
}

// Each query gives what the alerts in `chosen` have not delivered. An alert gives a mention up after 14 days.
const (
	pendingMentions = `SELECT a.id AS sender, if(a.per_story, m.story, m.article) AS key, m.*
		FROM (SELECT * FROM medya_data.live_matches
		      WHERE alertable AND first_seen > now() - INTERVAL 14 DAY AND watch_id IN (SELECT watch_id FROM chosen)) AS m
		JOIN chosen AS a ON a.watch_id = m.watch_id
		WHERE m.found_at >= a.added_at AND (sender, key) NOT IN (
			SELECT sender, key FROM medya_data.deliveries
			WHERE sender IN (SELECT id FROM chosen) AND NOT retraction AND at > now() - INTERVAL 17 DAY)`
	pendingRetractions = `SELECT DISTINCT sender, key, article FROM medya_data.deliveries
		WHERE sender IN (SELECT id FROM chosen WHERE channel = 'webhook') AND NOT retraction
		  AND article IN (SELECT key FROM medya_data.withdrawn)
		  AND (sender, key) NOT IN (SELECT sender, key FROM medya_data.deliveries WHERE sender IN (SELECT id FROM chosen) AND retraction)`
	pendingTroubles = `SELECT a.id AS sender, t.key AS key, message FROM (SELECT * FROM chosen WHERE watch_id = 0) AS a CROSS JOIN (
			SELECT cityHash64(feed_id, last_poll) AS key, assumeNotNull(last_poll) AS since, toUInt64(0) AS about,
			       'The feed ' || url || ' was stopped: ' || error AS message
			FROM medya.feeds WHERE (SELECT count() FROM chosen WHERE watch_id = 0) > 0 AND state = 'stopped'
			UNION ALL
			SELECT cityHash64(sender, failing_since), failing_since, sender,
			       'The alert or digest ' || leftPad(lower(hex(sender)), 12, '0') || ' keeps failing: ' || error
			FROM medya_data.sender_status FINAL WHERE failures >= 3
		) AS t
		WHERE since >= a.added_at AND since > now() - INTERVAL 14 DAY AND about != a.id AND (sender, key) NOT IN (
			SELECT sender, key FROM medya_data.deliveries WHERE sender IN (SELECT id FROM chosen WHERE watch_id = 0))`
)

// BusyAlert is an alert that has something to send.
type BusyAlert struct {
	ID SenderID `ch:"sender"`
	// Urgent is set for a webhook that works. Other alerts wait by design.
	Urgent bool `ch:"urgent"`
}

// BusyAlerts lists the alerts that have something to send.
func (s *Store) BusyAlerts(ctx context.Context) ([]BusyAlert, error) {
	if n, err := s.count(ctx, liveAlerts); err != nil || n == 0 {
		return nil, err
	}
	return all[BusyAlert](ctx, s, `WITH chosen AS `+liveAlerts+`
		SELECT DISTINCT sender, toBool(sender IN (SELECT id FROM chosen WHERE channel = 'webhook')
			AND sender NOT IN (SELECT sender FROM medya_data.sender_status FINAL WHERE failures > 0)) AS urgent FROM (
			SELECT sender FROM (`+pendingMentions+`) UNION ALL SELECT sender FROM (`+pendingRetractions+`)
			UNION ALL SELECT sender FROM (`+pendingTroubles+`))`)
}

// Pending returns up to limit things that an alert has to send, oldest first.
func (s *Store) Pending(ctx context.Context, alert Alert, limit int) ([]Pending, error) {
	with, upTo := "WITH chosen AS (SELECT * FROM medya_data.alerts FINAL WHERE id = $1) ", " LIMIT "+strconv.Itoa(limit)
	if alert.WatchID == 0 {
		return all[Pending](ctx, s, with+pendingTroubles+" ORDER BY since"+upTo, uint64(alert.ID))
	}
	retractions, err := all[Pending](ctx, s, with+`SELECT sender, key, article, true AS retraction, `+mentionID+` AS id
		FROM (SELECT *, toUInt64($2) AS watch_id FROM (`+pendingRetractions+`))`+upTo, uint64(alert.ID), alert.WatchID)
	if err != nil {
		return nil, err
	}
	mentions, err := all[Pending](ctx, s, with+`SELECT sender, key, article, `+mentionID+` AS id, source, title, link, published, first_seen, words,
		lower(hex(reinterpretAsFixedString(bitXor(watch_id, p.story)))) AS story, outlets FROM (`+pendingMentions+`) AS p
		LEFT JOIN (SELECT story AS story_key, uniqExact(source) AS outlets FROM medya_data.live_matches
		           WHERE watch_id = $2 AND first_seen > now() - INTERVAL 16 DAY GROUP BY story) AS o ON story_key = p.story
		ORDER BY first_seen, published LIMIT 1 BY key`+upTo, uint64(alert.ID), alert.WatchID)
	return append(mentions, retractions...), err
}
