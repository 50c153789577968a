package store

import (
	"context"
	"net/url"
	"strings"
	"time"

	"medya/internal/address"
)

// HomePage is an address from which a site's feeds are discovered.
type HomePage struct {
	URLKey   uint64    `ch:"url_key"`
	URL      string    `ch:"url"`
	Source   string    `ch:"source"`
	Name     string    `ch:"name"`
	Tags     []string  `ch:"tags"`
	Schedule string    `ch:"schedule"`
	AddedAt  time.Time `ch:"added_at"`
	Version  int64     `ch:"version"`
}

// NewHomePage makes the record of a home page.
func NewHomePage(u *url.URL, name string, tags []string, now time.Time) HomePage {
	return HomePage{
		URLKey: address.FeedKey(u.String()), URL: u.String(), Source: address.Source(u),
		Name: name, Tags: tags, AddedAt: now, Version: now.UnixMicro(),
	}
}

// SaveHomePages stores home pages.
func (s *Store) SaveHomePages(ctx context.Context, pages ...HomePage) error {
	return insert(ctx, s, "home_pages", pages...)
}

// HomePages lists a site's home pages, or those of all sites if source is empty.
func (s *Store) HomePages(ctx context.Context, source string) ([]HomePage, error) {
	var c conditions
	c.add(source != "", "source = ?", source)
	return all[HomePage](ctx, s, "SELECT * FROM medya_data.home_pages FINAL"+c.where()+"ORDER BY source, url", c.args...)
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

// SiteRule is what an owner asked for a domain and its subdomains.
type SiteRule struct {
	Domain      string `ch:"domain"`
	Blocked     bool   `ch:"blocked"`
	SlowSeconds uint32 `ch:"slow_seconds"`
	Version     int64  `ch:"version"`
}

// SiteRules returns every rule, by domain.
func (s *Store) SiteRules(ctx context.Context) (SiteRules, error) {
	rules := SiteRules{}
	return rules, each(ctx, s, func(rule SiteRule) error { rules[rule.Domain] = rule; return nil },
		"SELECT * FROM medya_data.site_rules FINAL")
}

// SiteRules holds rules by domain.
type SiteRules map[string]SiteRule

// For combines the rules that cover any of the hosts. The result's Domain is one that is blocked, if any.
func (r SiteRules) For(hosts ...string) SiteRule {
	var combined SiteRule
	for _, host := range hosts {
		for i := range host {
			if i > 0 && host[i-1] != '.' {
				continue
			}
			rule := r[host[i:]]
			if rule.Blocked {
				combined.Blocked, combined.Domain = true, rule.Domain
			}
			combined.SlowSeconds = max(combined.SlowSeconds, rule.SlowSeconds)
		}
	}
	return combined
}

// SaveSiteRule stores a rule.
func (s *Store) SaveSiteRule(ctx context.Context, rule SiteRule) error {
	rule.Version = nextVersion(rule.Version)
	return insert(ctx, s, "site_rules", rule)
}

// Discovery is the result of looking for a site's feeds.
type Discovery struct {
	Source     string    `ch:"source" json:"source"`
	At         time.Time `ch:"at" json:"at"`
	Summary    string    `ch:"summary" json:"discovery"`
	Found      []string  `ch:"found" json:"found"`
	PassedOver []string  `ch:"passed_over" json:"passed_over"`
	Proposed   []string  `ch:"proposed" json:"proposed"`
	Repeats    []string  `ch:"repeats" json:"-"`
}

// SaveDiscovery replaces a site's last discovery.
func (s *Store) SaveDiscovery(ctx context.Context, d Discovery) error {
	return insert(ctx, s, "discoveries", d)
}

// LastDiscovery returns a site's last discovery, or ErrNotFound.
func (s *Store) LastDiscovery(ctx context.Context, source string) (Discovery, error) {
	return one[Discovery](ctx, s, "SELECT * FROM medya_data.discoveries FINAL WHERE source = ?", source)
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

// SiteView is a row of the sites view.
type SiteView struct {
	Source        string     `ch:"source" json:"source"`
	Name          string     `ch:"name" json:"name"`
	Tags          []string   `ch:"tags" json:"tags"`
	Feeds         uint64     `ch:"feeds" json:"feeds"`
	WorkingFeeds  uint64     `ch:"working_feeds" json:"working_feeds"`
	Blocked       bool       `ch:"blocked" json:"blocked"`
	SlowSeconds   uint32     `ch:"slow_seconds" json:"slow_seconds"`
	LastDiscovery *time.Time `ch:"last_discovery" json:"last_discovery"`
	Discovery     string     `ch:"discovery" json:"discovery"`
	Found         []string   `ch:"found" json:"found"`
	PassedOver    []string   `ch:"passed_over" json:"passed_over"`
	Proposed      []string   `ch:"proposed" json:"proposed"`
}

// SiteViews lists the sites, or those with a tag.
func (s *Store) SiteViews(ctx context.Context, tag string) ([]SiteView, error) {
	var c conditions
	c.add(tag != "", hasTag, tagKey(tag))
	return all[SiteView](ctx, s, "SELECT * FROM medya.sites"+c.where()+"ORDER BY source", c.args...)
}

// Change is an entry of the operators' log.
type Change struct {
	At      time.Time `ch:"at"`
	Action  string    `ch:"action"`
	Subject string    `ch:"subject"`
	Detail  string    `ch:"detail"`
	Reason  string    `ch:"reason"`
}

// RecordChanges logs changes as made now.
func (s *Store) RecordChanges(ctx context.Context, changes ...Change) error {
	for i := range changes {
		changes[i].At = time.Now()
	}
	return insert(ctx, s, "changes", changes...)
}
