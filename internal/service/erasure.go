package service

import (
	"cmp"
	"context"
	"fmt"

	"medya/internal/match"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
	"medya/internal/temporal"
)

// ErasureRequest names what to erase by one of its fields.
type ErasureRequest struct{ Link, Site, Query string }

// PlannedErasure is what an erasure would cover.
type PlannedErasure struct {
	model.Erasure
	// subject is for the log. A link or a query may hold the very name that is to be forgotten, so it has neither.
	subject string
}

// PlanErasure changes nothing.
func (s Admin) PlanErasure(ctx context.Context, request ErasureRequest) (plan PlannedErasure, err error) {
	switch given := request.Link + request.Site + request.Query; {
	case given != cmp.Or(request.Link, request.Site, request.Query):
		return plan, invalid("an erasure goes by only one of a link, a site and a query")
	case request.Link != "":
		u, err := address.Parse(request.Link)
		if err != nil {
			return plan, asInvalid(err)
		}
		plan.subject = fmt.Sprintf("the link %016x on %s", address.LinkKey(u.String()), address.Source(u))
		plan.Erasure, err = s.store.ErasureOfLink(ctx, u.String())
		return plan, err
	case request.Site != "":
		domain, err := address.ParseSource(request.Site)
		if err != nil {
			return plan, asInvalid(err)
		}
		plan.subject = "the site " + domain
		plan.Erasure, err = s.store.ErasureOfSite(ctx, domain)
		return plan, err
	}
	plan.subject = "a query"
	err = match.Search(ctx, s.store, request.Query, model.TextFilter{}, func(text model.Text, _ watch.Hit) { plan.Add(text) })
	return plan, err
}

// Erase takes the articles down for good.
func (s Admin) Erase(ctx context.Context, plan PlannedErasure, reason string) error {
	err := s.edit(ctx, store.SettingsTurn, func(ctx context.Context) ([]model.Change, error) {
		change := model.Change{Action: "item erase", Subject: plan.subject, Detail: fmt.Sprint("held items: ", plan.Held), Reason: reason}
		return []model.Change{change}, s.store.Erase(ctx, plan.Erasure)
	})
	if err == nil {
		s.hurry(ctx, temporal.SweepWorkflow, temporal.CourierWorkflow)
	}
	return err
}
