package store

import (
	"cmp"
	"context"
	"time"

	"medya/internal/model"
)

// SaveSent records that articles have just gone to someone.
func (s *Store) SaveSent(ctx context.Context, sender model.SenderID, to model.Addressed, articles []model.SentArticle) error {
	type row struct {
		model.SentArticle
		model.Addressed
		Sender  model.SenderID `ch:"sender"`
		At      time.Time      `ch:"at"`
		Guessed bool           `ch:"guessed"`
	}
	rows, now := make([]row, len(articles)), time.Now()
	for i, article := range articles {
		rows[i] = row{SentArticle: article, Addressed: to, Sender: sender, At: now}
	}
	return insert(ctx, s, "sent_articles", rows...)
}

// redactedTarget does in SQL what Alert.Redacted does.
const redactedTarget = "protocol(target) || '://' || netloc(target) || '/…'"

// RecipientsOf lists those who have been sent any of some articles and link keys.
func (s *Store) RecipientsOf(ctx context.Context, keys []uint64) ([]model.Recipient, error) {
	recipients, err := all[model.Recipient](ctx, s, `SELECT customer, channel, target, uniqExact(article) AS items, max(at) AS last_sent, min(guessed) AS is_guessed,
		toBool(min((sender, toString(target)) IN (SELECT id, `+redactedTarget+` FROM `+liveAlerts+`
			WHERE channel = 'webhook' AND id NOT IN (SELECT sender FROM medya_data.switched_off FINAL WHERE why != '')))) AS retracted
		FROM medya_data.sent_articles WHERE arrayExists(key -> key != 0 AND key IN ?, [article, link_key])
		GROUP BY customer, channel, target ORDER BY customer, channel, target`, append([]uint64{0}, keys...))
	return append([]model.Recipient{}, recipients...), err
}

// firstWithSent is the first schema that records what is sent to whom.
const firstWithSent = 11

// guessSent makes up for the record that older schemas lack, as well as the settings of the moment allow: alerts knew
// their articles but not their receivers, and digests neither.
func (s *Store) guessSent(ctx context.Context, before time.Time) error {
	const insert = "INSERT INTO medya_data.sent_articles (article, link_key, sender, customer, channel, target, at, guessed) "
	const withCustomer = " LEFT JOIN (SELECT name, if(label = '', name, label) AS customer_name FROM medya_data.customers FINAL) AS c ON c.name = w.customer "
	return cmp.Or(s.exec(ctx, insert+`SELECT article, 0, sender, customer_name, channel,
			if(channel = 'email' OR endsWith(target, '/…'), target, `+redactedTarget+`), at, true
		FROM medya_data.deliveries AS d JOIN (SELECT * FROM medya_data.alerts FINAL) AS a ON a.id = d.sender
		LEFT JOIN (SELECT * FROM medya_data.watches FINAL) AS w ON w.id = a.watch_id`+withCustomer+`
		WHERE NOT retraction AND article != 0 AND at <= fromUnixTimestamp64Milli(?)`, before.UnixMilli()),
		s.exec(ctx, insert+`SELECT article, link_key, d.id, customer_name, 'digest', arrayJoin(if(empty(written_to), emails, written_to)), found_at, true
		FROM (SELECT watch_id, article, link_key, first_seen, found_at FROM medya_data.held_matches) AS m
		JOIN medya_data.live_watches AS w ON w.id = m.watch_id
		JOIN (SELECT * FROM medya_data.digests FINAL) AS d ON d.customer = w.customer
		JOIN (SELECT * FROM medya_data.sender_status FINAL) AS status ON status.sender = d.id
		LEFT JOIN (SELECT sender, groupUniqArray(email) AS written_to FROM medya_data.addressees GROUP BY sender) AS written ON written.sender = d.id`+withCustomer+`
		WHERE found_at <= least(last_sent, fromUnixTimestamp64Milli(?)) AND NOT has(left_out, watch_id) AND (empty(sections) OR has(sections, watch_id))
		  AND first_seen >= d.added_at - toIntervalDay(transform(toString(every), ['daily', 'weekly'], [1, 7], 31))`, before.UnixMilli()))
}
