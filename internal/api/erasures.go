package api

import (
	"context"

	"medya/internal/coverage"
	"medya/internal/service"
)

type erasureRequest struct {
	Link      string `json:"link,omitempty" doc:"That article in every feed, now or later. Give one of link, site and query."`
	Site      string `json:"site,omitempty" doc:"Everything so far from the domain and its subdomains."`
	Query     string `json:"query,omitempty" doc:"Every stored item that matches."`
	FromNowOn bool   `json:"from_now_on,omitempty" doc:"Also keep out what matches the query later. Without it, later items are not covered."`
	Reason    string `json:"reason,omitempty" doc:"For the log of changes."`
}

func (r erasureRequest) plan(ctx context.Context, s service.Admin) (coverage.PlannedErasure, error) {
	return s.Coverage.PlanErasure(ctx, coverage.ErasureRequest{Link: r.Link, Site: r.Site, Query: r.Query, FromNowOn: r.FromNowOn})
}

type erasurePreview struct {
	Held     int                  `json:"held" doc:"How many items it would erase."`
	Examples []headline           `json:"examples" doc:"A page of them, the newest first."`
	SentTo   []coverage.Recipient `json:"sent_to"`
}

type erasurePreviewInput struct {
	Paging
	Body erasureRequest
}

type erasureLog struct {
	Erasures []coverage.ErasureRecord `json:"erasures" doc:"The latest first."`
}

type erasureList struct {
	Erasures []coverage.StandingErasure `json:"erasures"`
}

func (a *server) erasures() {
	a.section = "erasures"
	route(a, admin, op("POST /erasures/preview", "preview-erasure", "Show what an erasure would cover"),
		func(ctx context.Context, s service.Admin, in *erasurePreviewInput) (erasurePreview, error) {
			plan, err := in.Body.plan(ctx, s)
			return erasurePreview{len(plan.Items), headlines(pageOf(plan.Items, in.Paging)), plan.SentTo}, err
		})
	route(a, admin, op("POST /erasures", "erase", "Take items down for good"),
		func(ctx context.Context, s service.Admin, in *request[erasureRequest]) (coverage.ErasureResult, error) {
			plan, err := in.Body.plan(ctx, s)
			if err != nil {
				return coverage.ErasureResult{}, err
			}
			return s.Coverage.Erase(ctx, plan, in.Body.Reason)
		})
	route(a, admin, op("GET /erasures", "list-erasures", "List the erasures that keep later items out"),
		func(ctx context.Context, s service.Admin, _ *nothing) (erasureList, error) {
			erasures, err := s.Coverage.StandingErasures(ctx)
			return erasureList{listed(erasures)}, err
		})
	route(a, admin, op("GET /erasures/log", "log-erasures", "List all erasures that have been ordered"),
		func(ctx context.Context, s service.Admin, in *Paging) (erasureLog, error) {
			records, err := s.Coverage.ErasureRecords(ctx)
			return erasureLog{pageOf(records, *in)}, err
		})
	route(a, admin, op("GET /erasures/log/{id}", "get-erasure", "Say who had been sent what an erasure erased"),
		func(ctx context.Context, s service.Admin, in *byID) (coverage.ErasureResult, error) {
			return s.Coverage.ErasureRecord(ctx, in.ID)
		})
	register(a, admin, op("DELETE /erasures/{id}", "lift-erasure", "Let later items in again. What was kept out stays out"),
		func(ctx context.Context, s service.Admin, in *byID) (*nothing, error) {
			_, err := s.Coverage.LiftErasure(ctx, in.ID, "")
			return nil, err
		})
}
