package source

import (
	"context"
	"time"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/words"
)

type feedReception struct {
	ID       uint64        `ch:"feed_id"`
	URL      string        `ch:"url"`
	Source   string        `ch:"source"`
	Outlet   string        `ch:"outlet"`
	Standing string        `ch:"standing"`
	Failures uint32        `ch:"failures"`
	Error    words.Message `ch:"error"`
	Fault    string        `ch:"fault"`
	// LastItem is nil for a feed that has never been read.
	LastItem *time.Time `ch:"last_item"`
	Server   string     `ch:"server"`
	TurnMS   int64      `ch:"turn_ms"`
}

func readFeedReceptions(ctx context.Context, conn *db.DB) ([]feedReception, error) {
	return db.All[feedReception](ctx, conn, `
		SELECT feed_id, url, source, outlet, `+standing+` AS standing, failures, error, last_item, fault, turn.1 AS server, turn.2 AS turn_ms
		FROM (
			SELECT *
			FROM medya_data.feeds AS f
			LEFT JOIN (SELECT feed_id AS id, domain AS outlet FROM medya_data.outlet_names FINAL WHERE id != 0) AS n ON n.id = f.feed_id
		) AS named
		LEFT JOIN (
			SELECT id, JSONExtractString(memory, 'schedule', 'fault') AS fault, JSONExtract(memory, 'turn', 'Tuple(server String, ms Int64)') AS turn
			FROM medya_data.feed_status FINAL
		) AS s ON s.id = named.feed_id
		ORDER BY last_item DESC, url`)
}

type pageReception struct {
	URL     string        `ch:"url"`
	Source  string        `ch:"source"`
	Blocked bool          `ch:"blocked"`
	Summary words.Message `ch:"summary"`
	Fault   string        `ch:"fault"`
	Found   uint64        `ch:"found"`
}

func readPageReceptions(ctx context.Context, conn *db.DB) ([]pageReception, error) {
	return db.All[pageReception](ctx, conn, `
		SELECT url, p.source AS source, summary, toString(fault) AS fault, length(d.found) AS found,
			toBool(arrayExists(b -> endsWith('.' || p.source, b), (SELECT domains FROM medya_data.blocked))) AS blocked
		FROM medya_data.home_pages AS p FINAL
		LEFT JOIN (SELECT * FROM medya_data.discoveries FINAL) AS d ON d.source = p.source
		ORDER BY url`)
}

// SitesWithoutFeeds counts the home pages' sites that have none, which a list of feeds cannot show.
func (s Analyst) SitesWithoutFeeds(ctx context.Context) (int, error) {
	return s.db.Count(ctx, `(
		SELECT DISTINCT source
		FROM medya_data.home_pages FINAL
		WHERE NOT standby AND source NOT IN (SELECT source FROM medya_data.feed_settings FINAL WHERE NOT removed))`)
}

// ReadOutletsWatched counts the outlets that had a working feed at some time in a span. With a customer's ID it counts only the feeds that it follows.
func ReadOutletsWatched(ctx context.Context, conn *db.DB, span model.Span, follower string) (int, error) {
	return conn.Count(ctx, `(
		SELECT DISTINCT `+MergedOutlet+`
		FROM (
			SELECT domain AS outlet
			FROM medya_data.outlet_names FINAL
			WHERE feed_id IN (SELECT id FROM medya_data.feed_settings FINAL WHERE added_at < `+db.Moment(span.Until)+`)
				AND feed_id IN (
					SELECT id FROM medya_data.feed_status FINAL WHERE last_item > 0 AND if(failures = 0, last_poll, last_item) >= `+db.Moment(span.Since)+`
				)
				AND ($1 = '' OR feed_id IN (SELECT feed_id FROM medya_data.follows FINAL WHERE following AND customer = $1))
		))`, follower)
}
