package source

import (
	"net/url"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

// HomePage is an address from which a site's feeds are discovered.
type HomePage struct {
	URLKey   uint64   `ch:"url_key"`
	URL      string   `ch:"url"`
	Source   string   `ch:"source"`
	Name     string   `ch:"name"`
	Tags     []string `ch:"tags"`
	Schedule string   `ch:"schedule"`
	// Standby is set for a page that is looked at only when the site's feeds fail.
	Standby bool      `ch:"standby"`
	AddedAt time.Time `ch:"added_at"`
	Version int64     `ch:"version"`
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
	Source     string          `json:"source"`
	At         time.Time       `json:"at"`
	Summary    words.Message   `json:"discovery"`
	Found      []string        `json:"found"`
	PassedOver []words.Message `json:"passed_over"`
	Proposed   []string        `json:"proposed"`
	Repeats    []string        `json:"-"`
	// Fault is the model.Fault of the home page.
	Fault string `json:"-"`
}

// DiscoveryOf reads what a workflow's history has of one.
func DiscoveryOf(f model.DiscoveryFindings) Discovery {
	return Discovery{
		Source: f.Source, At: f.At, Summary: f.Summary.Message(), Found: f.Found, PassedOver: words.Messages(f.PassedOver), Proposed: f.Proposed, Repeats: f.Repeats,
	}
}

// SiteView is a row of the sites view.
type SiteView struct {
	Source        string          `json:"source"`
	Name          string          `json:"name"`
	Tags          []string        `json:"tags"`
	Feeds         uint64          `json:"feeds"`
	WorkingFeeds  uint64          `json:"working_feeds"`
	Blocked       bool            `json:"blocked"`
	SlowSeconds   uint32          `json:"slow_seconds"`
	LastDiscovery *time.Time      `json:"last_discovery"`
	Discovery     words.Message   `json:"discovery"`
	Found         []string        `json:"found"`
	PassedOver    []words.Message `json:"passed_over"`
	Proposed      []string        `json:"proposed"`
}
