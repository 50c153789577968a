package api

import (
	"context"
	"time"

	"medya/internal/service"
	"medya/internal/source"
)

type siteList struct {
	Sites []source.SiteView `json:"sites"`
	Total int               `json:"total"`
}

type sitesInput struct {
	Paging
	Tag string `query:"tag"`
}

// ByDomain names a site or an outlet.
type ByDomain struct {
	Domain string `path:"domain"`
}

type domainInput[Body any] struct {
	ByDomain
	Body Body
}

type ruleInput struct {
	ByDomain
	Reason string `query:"reason" doc:"For the log of changes."`
}

type slowRequest struct {
	Seconds uint32 `json:"slow_seconds" doc:"0 lifts the rule."`
	Reason  string `json:"reason,omitempty"`
}

func (a *server) sites() {
	a.section = "sites"
	route(a, analyst, op("GET /sites", "list-sites", "List the sites"),
		func(ctx context.Context, s service.Analyst, in *sitesInput) (siteList, error) {
			sites, err := s.Sources.Sites(ctx, in.Tag)
			return siteList{pageOf(sites, in.Paging), len(sites)}, err
		})
	route(a, admin, op("POST /sites/discover", "discover-site", "Look for a site's feeds now"),
		func(ctx context.Context, s service.Admin, in *request[addressRequest]) (source.Discovery, error) {
			d, err := s.Sources.DiscoverSite(ctx, in.Body.URL)
			d.Found, d.PassedOver, d.Proposed = listed(d.Found), listed(d.PassedOver), listed(d.Proposed)
			return d, err
		})
	route(a, admin, op("PUT /sites/{domain}/block", "block-site", "Make no more requests to a domain and its subdomains"),
		func(ctx context.Context, s service.Admin, in *ruleInput) (source.RuleInForce, error) {
			return s.Sources.BlockSite(ctx, in.Domain, in.Reason)
		})
	route(a, admin, op("DELETE /sites/{domain}/block", "unblock-site", "Lift a block"),
		func(ctx context.Context, s service.Admin, in *ruleInput) (source.RuleInForce, error) {
			return s.Sources.UnblockSite(ctx, in.Domain, in.Reason)
		})
	route(a, admin, op("PUT /sites/{domain}/slow", "slow-site", "Poll each of a domain's feeds at most that often"),
		func(ctx context.Context, s service.Admin, in *domainInput[slowRequest]) (source.RuleInForce, error) {
			return s.Sources.SlowSite(ctx, in.Domain, time.Duration(in.Body.Seconds)*time.Second, in.Body.Reason)
		})
}
