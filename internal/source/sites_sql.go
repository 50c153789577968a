package source

import (
	"context"
	"strings"
	"time"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
)

// SaveHomePages stores home pages.
func SaveHomePages(ctx context.Context, conn *db.DB, pages ...HomePage) error {
	return db.Insert(ctx, conn, "home_pages", pages...)
}

// ReadHomePages lists a site's home pages, or those of all sites if source is empty.
func ReadHomePages(ctx context.Context, conn *db.DB, source string) ([]HomePage, error) {
	var c db.Conditions
	c.Add(source != "", "source = ?", source)
	return db.All[HomePage](ctx, conn, "SELECT * FROM medya_data.home_pages FINAL"+c.Where()+"ORDER BY source, url", c.Args...)
}

// readHomePageKeys returns the address.FeedKey of every home page that is not on standby.
func readHomePageKeys(ctx context.Context, conn *db.DB) (map[uint64]bool, error) {
	return conn.KeySet(ctx, "SELECT url_key AS value FROM medya_data.home_pages FINAL WHERE NOT standby")
}

// AddressOf returns a site's home page, or else one of its feeds, or nothing.
func AddressOf(ctx context.Context, conn *db.DB, source string) (string, error) {
	urls, err := db.Column[string](ctx, conn, `
		SELECT coalesce(nullIf((SELECT min(url) FROM medya_data.home_pages WHERE source = $1), ''),
			(SELECT min(url) FROM medya_data.feeds WHERE source = $1), '') AS value`, source)
	return strings.Join(urls, ""), err
}

// removeHomePage ends discovery from an address, and reports whether it was a home page.
func removeHomePage(ctx context.Context, conn *db.DB, pageURL string) (bool, error) {
	key := address.FeedKey(pageURL)
	if n, err := conn.Count(ctx, "medya_data.home_pages WHERE url_key = ?", key); err != nil || n == 0 {
		return false, err
	}
	return true, conn.DeleteWhere(ctx, "home_pages", "url_key = ?", key)
}

// ReadSiteRules returns every rule, by domain.
func ReadSiteRules(ctx context.Context, conn *db.DB) (SiteRules, error) {
	rules := SiteRules{}
	return rules, db.Each(ctx, conn, func(rule SiteRule) error { rules[rule.Domain] = rule; return nil },
		"SELECT * FROM medya_data.site_rules FINAL")
}

// SaveSiteRule stores a rule.
func SaveSiteRule(ctx context.Context, conn *db.DB, rule SiteRule) error {
	rule.Version = db.NextVersion(rule.Version)
	return db.Insert(ctx, conn, "site_rules", rule)
}

// SaveDiscovery replaces a site's last discovery.
func SaveDiscovery(ctx context.Context, conn *db.DB, d Discovery) error {
	return db.InsertAs(ctx, conn, "discoveries", newDiscoveryRow, d)
}

// ReadLastDiscovery returns a site's last discovery, or ErrNotFound.
func ReadLastDiscovery(ctx context.Context, conn *db.DB, source string) (Discovery, error) {
	return db.OneAs[discoveryRow](ctx, conn, "SELECT * FROM medya_data.discoveries FINAL WHERE source = ?", source)
}

// SiteDue says when a site's discovery is due.
type SiteDue struct {
	Source string `ch:"source"`
	// Last is the last discovery, or when the site was added.
	Last time.Time `ch:"last"`
	// Waiting is set for a site with a home page that has not been looked at, or is on standby and needed now.
	Waiting bool `ch:"waiting"`
	// Untried is set while a first poll may yet show that a home page on standby is needed.
	Untried bool `ch:"untried"`
}

// standbyNeeds gives since when each site's home page on standby has been needed, or the epoch. That is when a feed's address has never
// worked, or all feeds have failed four times, and once more when they stop. A challenge or a 429 is no cause to look elsewhere.
const standbyNeeds = `
	WITH s.last_item > 0 AS has_worked,
		s.state IN ('stopped', 'disallowed') OR s.failures >= if(has_worked, 4, 1) AS is_failing,
		JSONExtractString(s.memory, 'schedule', 'fault') IN ('challenged', 'throttled') AS is_turned_away
	SELECT source, countIf(s.state IN ('', 'active') AND s.last_poll = 0) > 0 AS untried,
		maxIf(if(s.state = 'stopped', s.last_poll, greatest(f.added_at, s.last_item)), is_failing AND NOT is_turned_away) AS failed_at,
		if(min(is_failing) OR max(is_failing AND NOT has_worked), failed_at, toDateTime64(0, 3, 'UTC')) AS needed
	FROM (
		SELECT id, source, added_at
		FROM medya_data.feed_settings FINAL
		WHERE NOT removed AND NOT paused AND source IN (SELECT source FROM medya_data.home_pages FINAL WHERE standby)
	) AS f
	LEFT JOIN (
		SELECT id, state, failures, last_poll, last_item, if(failures > 0, memory, '') AS memory FROM medya_data.feed_status FINAL
	) AS s ON s.id = f.id
	GROUP BY source`

// ReadSitesDue lists the sites that have a feed or a home page.
func ReadSitesDue(ctx context.Context, conn *db.DB) ([]SiteDue, error) {
	return db.All[SiteDue](ctx, conn, `
		SELECT source, greatest(maxIf(time, kind = 'discovery'), minIf(time, kind IN ('feed', 'page', 'standby'))) AS last,
			toBool(maxIf(time, kind IN ('page', 'need')) > maxIf(time, kind = 'discovery')) AS waiting, toBool(countIf(kind = 'untried')) AS untried
		FROM (
			SELECT source, added_at AS time, 'feed' AS kind
			FROM medya_data.feed_settings FINAL
			WHERE NOT removed
			UNION ALL
			SELECT source, added_at, if(standby, 'standby', 'page')
			FROM medya_data.home_pages FINAL
			UNION ALL
			SELECT source, needed, if(untried, 'untried', 'need')
			FROM (`+standbyNeeds+`)
			UNION ALL
			SELECT source, at, 'discovery'
			FROM medya_data.discoveries
		)
		GROUP BY source
		HAVING countIf(kind != 'discovery') > 0
		ORDER BY cityHash64(source)`)
}

// readSiteViews lists the sites, or those with a tag.
func readSiteViews(ctx context.Context, conn *db.DB, tag string) ([]SiteView, error) {
	var c db.Conditions
	c.Add(tag != "", hasTagCondition, model.TagKey(tag))
	return db.AllAs[siteViewRow](ctx, conn, "SELECT * FROM medya_data.sites"+c.Where()+"ORDER BY source", c.Args...)
}
