package api

import (
	"context"

	"medya/internal/service"
)

type erasureRequest struct {
	Link   string `json:"link,omitempty" doc:"That article in every feed, now or later. Give one of link, site and query."`
	Site   string `json:"site,omitempty" doc:"Everything so far from the domain and its subdomains."`
	Query  string `json:"query,omitempty" doc:"Every held item that matches."`
	Reason string `json:"reason,omitempty" doc:"For the log of changes."`
}

func (r erasureRequest) plan(ctx context.Context, s service.Admin) (service.PlannedErasure, error) {
	return s.PlanErasure(ctx, service.ErasureRequest{Link: r.Link, Site: r.Site, Query: r.Query})
}

type erasurePreview struct {
	Held     int        `json:"held" doc:"How many items it would erase."`
	Examples []headline `json:"examples"`
}

type erasure struct {
	Erased int `json:"erased"`
}

func (a *server) erasures() {
	a.section = "erasures"
	route(a, admin, op("POST /erasures/preview", "preview-erasure", "Show what an erasure would cover"),
		func(ctx context.Context, s service.Admin, in *request[erasureRequest]) (erasurePreview, error) {
			plan, err := in.Body.plan(ctx, s)
			return erasurePreview{plan.Held, headlines(plan.Sample)}, err
		})
	route(a, admin, op("POST /erasures", "erase", "Take items down for good"),
		func(ctx context.Context, s service.Admin, in *request[erasureRequest]) (erasure, error) {
			plan, err := in.Body.plan(ctx, s)
			if err != nil {
				return erasure{}, err
			}
			return erasure{plan.Held}, s.Erase(ctx, plan, in.Body.Reason)
		})
}
