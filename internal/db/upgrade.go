package db

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"

	"medya/internal/model/address"
)

// fillOutlets gives an outlet to the rows from before there were outlets. It is done here and not by a migration,
// because ClickHouse lacks the list of public suffixes, and an old backup brings such rows too.
func (d *DB) fillOutlets(ctx context.Context) error {
	const host = "lower(coalesce(nullIf(domain(link), ''), source))"
	ctx = clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{"mutations_sync": 1}))
	for _, table := range []string{"matches", "kept_text", "recent_text"} {
		hosts, err := Column[string](ctx, d, "SELECT DISTINCT toString("+host+") AS value FROM medya_data."+table+" WHERE outlet = '' AND source != ''")
		if err != nil {
			return err
		} else if len(hosts) == 0 {
			continue
		}
		var outlets []string
		for _, one := range hosts {
			outlets = append(outlets, address.Publisher(cmp.Or(address.SourceOf("//"+one), one)))
		}
		err = d.Exec(ctx, "ALTER TABLE medya_data."+table+" UPDATE outlet = transform(toString("+host+"), ?, ?) WHERE outlet = ''", hosts, outlets)
		if err != nil {
			return fmt.Errorf("find the outlets of %s: %w", table, err)
		}
	}
	return nil
}

// firstWithSent is the first schema that records what is sent to whom.
const firstWithSent = 11

// guessSent makes up for the record that older schemas lack, as well as the settings of the moment allow: alerts knew
// their articles but not their receivers, and digests neither.
func (d *DB) guessSent(ctx context.Context, before time.Time) error {
	const insert = "INSERT INTO medya_data.sent_articles (article, link_key, sender, customer, channel, target, at, guessed) "
	const withCustomer = " LEFT JOIN (SELECT name, if(label = '', name, label) AS customer_name FROM medya_data.customers FINAL) AS c ON c.name = w.customer "
	return cmp.Or(d.Exec(ctx, insert+`
		SELECT article, 0, sender, customer_name, channel,
			if(channel = 'email' OR endsWith(target, '/…'), target, protocol(target) || '://' || netloc(target) || '/…'), at, true
		FROM medya_data.deliveries AS d
		JOIN (SELECT * FROM medya_data.alerts FINAL) AS a ON a.id = d.sender
		LEFT JOIN (SELECT * FROM medya_data.watches FINAL) AS w ON w.id = a.watch_id`+withCustomer+`
		WHERE NOT retraction AND article != 0 AND at <= fromUnixTimestamp64Milli(?)`, before.UnixMilli()),
		d.Exec(ctx, insert+`
			SELECT article, link_key, d.id, customer_name, 'digest', arrayJoin(if(empty(written_to), emails, written_to)), found_at, true
			FROM (SELECT watch_id, article, link_key, first_seen, found_at FROM medya_data.matches FINAL WHERE NOT ended) AS m
			JOIN (SELECT id, customer FROM medya_data.watches FINAL WHERE NOT removed) AS w ON w.id = m.watch_id
			JOIN (SELECT * FROM medya_data.digests FINAL) AS d ON d.customer = w.customer
			JOIN (SELECT * FROM medya_data.sender_status FINAL) AS status ON status.sender = d.id
			LEFT JOIN (
				SELECT sender, groupUniqArray(email) AS written_to
				FROM medya_data.addressees
				GROUP BY sender
			) AS written ON written.sender = d.id`+withCustomer+`
			WHERE found_at <= least(last_sent, fromUnixTimestamp64Milli(?))
				AND NOT has(left_out, watch_id)
				AND (empty(sections) OR has(sections, watch_id))
				AND first_seen >= d.added_at - toIntervalDay(transform(toString(every), ['daily', 'weekly'], [1, 7], 31))`, before.UnixMilli()))
}

// firstWithChats is the first schema in which Teams and Discord are channels.
const firstWithChats = 16

// giveChatsTheirChannels is for addresses of Teams and Discord that were given as Slack's, whose messages they cannot show.
func (d *DB) giveChatsTheirChannels(ctx context.Context) error {
	return d.Exec(ctx, `
		INSERT INTO medya_data.alerts
		SELECT * REPLACE (if(match(domain(target), '(^|[.])discord(app)?[.]com$'), 'discord', 'teams') AS channel, version + 1 AS version)
		FROM (
			SELECT * FROM medya_data.alerts FINAL
			WHERE channel = 'slack' AND match(domain(target), '(^|[.])(discord(app)?|logic[.]azure|api[.]powerplatform|webhook[.]office)[.]com$')
		)`)
}

// UpgradeRestored does for the rows of an older backup what Migrate does for stored ones.
func (d *DB) UpgradeRestored(ctx context.Context, schema int, made time.Time) error {
	if schema < firstWithSent {
		if err := d.guessSent(ctx, made); err != nil {
			return err
		}
	}
	if schema < firstWithCoverage {
		if err := d.convertToCoverage(ctx); err != nil {
			return err
		} else if err := d.dropConverted(ctx); err != nil {
			return err
		}
	}
	if schema < firstWithChats {
		if err := d.giveChatsTheirChannels(ctx); err != nil {
			return err
		}
	}
	return d.fillOutlets(ctx)
}
