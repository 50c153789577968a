package model

import (
	"net/url"
	"time"

	"medya/internal/model/address"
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

// SiteRule is what an owner asked for a domain and its subdomains.
type SiteRule struct {
	Domain      string `ch:"domain"`
	Blocked     bool   `ch:"blocked"`
	SlowSeconds uint32 `ch:"slow_seconds"`
	Version     int64  `ch:"version"`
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
