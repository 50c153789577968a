package source

import (
	"context"
	"maps"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

// Sites lists the sites, or those with a tag.
func (s Analyst) Sites(ctx context.Context, tag string) ([]SiteView, error) {
	return readSiteViews(ctx, s.db, tag)
}

// DiscoverSite runs a site's discovery now and waits for it. A site that is not known yet is added.
func (s Admin) DiscoverSite(ctx context.Context, typed string) (Discovery, error) {
	u, err := address.Parse(typed)
	if err != nil {
		return Discovery{}, caller.AsInvalid(err)
	}
	result, err := s.discover(ctx, "site discover", model.DiscoveryRequest{Source: address.Source(u), ByHand: true})
	if err == nil && result.Gone {
		result, err = s.discover(ctx, "site discover", model.DiscoveryRequest{Source: address.Source(u), Address: u.String()})
	}
	found := DiscoveryOf(result.Discovery)
	if err != nil {
		return found, err
	} else if result.Gone || result.ComeBack > 0 {
		return found, &NoFeedError{found.Source, found.Summary}
	}
	for _, f := range slices.Concat(result.Started, result.Forbidden) { // so that their new state shows
		if _, err := s.caller.Temporal.AskFeed(ctx, f, false); err != nil {
			return found, err
		}
	}
	return found, nil
}

// SiteRules lists the domains that are blocked or slowed.
func (s Analyst) SiteRules(ctx context.Context) (rules []SiteRule, err error) {
	stored, err := ReadSiteRules(ctx, s.db)
	for _, domain := range slices.Sorted(maps.Keys(stored)) {
		if rule := stored[domain]; rule.Blocked || rule.SlowSeconds > 0 {
			rules = append(rules, rule)
		}
	}
	return rules, err
}

// RuleInForce is what applies to a domain and its subdomains, the rules of the domains above it included.
type RuleInForce struct {
	Domain      string `json:"domain"`
	Blocked     bool   `json:"blocked"`
	SlowSeconds uint32 `json:"slow_seconds"`
	Feeds       int    `json:"feeds"`
	// StricterBelow counts the subdomains whose own rules ask for more.
	StricterBelow int `json:"-"`
}

// BlockSite returns once no request to the domain or its subdomains can start.
func (s Admin) BlockSite(ctx context.Context, domain, reason string) (RuleInForce, error) {
	return s.editRule(ctx, domain, caller.Change{Action: "site block", Reason: words.Verbatim(reason)}, func(rule *SiteRule) error {
		rule.Blocked = true
		return nil
	})
}

// UnblockSite lifts a block.
func (s Admin) UnblockSite(ctx context.Context, domain, reason string) (RuleInForce, error) {
	return s.editRule(ctx, domain, caller.Change{Action: "site unblock", Reason: words.Verbatim(reason)}, func(rule *SiteRule) error {
		if !rule.Blocked {
			return caller.Invalid("%s has no block of its own: `medya site list` shows the blocks", rule.Domain)
		}
		rule.Blocked = false
		return nil
	})
}

// SlowSite polls each feed of a domain at most that often. 0 lifts this.
func (s Admin) SlowSite(ctx context.Context, domain string, floor time.Duration, reason string) (RuleInForce, error) {
	floor = min(floor, 365*24*time.Hour)
	return s.editRule(ctx, domain, caller.Change{Action: "site slow", Detail: words.New("%s", words.Roughly(floor)), Reason: words.Verbatim(reason)},
		func(rule *SiteRule) error {
			rule.SlowSeconds = uint32(floor.Seconds())
			return nil
		})
}

func (s Admin) editRule(ctx context.Context, typed string, change caller.Change, edit func(*SiteRule) error) (RuleInForce, error) {
	domain, err := address.ParseSource(typed)
	if err != nil {
		return RuleInForce{}, caller.AsInvalid(err)
	}
	var rules SiteRules
	err = s.caller.Edit(ctx, db.FeedsLock, func(ctx context.Context) ([]caller.Change, error) {
		rules, err = ReadSiteRules(ctx, s.db)
		if err != nil {
			return nil, err
		}
		rule := rules[domain]
		rule.Domain, change.Subject = domain, words.Verbatim(domain)
		if err := edit(&rule); err != nil {
			return nil, err
		} else if before := rules[domain]; address.IsRegistry(domain) && (rule.Blocked && !before.Blocked || rule.SlowSeconds > before.SlowSeconds) {
			return nil, caller.Invalid("%s is the ending of many owners' sites: give one site's whole name", domain)
		}
		rules[domain] = rule
		return []caller.Change{change}, SaveSiteRule(ctx, s.db, rule)
	})
	if err != nil {
		return RuleInForce{}, err
	}
	caller.AwaitMirrors()
	feeds, err := ReadFeeds(ctx, s.db, FeedFilter{Domain: domain})
	if err != nil {
		return RuleInForce{}, err
	}
	above := rules.For(domain)
	inForce := RuleInForce{Domain: domain, Blocked: above.Blocked, SlowSeconds: above.SlowSeconds, Feeds: len(feeds)}
	for name, rule := range rules {
		if address.Within(name, domain) && !above.Blocked && (rule.Blocked || rule.SlowSeconds > above.SlowSeconds) {
			inForce.StricterBelow++
		}
	}
	return inForce, s.TellWorkflows(ctx, feeds)
}
