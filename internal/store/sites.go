package store

import (
	"context"
	"strings"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
)

// SaveHomePages stores home pages.
func (s *Store) SaveHomePages(ctx context.Context, pages ...model.HomePage) error {
	return insert(ctx, s, "home_pages", pages...)
}

// HomePages lists a site's home pages, or those of all sites if source is empty.
func (s *Store) HomePages(ctx context.Context, source string) ([]model.HomePage, error) {
	var c conditions
	c.add(source != "", "source = ?", source)
	return all[model.HomePage](ctx, s, "SELECT * FROM medya_data.home_pages FINAL"+c.where()+"ORDER BY source, url", c.args...)
}

// HomePageKeys returns the address.FeedKey of every home page.
func (s *Store) HomePageKeys(ctx context.Context) (map[uint64]bool, error) {
	return s.keySet(ctx, "SELECT url_key AS value FROM medya_data.home_pages")
}

// AddressOf returns a site's home page, or else one of its feeds, or nothing.
func (s *Store) AddressOf(ctx context.Context, source string) (string, error) {
	urls, err := column[string](ctx, s, `SELECT coalesce(nullIf((SELECT min(url) FROM medya_data.home_pages WHERE source = $1), ''),
		(SELECT min(url) FROM medya.feeds WHERE source = $1), '') AS value`, source)
	return strings.Join(urls, ""), err
}

// RemoveHomePage ends discovery from an address, and reports whether it was a home page.
func (s *Store) RemoveHomePage(ctx context.Context, pageURL string) (bool, error) {
	key := address.FeedKey(pageURL)
	if n, err := s.count(ctx, "medya_data.home_pages WHERE url_key = ?", key); err != nil || n == 0 {
		return false, err
	}
	return true, s.deleteWhere(ctx, "home_pages", "url_key = ?", key)
}

// SiteRules returns every rule, by domain.
func (s *Store) SiteRules(ctx context.Context) (model.SiteRules, error) {
	rules := model.SiteRules{}
	return rules, each(ctx, s, func(rule model.SiteRule) error { rules[rule.Domain] = rule; return nil },
		"SELECT * FROM medya_data.site_rules FINAL")
}

// SaveSiteRule stores a rule.
func (s *Store) SaveSiteRule(ctx context.Context, rule model.SiteRule) error {
	rule.Version = nextVersion(rule.Version)
	return insert(ctx, s, "site_rules", rule)
}

// SaveDiscovery replaces a site's last discovery.
func (s *Store) SaveDiscovery(ctx context.Context, d model.Discovery) error {
	return insert(ctx, s, "discoveries", d)
}

// LastDiscovery returns a site's last discovery, or ErrNotFound.
func (s *Store) LastDiscovery(ctx context.Context, source string) (model.Discovery, error) {
	return one[model.Discovery](ctx, s, "SELECT * FROM medya_data.discoveries FINAL WHERE source = ?", source)
}

// SiteTurn says when a site's discovery is due.
type SiteTurn struct {
	Source string `ch:"source"`
	// Last is the last discovery, or when the site was added.
	Last time.Time `ch:"last"`
	// Waiting is set for a site with a home page that has not been looked at.
	Waiting bool `ch:"waiting"`
}

// SiteTurns lists the sites that have a feed or a home page.
func (s *Store) SiteTurns(ctx context.Context) ([]SiteTurn, error) {
	return all[SiteTurn](ctx, s, `SELECT source, greatest(maxIf(time, kind = 'discovery'), minIf(time, kind != 'discovery')) AS last,
		toBool(maxIf(time, kind = 'page') > maxIf(time, kind = 'discovery')) AS waiting
		FROM (SELECT source, added_at AS time, 'feed' AS kind FROM medya_data.feed_settings FINAL WHERE NOT removed
		      UNION ALL SELECT source, added_at, 'page' FROM medya_data.home_pages FINAL
		      UNION ALL SELECT source, at, 'discovery' FROM medya_data.discoveries)
		GROUP BY source HAVING countIf(kind != 'discovery') > 0 ORDER BY cityHash64(source)`)
}

// SiteViews lists the sites, or those with a tag.
func (s *Store) SiteViews(ctx context.Context, tag string) ([]model.SiteView, error) {
	var c conditions
	c.add(tag != "", hasTag, model.TagKey(tag))
	return all[model.SiteView](ctx, s, "SELECT * FROM medya.sites"+c.where()+"ORDER BY source", c.args...)
}

// Changes returns a page of the log of changes, the latest first.
func (s *Store) Changes(ctx context.Context, offset, limit int) ([]model.Change, error) {
	return all[model.Change](ctx, s, "SELECT * FROM medya.changes ORDER BY at DESC, action, subject LIMIT ? OFFSET ?", limit, offset)
}

// RecordChanges logs changes as made now.
func (s *Store) RecordChanges(ctx context.Context, changes ...model.Change) error {
	for i := range changes {
		changes[i].At = time.Now()
	}
	return insert(outsideTurn(ctx), s, "changes", changes...)
}
